#pragma once

#include "analysis/Difference.h"
#include "perf/Recording.h"

#include <functional>

namespace sf {

/// The runs from before and from after, and the way that suits them of telling change from noise.
class ComparedRuns {
public:
    using Runs = std::span<const Recording>;

    /// Borrows them. There are as many of each, and each has a judged frame that took some time.
    ComparedRuns(Runs earlier, Runs later);

    /// Empty unless both sides have the column.
    std::optional<Difference> differenceIn(std::string_view column, Statistic statistic = {}) const;

    /// The milliseconds in each second that hitches add, but for those from outside the program.
    Difference differenceInHitches() const;

    const Runs before;
    const Runs after;

private:
    using Reader = std::function<std::vector<double>(const Timeline&)>;

    std::optional<Difference> differenceOf(const Reader& valuesIn, Statistic statistic) const;

    std::array<std::vector<double>, 2> m_cuts;
    bool m_aligned = false;
};

} // namespace sf
