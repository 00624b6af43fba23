#pragma once

#include "room/InterestManager.h"
#include "world/LineOfSight.h"

namespace sf {

/// Where someone who travels to `feet` is put: there if nobody else is, and otherwise beside them,
/// with no wall between.
inline Vec3 freeSpotNear(const World& world, const InterestManager& crowd, PlayerId traveller,
                         Vec3 feet)
{
    constexpr int kSpots = 16;
    constexpr float kSpacing = 1.3F;
    constexpr float kElbowRoom = 1;
    // Turning by this angle from each spot to the next fills a disc evenly.
    constexpr float kGoldenAngle = 2.39996F;

    const bool onGround = std::abs(feet.y - world.onSurface(flat(feet)).y) < 0.3F;
    for (int index = 0; index < kSpots; ++index) {
        const Vec2 offset = directionOf(index * kGoldenAngle) * kSpacing * std::sqrt(1.0F * index);
        Vec3 spot = feet + lifted(offset, 0);
        if (onGround && index > 0)
            spot = world.onSurface(flat(spot));
        bool taken = false;
        crowd.forEachNear(spot, kElbowRoom,
                          [&](PlayerId player, Vec3) { taken = taken || player != traveller; });
        if (!taken && (index == 0 ||
                       clearBetween(world, feet + kUp * 0.6F, spot + lifted(offset * 0.3F, 0.6F))))
            return spot;
    }
    return feet;
}

} // namespace sf
