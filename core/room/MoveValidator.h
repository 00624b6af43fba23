#pragma once

#include "physics/Walls.h"
#include "room/BodySystem.h"

namespace sf {

/// What a player's moves and travel are judged against.
struct Surroundings {
    const World& world;
    Walls& walls;
    const Walls::Doors& doors;
    const BodySystem& bodies;
};

/// Judges whether one player's moves could have been made: by their speed, their vehicle, the
/// ground, gravity and walls. It simulates nothing, and takes no account of when a move arrives but
/// for its speed, so no delay can make an honest one fail.
class MoveValidator {
public:
    /// Call for each message, before its moves.
    void heard(Seconds now);

    /// The room has put the player somewhere, and they have had `headStart` to go on from there.
    void placed(const Content& content, const Posture& posture, Seconds headStart = {});

    /// A move that passes uses up the time that it needs. One that fails changes nothing.
    bool passes(const Surroundings& around, const Posture& from, const Posture& to);

    /// The usual car, and any other that the world parks somewhere.
    static bool maySummon(const World& world, VehicleKind kind);

    /// Of a host, whose moves only have to stay near the world.
    static bool withinBounds(const World& world, Vec3 feet);

    /// Where they last stood on something, or the plane that they fly last was.
    const Posture& foothold() const { return m_flight.foothold; }

private:
    /// How they have come to be as high as they are.
    struct Flight {
        Posture foothold;
        float surface = 0; ///< The height of what they last stood on,
        float firm = 0;    ///< and of the last that was not a body.
        float seconds = 0; ///< The least that they can have been in the air.
        int slowMoves = 0; ///< Of a plane in the air, in a row.
    };

    struct Step;
    enum class Way : std::uint8_t { None, Straight, Bent };

    bool mayChangeVehicle(const Step& step, Flight& flight);
    bool obeysGravity(const Step& step, Flight& flight);
    bool fliesOn(const Step& step, Flight& flight);
    bool findSurface(const Step& step, Vec3 point, Flight& flight);
    static Way wayOf(const Step& step);
    float floorUnder(const World& world, Vec3 point);

    Seconds m_heardAt{};
    Seconds m_credit{};       ///< Of travel at the highest speed.
    Seconds m_backlogUntil{}; ///< Until then, moves that the network held up may still be coming.
    Flight m_flight;
    GroundCursor m_ground;
    std::array<std::optional<Vec3>, kMostVehicleKinds> m_left; ///< Where each was last ridden.
};

} // namespace sf
