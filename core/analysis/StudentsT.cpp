#include "analysis/StudentsT.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace sf {

double studentsT(double degreesOfFreedom, double alpha)
{
    // With t = √ν cot φ the density is sin^(ν-1) φ, over a finite range that begins at the tail.
    constexpr std::size_t kSlices = 512;
    constexpr double kWidth = std::numbers::pi / 2 / kSlices;
    constexpr double kAsGoodAsNormal = 1000;
    const double freedom = std::clamp(degreesOfFreedom, 1.0, kAsGoodAsNormal);
    std::array<double, kSlices + 1> mass{};
    for (std::size_t slice = 0; slice < kSlices; ++slice)
        mass[slice + 1] = mass[slice] + std::pow(std::sin((slice + 0.5) * kWidth), freedom - 1);
    const double wanted = alpha * mass.back();
    const auto below = std::ranges::upper_bound(mass, wanted) - 1;
    const double slices = (below - mass.begin()) + (wanted - below[0]) / (below[1] - below[0]);
    return std::sqrt(freedom) / std::tan(slices * kWidth);
}

} // namespace sf
