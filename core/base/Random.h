#pragma once

#include "base/Math.h"

#include <cstdint>
#include <string_view>

namespace sf {

using Seed = std::uint64_t;

/// A new seed that depends on both arguments. Worlds are generated from these numbers, so they are
/// part of the world format: the standard library's hashes and distributions differ by platform.
constexpr Seed mixed(Seed seed, std::uint64_t value)
{
    Seed bits = seed + 0x9E3779B97F4A7C15ULL * (value + 1);
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9ULL;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBULL;
    return bits ^ (bits >> 31);
}

constexpr Seed mixed(Seed seed, std::string_view text)
{
    for (const char letter : text)
        seed = mixed(seed, static_cast<unsigned char>(letter));
    return seed;
}

/// Both coordinates in one number, for hashing and for keys.
constexpr std::uint64_t packed(Cell cell)
{
    return std::uint64_t{static_cast<std::uint32_t>(cell.x)} << 32 |
           static_cast<std::uint32_t>(cell.y);
}

constexpr Seed mixed(Seed seed, Cell cell)
{
    return mixed(seed, packed(cell));
}

/// The seed as a number from 0 up to, but not including, 1.
constexpr float unitOf(Seed seed)
{
    return static_cast<float>(seed >> 40) / (1 << 24);
}

/// A repeatable stream of random numbers.
class Random {
public:
    explicit Random(Seed seed) : m_seed(seed) {}

    Seed next() { return mixed(m_seed, m_drawn++); }
    float unit() { return unitOf(next()); }
    float between(float low, float high) { return low + (high - low) * unit(); }
    std::size_t below(std::size_t count) { return next() % count; }

    Vec2 within(const Rect& area)
    {
        return Vec2{between(area.min.x, area.max.x), between(area.min.y, area.max.y)};
    }

private:
    Seed m_seed;
    std::uint64_t m_drawn = 0;
};

/// Smooth noise from -1 to 1 whose features are about one unit across.
float noise(Seed seed, Vec2 point);

/// Octaves of noise, each half as high and twice as fine as the last. From -1 to 1.
float fractalNoise(Seed seed, Vec2 point, int octaves);

} // namespace sf
