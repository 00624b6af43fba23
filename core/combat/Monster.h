#pragma once

#include "combat/Telegraph.h"
#include "combat/WeaponState.h"
#include "physics/NavGrid.h"
#include "world/World.h"

#include <tuple>

namespace sf {

/// The index of a monster's den.
using MonsterId = std::uint8_t;

enum class Mood : std::uint8_t {
    Resting,
    Wandering,
    Chasing,
    WindingUp,
    Recovering,
    GoingHome,
    Dead
};

/// All that players can see of a monster.
struct MonsterState {
    Breed breed{};
    Mood mood{};
    std::uint8_t assault = 0; ///< Of its breed's: the one under way, or else the next.
    Vec3 feet{};
    float heading = 0;
    std::uint16_t health = 0;
    std::uint16_t mostHealth = 1;
    std::optional<Vec2> aim; ///< The origin of its telegraph, while it winds up and recovers.
    bool offBalance = false; ///< Its guard is down. On the wire this trails the rest.

    bool roused() const { return mood >= Mood::Chasing && mood <= Mood::Recovering; }
    std::optional<Telegraph> telegraph(const Content& content) const;

    /// From a point to its body, which is an upright capsule. Negative inside it.
    float distanceTo(const Content& content, Vec3 point) const;

    /// How far along a ray its body is, if the ray meets it. `direction` has a length of 1.
    std::optional<float> metBy(const Content& content, Vec3 from, Vec3 direction) const;

    auto fields(this auto& m)
    {
        return std::tie(m.breed, m.mood, m.assault, m.feet, m.heading, m.health, m.mostHealth,
                        m.aim);
    }
    bool operator==(const MonsterState&) const = default;
};

/// One monster's behaviour and movement. It never leaves the wilds, and allocates nothing.
class Monster {
public:
    /// It gives up a target that is farther than this from its den.
    static constexpr float kLeash = 26;

    /// With no player this near, it thinks only at every `kFarUpdateEvery`th tick.
    static constexpr float kAlertWithin = 36;
    static constexpr int kFarUpdateEvery = 5;

    /// All that it is given must outlive it.
    Monster(const World& world, const Wilds& wilds, const Den& den, NavGrid& ways, Seed seed);

    /// Advances by `seconds`. Returns whether its assault lands now.
    bool think(float seconds, std::optional<Vec3> target);

    void suffer(int damage, Vec2 push);

    /// Its assault has just missed. If it has a guard, that is down until it has recovered.
    void overreach();

    /// Takes its place and its wounds from what it was in the world's last version.
    void carryOver(const Monster& before);

    /// Moves it, as far as the ground allows.
    void shove(Vec2 by);

    const MonsterState& state() const { return m_state; }
    const World& world() const { return *m_world; }
    const Wilds& wilds() const { return *m_walker.within; }
    const Den& den() const { return *m_den; }
    const BreedRules& rules() const { return (*m_world->content)[m_den->breed]; }
    bool alive() const { return m_state.mood != Mood::Dead; }

private:
    void become(Mood mood, float seconds = 0);
    void revive();
    void idle(float seconds);
    void chase(float seconds, Vec3 target);
    void strike();
    bool findWayTo(Vec3 goal, float distance);
    bool walkTo(Vec2 goal, float distance);
    bool stepBy(Vec2 step);
    const Assault& assault() const { return rules().assaults[m_state.assault]; }

    const World* m_world;
    const Den* m_den;
    NavGrid* m_ways;
    NavGrid::Walker m_walker;
    Random m_random;
    MonsterState m_state;
    float m_left = 0; ///< Of its mood.
    Vec2 m_goal{};
    Vec2 m_waypoint{};
    float m_waypointLeft = 0; ///< Until the way is searched for again.
};

} // namespace sf
