#pragma once

#include <algorithm>
#include <optional>
#include <vector>

namespace sf {

struct Percentiles {
    double p50 = 0;
    double p99 = 0;
    double max = 0;
};

/// Uses the nearest-rank method. It reorders `values`, which must not be empty.
inline double percentileOf(std::vector<double>& values, int percent)
{
    const auto ranked = values.begin() + (std::ssize(values) * percent + 99) / 100 - 1;
    std::ranges::nth_element(values, ranked);
    return *ranked;
}

/// Empty when there are no values.
inline std::optional<Percentiles> percentilesOf(std::vector<double> values)
{
    if (values.empty())
        return std::nullopt;
    return Percentiles{percentileOf(values, 50), percentileOf(values, 99),
                       std::ranges::max(values)};
}

} // namespace sf
