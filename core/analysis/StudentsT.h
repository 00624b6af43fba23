#pragma once

namespace sf {

/// The t that chance exceeds, one way or the other, in a share `alpha` of trials: 0.05 for a 95%
/// interval. The degrees of freedom are at least 1, and need not be whole.
double studentsT(double degreesOfFreedom, double alpha);

} // namespace sf
