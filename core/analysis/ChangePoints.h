#pragma once

#include <span>
#include <vector>

namespace sf {

/// A place in a series where it moves to another level, and stays there.
struct ChangePoint {
    std::size_t index = 0; ///< Of the first value at the new level.
    double before = 0;     ///< The medians of the two levels.
    double after = 0;
};

struct ChangePoints {
    std::vector<ChangePoint> steps; ///< In order.

    /// The last value is far from its level. Only the next can tell an outlier from a step.
    bool lastStandsOut = false;
};

/// Finds the steps that exceed both `leastShare` of the level before and the noise, which it takes
/// from the series. A level needs two values at an end and three between others, so an outlier is
/// no step, and neither is a steady drift. No value may be negative. The time is cubic in their
/// number.
ChangePoints findChangePoints(std::span<const double> values, double leastShare);

} // namespace sf
