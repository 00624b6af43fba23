#pragma once

#include "physics/Walls.h"
#include "protocol/Messages.h"

namespace sf {

/// The middle of the square at or beside a point: where its villagers gather, if it has any.
Vec2 gatheringPlace(const World& world, Vec2 near);

/// Moves a bot. It walks from one free spot to the next, round pieces and out of the sea, and
/// takes no step that a room would undo.
class BotWalker {
public:
    static constexpr float kSquareRadius = 15;

    /// It keeps within `kSquareRadius` of `square`, and with none roams the whole world.
    BotWalker(WorldPtr world, std::optional<Vec2> square, Seed seed);

    void placeAt(Vec3 feet);
    void advance(float seconds);
    const Posture& posture() const { return m_posture; }

private:
    bool allowed(Vec2 point) const;
    bool mayStep(Vec3 to);
    void chooseGoal();

    WorldPtr m_world;
    std::optional<Vec2> m_square;
    Random m_random;
    float m_speed = m_random.between(1.4F, 3.4F);
    Posture m_posture;
    Vec2 m_goal{};
    Walls m_walls{*m_world};
    GroundCursor m_ground;
};

} // namespace sf
