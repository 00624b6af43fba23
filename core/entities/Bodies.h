#pragma once

#include "entities/Entity.h"
#include "game/LocalPlayer.h"
#include "game/RemotePlayer.h"
#include "physics/BodyWorld.h"

#include <map>

namespace sf {

/// A client's rigid bodies: where each is, who moves it, and the simulation of those near the
/// player. One that rests costs no step, and one that is far away costs nothing.
class Bodies {
public:
    /// Bodies within this of the player are in the dynamics world, up to `kMostNear` of them.
    static constexpr float kNear = 40;
    static constexpr std::size_t kMostNear = 2048;

    struct Body {
        BodyPose pose;
        BodyPose previous; ///< Before the last step.
        BodyControl control = BodyControl::Resting;
        std::optional<PlayerId> owner; ///< Of a remote one.
        bool carried = false;
        bool claiming = false; ///< It is simulated here, and the room has yet to grant that.
        bool touched =
            false; ///< The claim is the player's own doing, and so may take it from another.
        bool unreported = false; ///< The room has yet to hear that it has come to rest.

        BodyPose target; ///< Where a remote one is heading,
        float toGo = 0;  ///< and in how many seconds it will be there.
        bool restsThere = false;

        EntityHandle entity;
        std::optional<BodyWorld::Slot> slot;
        bool listed = false;  ///< In `moving`.
        bool stirred = false; ///< In `stirred`.
    };

    /// `pool` must outlive it.
    Bodies(WorldPtr world, EntityPool& pool);

    /// Gives a body the entity that has just woken for it.
    void bind(Entity& entity);

    /// Puts every body at home, as for another room.
    void reset();

    /// Those that are away from home, by their pieces' digests, for the next version of the world.
    using Strays = std::map<Seed, BodyPose>;
    Strays strays() const;
    void restore(const Strays& strays);

    /// Brings the bodies near the player into the dynamics world, and takes those out that are left
    /// behind.
    void gather(Vec3 feet);

    /// Adds the bodies that someone on foot walks into and stands on.
    void addSolids(std::vector<MovingSolid>& solids) const;

    /// After the player's own step. `pushing` is the way that they are trying to walk.
    void step(LocalPlayer& player, Vec2 pushing, std::span<const Obstacle> obstacles,
              std::span<const MovingSolid> limbs);

    /// Moves the entities to `share` of the way from the step before to the latest.
    void present(float share);

    // What the player does with them.
    std::optional<std::size_t> inReach(const AvatarPose& player, float heaviest) const;
    std::optional<std::size_t> carried() const { return m_carried; }
    void pickUp(std::size_t body);
    void letGo(const AvatarPose& player, bool thrown);
    void kick(std::size_t body, const AvatarPose& player);
    void scatter(const AvatarPose& player, const AttackRules& blow);

    // What the room says of them.
    void follow(std::size_t body, const BodyPose& pose, std::optional<PlayerId> owner,
                bool carried);
    void adopt(std::size_t body);
    void granted(std::size_t body) { m_bodies[body].claiming = m_bodies[body].touched = false; }

    /// The room has been told that it rests at `pose`, which is as the wire has rounded it.
    void reported(std::size_t body, const BodyPose& pose);

    std::size_t size() const { return m_bodies.size(); }
    const Body& operator[](std::size_t body) const { return m_bodies[body]; }

    /// Those that do not rest, or have yet to be reported as resting.
    std::span<const std::uint32_t> moving() const { return m_moving; }
    /// Those that may have left home since the last reset. The revision changes as they start and
    /// stop.
    std::span<const std::uint32_t> stirred() const { return m_stirred; }
    int revision() const { return m_revision; }
    int simulated() const;

    /// How many steps the dynamics world has taken.
    std::int64_t steps() const { return m_steps; }

private:
    const Piece& pieceOf(std::size_t body) const { return m_world->pieces[m_world->bodies[body]]; }
    const BodyRules& rulesOf(std::size_t body) const
    {
        return *m_world->prefabs[pieceOf(body).prefab].body;
    }
    float radiusOf(std::size_t body) const
    {
        return rulesOf(body).radius() * pieceOf(body).placement.scale;
    }
    Vec3 nearestPointOf(std::size_t body, Vec3 point) const;
    bool blocksWalkers(std::size_t body) const;
    Transform transformOf(std::size_t body, const BodyPose& pose) const;
    void show(std::size_t body, const BodyPose& pose);
    void setControl(std::size_t body, BodyControl control);
    void noteStirred(std::size_t body);
    void touch(std::size_t body);
    void launch(std::size_t body, Vec3 velocity);
    void push(const AvatarPose& player, Vec2 pushing);
    void hold(const LocalPlayer& player);
    void glide(std::size_t body);
    void takeResults();

    WorldPtr m_world;
    EntityPool& m_pool;
    std::optional<BodyWorld> m_dynamics; ///< Empty in a world with no bodies.
    std::vector<Body> m_bodies;
    std::vector<std::uint32_t> m_moving;
    std::vector<std::uint32_t> m_stirred;
    int m_revision = 0;
    std::vector<std::uint32_t> m_near; ///< In the dynamics world.
    std::vector<std::uint32_t>
        m_close; ///< Of those, the ones that the player could touch in the next step.
    std::vector<std::pair<float, std::uint32_t>> m_arriving;
    std::vector<std::uint32_t> m_untested; ///< Whether anything holds these up is not yet known.
    std::optional<std::size_t> m_carried;
    std::int64_t m_steps = 0;
};

} // namespace sf
