#include "perf/Spread.h"

#include <algorithm>

namespace sf {

std::optional<Spread> spreadOf(std::vector<double> values)
{
    if (values.empty())
        return std::nullopt;
    std::ranges::sort(values);
    const auto percentile = [&](std::size_t percent) {
        return values[(values.size() * percent + 99) / 100 - 1];
    };
    return Spread{percentile(50), percentile(99), values.back()};
}

} // namespace sf
