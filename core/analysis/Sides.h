#pragma once

#include "analysis/Difference.h"
#include "perf/Recording.h"

namespace sf {

/// The runs from before and from after, and the way that suits them of telling change from noise.
class Sides {
public:
    using Runs = std::span<const Recording>;

    /// Borrows them. There are as many of each, and each has a judged frame that took some time.
    Sides(Runs earlier, Runs later);

    /// Empty unless both sides have the column.
    std::optional<Difference> differenceIn(std::string_view column, Statistic statistic = {}) const;

    const Runs before;
    const Runs after;

private:
    std::array<std::vector<double>, 2> m_cuts;
    bool m_aligned = false;
};

} // namespace sf
