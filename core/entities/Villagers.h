#pragma once

#include "game/Avatar.h"
#include "world/HeightPatch.h"
#include "world/Look.h"

namespace sf {

struct Villager {
    AvatarPose pose;
    Look look;
    float scale = 1;
    Outfit outfit;
};

/// One of a crowd at some time. Villagers are worked out from the time alone and keep no state,
/// so those out of view cost nothing. They step round the player, and wave back.
Villager villagerAt(const World& world, std::size_t crowd, int index, Seconds time,
                    const AvatarPose& player, GroundCursor& ground);

/// How far a villager may be from the crowd's path.
constexpr float kVillagerStray = 2.5F;

} // namespace sf
