#include "view/Rain.h"

namespace sf {

void addRain(const DrawListBuilder& builder, QuadBatch& quads, const World& world)
{
    // The drops fill a box that repeats in every direction, so they stay put as the camera moves.
    constexpr float kSide = 14;
    constexpr int kMostDrops = 420;
    constexpr Vec3 kVelocity{1.4F, -11.2F,
                             0.7F}; ///< In `kAnimationPeriod`, a whole number of sides.
    const Frame& frame = builder.frame;
    const Camera& eye = frame.eye();
    if (frame.weather.rain == 0 || eye.position.y < world.waterAt(eye.position) ||
        world.interiorAt(eye.position))
        return;
    const float share = frame.weather.rain * (frame.lessMotion ? 0.3F : 1) *
                        (frame.quality.pixelLighting ? 1 : 0.6F);
    const Vec3 corner = eye.position + eye.forward() * (kSide / 2) - kSide / 2;
    const Tint tint{rgb(0xDCE8F4) * glm::max(frame.daylight.onSmoke(), 0.5F), 0.55F};
    Random random(world.seed);
    for (int drop = 0; drop < static_cast<int>(kMostDrops * share); ++drop) {
        const Vec3 start{random.unit(), random.unit(), random.unit()};
        const Vec3 at =
            corner + glm::mod(start * kSide + kVelocity * frame.seconds() - corner, kSide);
        if (frame.distanceTo(at) > 1.5F && builder.view.sees(at, 0.5F))
            quads.addStreak(at, at - kVelocity * 0.07F, 0.022F, tint);
    }
}

} // namespace sf
