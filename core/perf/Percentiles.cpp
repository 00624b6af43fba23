#include "perf/Percentiles.h"

#include <algorithm>

namespace sf {

double percentileOf(std::vector<double>& values, int percent)
{
    const auto ranked = values.begin() + (std::ssize(values) * percent + 99) / 100 - 1;
    std::ranges::nth_element(values, ranked);
    return *ranked;
}

std::optional<Percentiles> percentilesOf(std::vector<double> values)
{
    if (values.empty())
        return std::nullopt;
    return Percentiles{percentileOf(values, 50), percentileOf(values, 99),
                       std::ranges::max(values)};
}

} // namespace sf
