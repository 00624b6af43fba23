#pragma once

#include "gate/Plan.h"

namespace sf::gate {

/// What a history holds of each run, whatever its limits.
constexpr std::array kAlwaysFollowed{"frame_ms_mean", "frame_ms_p99", "draw_calls_mean",
                                     "triangles_mean"};

/// One figure of a run, from each of its repeats.
struct Reading {
    std::string metric;
    std::string place; ///< Empty for the whole run.
    std::vector<double> values;

    /// What is judged.
    double median() const { return medianOf(values); }
};

struct LimitResult {
    Limit limit;
    Result<Reading> reading; ///< Or why a repeat had none.

    bool passed() const { return reading && limit.allows(reading->median()); }
};

/// How one run of a plan did.
struct Judgement {
    std::vector<LimitResult> limits;
    std::optional<Comparison> comparison; ///< With its baseline, if it has one.

    /// For the history: the usual figures, and then those that have a limit.
    std::vector<Reading> readings;

    /// A limit that could not be measured fails.
    bool passed() const;
};

/// The figures and places that a run's history follows, with no values.
std::vector<Reading> followedIn(const PlannedRun& run);

/// There must be a repeat, and may be no baseline. Each recording needs a `summarise`.
Judgement judge(const PlannedRun& run, std::span<const Recording> repeats,
                std::span<const Recording> baseline = {});

} // namespace sf::gate
