#pragma once

#include "world/Look.h"
#include "world/Problem.h"
#include "world/content/Wear.h"
#include "world/moving/Armature.h"

namespace sf {

// What makes a prefab a body, a person or an animal, and what it gives off.

/// A rigid body. Lengths are in the prefab's space.
struct BodyRules {
    enum class Form : std::uint8_t { Box, Ball, Cylinder, Hull };

    static constexpr float kHeaviestCarried = 40;
    static constexpr float kLargestRadius = 4;

    /// Farther than this from its home, it is lost and returns there.
    static constexpr float kLeash = 120;

    float mass = 1;
    float friction = 0.6F;
    float bounce = 0.1F;
    bool floats = true;
    Seconds returnsAfter{300}; ///< With nobody near.
    Form form = Form::Box;
    Vec3 centre{};            ///< Of its mass.
    Vec3 half{};              ///< Of its bounds.
    std::vector<Vec3> points; ///< Of a hull, from `centre`.

    float radius() const { return form == Form::Ball ? half.y : glm::length(half); }
};

/// A person or an animal.
struct WalkerRules {
    bool animal = false;
    float speed = 1.2F;
    float pause = 2; ///< At each point of a route.

    /// Of a person who is drawn as a villager is: the dyes that are chosen for them.
    std::optional<std::array<std::optional<std::uint8_t>, Look::kPartNames.size()>> figure;

    /// And what they wear, by name, until the world's content has been read.
    OutfitNames wearing;
    std::array<std::optional<std::uint8_t>, kWearSlots.size()> outfit;

    // Only animals have these.
    float range = 8; ///< It grazes within this of its home,
    float shy = 5;   ///< and flees from a player within this,
    float runSpeed = 6;
    bool flies = false; ///< It perches at home, and circles over it while a player is near.

    /// but never strays farther than this.
    float farthest() const { return range + 2 * shy; }
};

struct Emitter {
    std::string kind; ///< One of `Content::particles`.
    Source source;
    std::size_t particles = 0; ///< Its index there.
    Vec3 at{};
    float size = 1;
    std::optional<State> state;
};

} // namespace sf
