#pragma once

#include "world/World.h"

namespace sf {

/// How far each point is from the waterline, and how deep the sea is there. It is made once, and
/// has the same number of samples for any size of island. `resources/shaders/sea.frag` reads it.
class ShoreField {
public:
    static constexpr int kSide = 512;
    static constexpr float kFarthest = 32;
    static constexpr float kDeepest = 16;

    struct Sample {
        std::uint8_t distance;                ///< From `kFarthest` inland to as far out to sea.
        std::uint8_t depth;                   ///< The square root of its share of `kDeepest`.
        std::array<std::uint8_t, 2> unused{}; ///< Quick3D has no texture of two bytes a pixel.
    };

    /// It has no samples if the world has no sea.
    ShoreField() = default;
    explicit ShoreField(const World& world);

    /// The side of the square that a world's field covers, which is centred on the origin.
    static float widthFor(const World& world);

    /// Rows from north to south.
    std::span<const Sample> samples() const { return m_samples; }

    /// In metres out to sea, and negative inland.
    float distanceAt(Vec2 point) const;

private:
    float m_width = 0;
    std::vector<Sample> m_samples;
};

} // namespace sf
