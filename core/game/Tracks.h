#pragma once

#include "base/RingBuffer.h"
#include "physics/Vehicle.h"

namespace sf {

/// What vehicles have left behind them: the marks of their drifts, and where they have crashed.
/// Smoke and sparks are worked out from their ages. The oldest are forgotten.
class Tracks {
public:
    /// Each mark is of this much time.
    static constexpr float kMarkSeconds = 0.05F;

    struct Mark {
        std::array<Vec3, 2> wheels; ///< Where the rear ones were,
        Vec3 back{};                ///< and from there to where they had been.
        Seconds born{};
    };

    struct Crash {
        Vec3 at{};
        float speed = 0;
        Seconds born{};
    };

    /// Call every `kMarkSeconds` for each car that is on the ground. It goes by the pose alone, so
    /// other players' cars need no message.
    void follow(const CarHandling& car, const VehiclePose& pose, Seconds now)
    {
        const Vec2 velocity = flat(pose.velocity);
        const float slip = std::abs(turnBetween(headingOf(velocity), pose.heading));
        if (glm::length(velocity) < car.driftSpeed || slip < glm::radians(car.driftSlip) ||
            slip > 2.4F)
            return;
        const auto wheel = [&](std::size_t index) {
            return transformed(pose.matrix(), lifted(car.wheels()[index], 0));
        };
        m_marks.push({{wheel(2), wheel(3)}, -pose.velocity * kMarkSeconds, now});
    }

    void crash(Vec3 at, float speed, Seconds now) { m_crashes.push({at, speed, now}); }

    /// How hard the latest crash still jolts the camera, in metres.
    float shakeAt(Seconds now) const
    {
        if (m_crashes.empty())
            return 0;
        const Crash& last = m_crashes.newest();
        return std::min(0.012F * last.speed, 0.3F) *
               ramp(0.5F, 0, static_cast<float>((now - last.born).count()));
    }

    const RingBuffer<Mark>& marks() const { return m_marks; }
    const RingBuffer<Crash>& crashes() const { return m_crashes; }

private:
    RingBuffer<Mark> m_marks{256};
    RingBuffer<Crash> m_crashes{4};
};

} // namespace sf
