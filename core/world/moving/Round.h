#pragma once

#include "world/moving/Armature.h"

namespace sf {

/// Where someone who walks is.
struct Whereabouts {
    Vec3 feet{};
    std::optional<float> heading; ///< Empty while they stand at a point of a route.
    float speed = 0;
};

/// A way from point to point, by the time since its start.
class Trail {
public:
    /// `pause` is spent at each point but the last.
    Trail(std::span<const Vec3> points, float speed, float pause);

    float seconds() const { return m_keys.back().time; }
    Vec3 start() const { return m_keys.front().at; }
    Whereabouts at(float time) const;
    Vec3 nearestTo(Vec3 point) const;
    Box bounds() const;

private:
    struct Key {
        float time;
        Vec3 at;
    };

    std::vector<Key> m_keys;
};

/// A person's day. Where they are follows from the moment alone, so it is never sent or stepped.
struct Round {
    struct Stop {
        float from = 0; ///< The hour at which they set out for it.
        float heading = 0;
        Trail way;  ///< From the stop before.
        Trail loop; ///< It begins and ends at the stop.
    };

    std::vector<Stop> stops; ///< By hour.
    bool onGround = true;    ///< The heights of its points then count for nothing.

    Whereabouts at(const Moment& moment, Seconds dayLength) const;

    /// Of all the points that they ever pass.
    Vec3 nearestTo(Vec3 point) const;
    Box bounds() const;
};

} // namespace sf
