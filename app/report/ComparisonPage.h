#pragma once

#include "analysis/Comparison.h"
#include "report/Page.h"

#include <QJsonObject>

namespace sf {

QJsonObject jsonOf(const Comparison& comparison);
Page pageOf(const Comparison& comparison, const std::string& before, const std::string& after);

/// "Slower: the mean frame is 18.2% longer…", with each measure that decided it.
std::string verdictOn(const Comparison& comparison);

} // namespace sf
