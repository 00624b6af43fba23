#pragma once

#include <optional>
#include <vector>

namespace sf {

struct Percentiles {
    double p50 = 0;
    double p99 = 0;
    double max = 0;
};

/// By nearest rank. It reorders `values`, of which there must be some.
double percentileOf(std::vector<double>& values, int percent);

/// Empty when there are no values.
std::optional<Percentiles> percentilesOf(std::vector<double> values);

} // namespace sf
