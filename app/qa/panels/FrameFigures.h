#pragma once

// The words and tables beside the Performance panel's graphs.

#include "analysis/Summary.h"
#include "qa/panels/Graph.h"
#include "quality/Governor.h"
#include "widgets/TableModel.h"

namespace sf {

using TableRows = std::vector<TableModel::Row>;

/// For these three, `stretch` must hold at least one frame.
QString verdictOn(const Timeline& stretch, const Governor& governor);
TableRows totalsOf(const Timeline& stretch, float budgetMs);
/// In the order of the graph's stack, from the top. They add up to the frame.
TableRows partsOf(const Timeline& stretch);

TableRows statisticsOf(const Summary& summary);

/// Each frame as a stack of its parts.
Graph::Contents stackOfParts();

} // namespace sf
