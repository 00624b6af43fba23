#include "base/Random.h"

namespace sf {

float noise(Seed seed, Vec2 point)
{
    const Cell cell = cellOf(point, 1);
    const Vec2 inside = point - Vec2(cell);
    const Vec2 weight = inside * inside * (3.0F - 2.0F * inside);
    const auto corner = [&](int x, int z) { return unitOf(mixed(seed, cell + Cell{x, z})); };
    const float north = glm::mix(corner(0, 0), corner(1, 0), weight.x);
    const float south = glm::mix(corner(0, 1), corner(1, 1), weight.x);
    return glm::mix(north, south, weight.y) * 2 - 1;
}

float fractalNoise(Seed seed, Vec2 point, int octaves)
{
    float sum = 0;
    float total = 0;
    float height = 1;
    for (int octave = 0; octave < octaves; ++octave) {
        sum += height * noise(mixed(seed, octave), point);
        total += height;
        height /= 2;
        // Turning each octave hides the lattice's axes.
        point = Vec2{1.6F * point.x + 1.2F * point.y, 1.6F * point.y - 1.2F * point.x};
    }
    return sum / total;
}

} // namespace sf
