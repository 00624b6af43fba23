#pragma once

#include "perf/Recording.h"

namespace sf {

struct Correlation {
    double r = 0;
    double samples = 0; ///< How many independent frames the run is worth.

    /// A correlation nearer to zero than this is no finding.
    double noise() const { return 2 / std::sqrt(samples); }
    bool found() const { return std::abs(r) >= noise(); }
};

/// Pearson's, with Bartlett's correction for autocorrelation. Empty if either never changes.
std::optional<Correlation> correlate(std::span<const double> x, std::span<const double> y);

/// How well one counter foretells one half of the frame.
struct Predictor {
    const Column* counter;
    Half half;
    Correlation correlation;
    double msPerUnit = 0;     ///< The slope of the best line.
    Vec2 mean{};              ///< Of the counter and the time, through which that line passes.
    std::vector<Vec2> sample; ///< Some of the frames, evenly spaced, to plot.

    /// The other counters that move so closely with it that their effects cannot be told apart.
    std::vector<const Column*> inseparableFrom;
};

struct Predictors {
    static constexpr double kInseparableAbove = 0.8;

    std::vector<Predictor> all; ///< The CPU's and then the GPU's, each strongest first.
    std::vector<const Column*> constant;
    bool gpuTimed = false; ///< Otherwise the time in the swap stands for the GPU's.
    std::optional<double> drawCallsPerThing;
};

Predictors findPredictors(const Timeline& timeline);

} // namespace sf
