#include "analysis/Drift.h"

#include <algorithm>

namespace sf {

std::optional<Drift> Drift::of(std::span<const double> samples)
{
    const std::size_t third = samples.size() / 3;
    if (third == 0)
        return std::nullopt;
    return Drift{std::ranges::max(samples.first(third)),
                 std::ranges::max(samples.subspan(third, third)),
                 std::ranges::max(samples.subspan(2 * third))};
}

} // namespace sf
