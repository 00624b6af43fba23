#pragma once

#include "physics/CollisionScene.h"
#include "physics/Obstacle.h"
#include "physics/Vehicle.h"

namespace sf {

/// Of a body's centre of mass.
struct BodyPose {
    Vec3 position{};
    Quat rotation = glm::identity<Quat>();
    Vec3 velocity{};

    bool operator==(const BodyPose&) const = default;
};

/// Where one of `World::bodies` is put by its piece.
inline BodyPose homeOfBody(const World& world, std::size_t body)
{
    const Piece& piece = world.pieces[world.bodies[body]];
    return {transformed(piece.placement.matrix(), world.prefabs[piece.prefab].body->centre),
            Transform::of(piece.placement).rotation};
}

/// Who moves a body.
enum class BodyControl : std::uint8_t {
    Resting,
    Simulated, ///< This client does.
    Remote,    ///< Another does, and here it only follows.
};

/// A Bullet dynamics world of the bodies near one player, over the world's layout. It belongs to
/// one thread, and allocates only when Bullet needs more memory than it has yet held.
class BodyWorld {
public:
    using Slot = std::uint16_t;

    static constexpr float kGravity = 14;
    static constexpr float kFastest = 80;

    /// All but bodies that a step must allow for.
    struct Surroundings {
        Vec3 focus{}; ///< The player's feet.
        bool onFoot = false;
        std::span<const Obstacle> obstacles; ///< They stop bodies that move, and wake none.
        std::span<const MovingSolid> limbs;

        /// A vehicle that the player has just moved from one pose to the next.
        const VehicleRules* vehicle = nullptr;
        VehiclePose from;
        VehiclePose to;
    };

    /// What the bodies did to that vehicle.
    struct Recoil {
        Vec2 by{};
        Vec2 velocity{};
    };

    BodyWorld(const WorldPtr& world, std::size_t capacity);
    ~BodyWorld();

    bool full() const;

    /// It comes at rest. `rules` must outlive its stay.
    Slot add(const BodyRules& rules, float scale, const BodyPose& pose);
    void remove(Slot slot);

    /// Puts a body somewhere, and says who moves it from there.
    void place(Slot slot, const BodyPose& pose, BodyControl control);

    /// Wakes it. Unless it is `carried`, the player's own figure is in its way.
    void setVelocity(Slot slot, Vec3 velocity, std::optional<Vec3> spin = {}, bool carried = false);

    /// Whether something lies just under it, or it floats.
    bool supported(Slot slot) const;

    Recoil step(const Surroundings& around, float seconds);

    /// A step wakes the resting bodies that are struck, and lets those rest that have stopped.
    bool awake(Slot slot) const;
    BodyPose poseOf(Slot slot) const;

private:
    class State;
    std::unique_ptr<State> m_state;
};

} // namespace sf
