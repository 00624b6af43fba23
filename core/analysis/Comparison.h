#pragma once

#include "analysis/Summary.h"
#include "analysis/Whereabouts.h"
#include "perf/ZoneProfile.h"

namespace sf {

/// Before against after.
struct Comparison {
    enum class Verdict {
        Same,
        Slower,
        Faster,
        Inconclusive, ///< Worse by more than the threshold but within noise, or too short to tell.
    };
    static constexpr std::array<std::string_view, 4> kVerdictNames{"same", "slower", "faster",
                                                                   "inconclusive"};

    /// What the verdict is on: the mean frame, the mean of the slowest 1%, and time lost to
    /// hitches.
    enum class Measure { Mean, Tail, Hitches };
    static constexpr std::array kMeasures{Measure::Mean, Measure::Tail, Measure::Hitches};
    static constexpr std::array<std::string_view, 3> kMeasureNames{"mean", "tail", "hitches"};

    /// A single run with fewer says nothing of its own noise.
    static constexpr std::size_t kFewestFrames = 30;

    struct Figure {
        std::string key;
        std::string label;
        int decimals = 0;
        Difference difference;
    };

    /// Something that changed, and what that cost each frame.
    struct Change {
        std::string_view kind; ///< "phase", "region", "prefab", "rung" or "gpu".
        std::string name;
        double ms = 0;
        double weight = 0; ///< What it is ranked by.
        std::string detail;
        std::optional<ZoneChange> zone; ///< The deepest that holds most of it.
    };

    double threshold = 0;                  ///< As a share of the mean frame time before.
    std::array<std::size_t, 2> runs{1, 1}; ///< Before and after.
    NoiseSource noise = NoiseSource::WithinRuns;
    bool enoughFrames = true;
    std::vector<Figure> figures; ///< The first are the measures, in their order.
    std::vector<Change> changes; ///< The weightiest first.
    std::vector<std::string> warnings;
    std::array<Histogram, 2> frameTimes; ///< On the same bins.
    std::vector<PlaceDifference> places;
    std::vector<StretchDifference> route;

    /// Whether it knows how much whole runs differ by chance.
    bool noiseKnown() const { return noise != NoiseSource::WithinRuns; }

    const Difference& differenceIn(Measure measure) const;

    /// The most that a measure may grow by, in its own unit. It follows from the threshold.
    double toleranceOf(Measure measure) const;

    Verdict verdictOn(Measure measure) const;

    /// The worst of the measures'. Only the mean can make it "faster".
    Verdict verdict() const;

    /// Whether more runs would be unlikely to make the verdict "slower", or to stop it being so.
    bool settled() const;
};

constexpr double kUsualThreshold = 0.05;

/// Noise is taken from between the runs, of which the sides may have different numbers. With one a
/// side it is taken from within them. Each run needs a `summarise`.
Comparison compare(std::span<const Recording> before, std::span<const Recording> after,
                   double threshold = kUsualThreshold);

/// The same for runs that were made in pairs, so that what a pair shares is no noise.
Comparison comparePaired(std::span<const Recording> before, std::span<const Recording> after,
                         double threshold = kUsualThreshold);

} // namespace sf
