#pragma once

// What a player sees of the fighting round them.

#include "combat/Monster.h"

namespace sf {

/// A monster as it is drawn.
struct MonsterView {
    MonsterId id = 0;
    MonsterState state; ///< Its feet and heading glide towards the room's.
    float inMood = 0;   ///< Seconds, as are the next two.
    float sinceStruck = kInfinity;
    float sinceRisen = kInfinity;
    float stride = 0; ///< The angle of its walking cycle.
    float speed = 0;
};

struct Drop {
    Item item{};
    Vec3 at{};

    bool operator==(const Drop&) const = default;
};

/// An effect. Its sparks follow from its seed and its age, so nothing else is stored or stepped.
struct CombatEffect {
    enum class Kind : std::uint8_t { Dealt, Witnessed, Suffered, Death, Crater, Blessing, Rise };

    Kind kind{};
    Vec3 at{};
    int amount = 0; ///< Of a blow.
    float size = 1;
    Seconds born{};
    Seed seed = 0;
    float lifetime = 0;

    bool isBlow() const { return kind <= Kind::Suffered; }
};

struct CombatView {
    static constexpr std::size_t kMostEffects = 128;

    Seconds now{};
    std::vector<MonsterView> monsters; ///< Those near enough to be drawn.
    std::vector<Drop> drops;
    std::vector<CombatEffect> effects; ///< Oldest first. When full, the oldest blow is dropped.
    std::optional<MonsterId> locked;   ///< The one that the player is locked on to.

    float ageOf(const CombatEffect& effect) const { return (now - effect.born).count(); }
};

} // namespace sf
