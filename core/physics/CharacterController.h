#pragma once

#include "physics/CollisionScene.h"

namespace sf {

struct CharacterSettings {
    float radius = 0.35F;
    float height = 1.75F;
    float stepHeight = 0.42F;
    float steepest = glm::radians(48.0F); ///< The steepest slope that can be stood on.
    float deepestWade = 1.2F; ///< In deeper water it floats with its feet this far down.
    float gravity = 22;
    float fastestFall = 50;
};

/// A walking body: a capsule that hovers a step's height above its feet, on rays that find the
/// ground. Steps pass under the capsule, and since gravity never acts on a standing body, nothing
/// makes it slide. Deep water holds it up as a floor would.
class CharacterController {
public:
    explicit CharacterController(WorldPtr world, const CharacterSettings& build = {})
        : m_build(build), m_scene(std::move(world))
    {
    }

    /// Stands it at a point, or on top of whatever solid thing the point is inside.
    void placeAt(Vec3 feet);

    /// Sets the horizontal velocity. Walls then take away what points into them.
    void drive(Vec2 velocity) { m_velocity = lifted(velocity, m_velocity.y); }
    void launch(float upwardSpeed);

    /// Before a step: moves with what it stands on, or last jumped from. Returns by how much that
    /// turned.
    float ride();

    void step(float seconds);

    Vec3 feet() const { return m_feet; }
    Vec3 velocity() const { return m_velocity; }
    bool grounded() const { return m_grounded; }
    bool swimming() const { return m_grounded && m_feet.y <= floatLevel(); }
    const CollisionScene& collisionScene() const { return m_scene; }
    CollisionScene& collisionScene() { return m_scene; }
    CollisionScene::Capsule capsule() const;

private:
    void advance(float seconds);
    float floatLevel() const { return m_scene.world().waterAt(m_feet) - m_build.deepestWade; }
    bool pushOut();
    bool wedged();
    void findGround();

    CharacterSettings m_build;
    CollisionScene m_scene;
    Vec3 m_feet{};
    Vec3 m_velocity{};
    Vec3 m_drift{}; ///< In the last step.
    bool m_grounded = false;
};

} // namespace sf
