#pragma once

#include "analysis/Difference.h"
#include "perf/Recording.h"

#include <functional>

namespace sf {

/// Where the noise of a comparison is taken from.
enum class NoiseSource {
    WithinRuns, ///< With one run a side. The noise between runs is then unknown.
    BetweenRuns,
    BetweenPairs,
};

/// The runs from before and from after, and the way that suits them of telling change from noise.
class ComparedRuns {
public:
    using Runs = std::span<const Recording>;

    /// Runs that keep within this many metres of each other went the same way.
    static constexpr float kSameWayWithin = 20;

    /// Borrows them. Each has a judged frame that took some time. If `paired`, each was made beside
    /// the other side's of the same index.
    ComparedRuns(Runs earlier, Runs later, bool paired);

    /// Empty unless both sides have the column.
    std::optional<Difference> differenceIn(std::string_view column, Statistic statistic = {}) const;

    /// The milliseconds in each second that hitches add, but for those from outside the program.
    Difference differenceInHitches() const;

    /// From one figure for each run. With one run a side, the interval is only the change.
    Difference differenceBetween(std::span<const double> earlier,
                                 std::span<const double> later) const;

    const Runs before;
    const Runs after;
    const NoiseSource noise;

private:
    using Reader = std::function<std::vector<double>(const Timeline&)>;

    std::optional<Difference> differenceOf(const Reader& valuesIn, Statistic statistic) const;

    std::array<std::vector<double>, 2> m_cuts;
    bool m_aligned = false;
};

} // namespace sf
