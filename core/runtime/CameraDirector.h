#pragma once

#include "runtime/Simulation.h"

namespace sf {

/// Chooses each frame's camera: the chase camera, the chessboard's, or an author's free one.
class CameraDirector {
public:
    /// What culling, streaming and the light slots follow.
    struct ViewOrigin {
        Camera camera;
        Vec3 centre{};
        Vec2 velocity{};
    };

    /// Behind a vehicle, the camera swings back a moment after `now`.
    void turn(float left, float down, Seconds now);
    /// Inwards, in notches of a mouse's wheel.
    void zoom(float notches);
    /// Jumps to a player whom the room moves.
    void arrive(const World& world, const message::Placed& placed, bool travelled);
    /// Keeps the view origin where it is, for an experiment.
    void setPinned(bool pinned);

    /// Sets the frame's cameras, streaming focus and ranges. Needs its player and its quality.
    void present(Frame& frame, const Simulation& game, float aspect, Seconds elapsed);
    /// The same for a frame that has its recorded camera and focus.
    void presentPast(Frame& frame, const Simulation& game, float aspect, Seconds elapsed);
    /// Whether `presentPast` would leave `frame` as it is.
    bool inspectionSettled(const Frame& frame, const Simulation& game) const;

    /// Whether `present` would leave `frame` as it is.
    bool settled(const Frame& frame, const Simulation& game) const;

    const ViewOrigin& origin() const { return m_origin; }
    /// How far the camera has moved to the chessboard, from 0 to 1.
    float boardShare() const { return m_boardShare; }

    ChaseCamera chase;
    std::optional<Orbit> orbitOnArrival; ///< By default, the camera faces the way the place does.
    Inspection inspection;

private:
    void direct(Frame& frame, ViewOrigin now, const Simulation& game, float seconds);
    void swingBehind(const Frame& frame, const Simulation& game, float seconds);
    void follow(Frame& frame, const Simulation& game, float seconds);
    void blendToBoard(Camera& camera, const Simulation& game, float seconds);
    void fly(const World& world, const Controls& controls, float seconds);

    ViewOrigin m_origin;
    std::optional<ViewOrigin> m_pinned;
    Orbit m_shownOrbit;
    Comfort m_shownComfort;
    Seconds m_turnedAt{-kInfinity};
    chess::Side m_boardSide{};
    float m_boardShare = 0;
    float m_talkShare = 0;
};

} // namespace sf
