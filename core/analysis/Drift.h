#pragma once

#include <algorithm>
#include <optional>
#include <span>

namespace sf {

/// How a quantity that should level off went over a long run. The first third is for caches to
/// fill, so the peak of the last third is judged against that of the middle one.
struct Drift {
    double first = 0;
    double middle = 0;
    double last = 0;

    /// Empty with fewer than three samples.
    static std::optional<Drift> of(std::span<const double> samples)
    {
        const std::size_t third = samples.size() / 3;
        if (third == 0)
            return std::nullopt;
        return Drift{std::ranges::max(samples.first(third)),
                     std::ranges::max(samples.subspan(third, third)),
                     std::ranges::max(samples.subspan(2 * third))};
    }

    /// `tolerance` is a share of the middle's peak.
    bool level(double tolerance) const { return last <= middle * (1 + tolerance); }
};

} // namespace sf
