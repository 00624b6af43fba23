#pragma once

#include "gate/BuildHistory.h"
#include "report/Page.h"

#include <QJsonObject>

namespace sf {

/// A sentence for each trend's latest step, and for a last build that stands out.
std::vector<std::string> newsIn(std::span<const gate::Trend> trends);

/// A plot for each trend, and a table of the builds.
void addTrends(Page& page, const gate::PlannedRun& run, std::span<const gate::Trend> trends);

QJsonObject jsonOf(const gate::Trend& trend);

} // namespace sf
