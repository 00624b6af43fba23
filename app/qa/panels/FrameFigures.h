#pragma once

// The words and tables beside the Performance panel's graphs.

#include "analysis/Summary.h"
#include "quality/Governor.h"
#include "widgets/TableModel.h"

namespace sf {

using TableRows = std::vector<TableModel::Row>;

/// For these three, `stretch` must hold at least one frame.
QString verdictOn(const Timeline& stretch, const Governor& governor);
TableRows totalsOf(const Timeline& stretch, float budgetMs);
TableRows phasesOf(const Timeline& stretch);

TableRows statisticsOf(const Summary& summary);

} // namespace sf
