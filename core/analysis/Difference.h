#pragma once

// How far apart two measurements are, and how far noise alone could have put them.

#include <optional>
#include <span>
#include <vector>

namespace sf {

struct Difference {
    double before = 0;
    double after = 0;

    /// The confidence interval of `after - before`.
    double low = 0;
    double high = 0;

    /// Of several runs, the change by medians, which one disturbed run does not move.
    std::optional<double> medianChange;

    double change() const { return after - before; }

    /// How much of the change is beyond noise; 0 if the interval holds zero.
    double certain() const { return low > 0 ? low : high < 0 ? high : 0; }
};

/// What is compared of a run's values.
struct Statistic {
    enum class Kind { Mean, Percentile, TailMean };

    Kind kind = Kind::Mean;
    int percent = 0;

    static constexpr Statistic percentile(int percent) { return {Kind::Percentile, percent}; }

    /// The mean of the highest `percent` of the values.
    static constexpr Statistic tailMean(int percent) { return {Kind::TailMean, percent}; }
};

constexpr Statistic kMedian = Statistic::percentile(50);

/// Of frame times, 1000 over this is the 1% low.
constexpr Statistic kSlowestPercent = Statistic::tailMean(1);

/// A run of values, in order, which must not be empty.
struct Run {
    std::span<const double> values;
    std::span<const double> cuts; ///< The share of them that has passed at the end of each block.
};

/// With a 95% interval from resampling blocks of neighbours, which are too alike to be drawn one by
/// one. Blocks that are `aligned` show the same scenes and are drawn together, so that the way's
/// own ups and downs are not taken for noise. The same runs always give the same interval.
Difference differenceByBlocks(const Run& before, const Run& after, Statistic statistic,
                              bool aligned = false);

/// With a 99% interval from Student's t over pairs of runs, of which there must be two. It is wider
/// than usual because `compare --run` looks at it after every pair.
Difference differenceByPairs(std::span<const double> before, std::span<const double> after);

/// With a 95% interval from Welch's t over runs that have no partners. One side may have a single
/// run, which is then taken to be as noisy as the other side's.
Difference differenceByRuns(std::span<const double> before, std::span<const double> after);

/// The medians of two sides that were measured in pairs, and of the pairs' differences.
struct PairedMedian {
    static constexpr int kFewestPairs = 6;

    double before = 0;
    double after = 0;
    double change = 0;

    /// Hold the true change at least 95 times in 100, however the noise is spread.
    double low = 0;
    double high = 0;

    double noise() const { return (high - low) / 2; }
    bool measurable() const { return low > 0 || high < 0; }
};

PairedMedian medianOfPairs(std::span<const double> before, std::span<const double> after);

double statisticOf(std::span<const double> values, Statistic statistic);

/// Unlike `kMedian`, it is halfway between the middle two of an even number.
double medianOf(std::span<const double> values);

double squaresAboutMean(std::span<const double> values);

} // namespace sf
