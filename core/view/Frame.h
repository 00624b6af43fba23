#pragma once

#include "combat/CombatView.h"
#include "entities/Entity.h"
#include "game/Chessboard.h"
#include "game/RemotePlayer.h"
#include "game/Tracks.h"
#include "streaming/StreamingReport.h"
#include "view/DrawLists.h"
#include "view/Inspection.h"
#include "view/LightPool.h"
#include "world/Air.h"
#include "world/Daylight.h"

namespace sf {

constexpr Seconds kAnimationPeriod{600};

/// Everything about one frame that is decided before its draw lists are made.
struct Frame {
    /// A ring of a course. One of no radius is not drawn.
    struct CourseRing {
        Vec3 centre{};
        float heading = 0;
        float radius = 0;
        float brightness = 1;
    };

    Camera camera;                     ///< What the frame is culled for.
    std::optional<Camera> debugCamera; ///< What it is drawn with, if that is another.
    Inspection inspection;
    PlayerPose player;
    Look look;
    Outfit outfit;
    WeaponState arms;
    const CombatView* combatView = nullptr; ///< Borrowed, like `others`.
    const EntityPool* entities = nullptr;
    const Tracks* tracks = nullptr; ///< Null in the past.
    Moment moment;                  ///< That entities are posed at.
    ChessScene chess;
    std::span<const RemotePlayer> others; ///< Borrowed until the next `simulate`.
    std::array<CourseRing, 3> rings{};
    std::optional<Triangle> underfoot; ///< What the avatar stands on, or would land on.
    Vec2 focus{};                      ///< Streaming's centre, which the fade band surrounds.
    Quality quality;
    StreamingRanges ranges;
    const StreamingStatus* streamedThen =
        nullptr; ///< Of a past frame, which shows only what it had.

    Seconds time{}; ///< Animates the scenery. It stops while the game is frozen or at rest.
    float hour = 0;
    Weather weather;
    bool lessMotion = false;
    Daylight daylight; ///< Under water, the sky has the water's colour.
    SeaColours sea;
    float fogDistance = 0;
    float aloft = 0; ///< Rises to 1 with the camera's height, and raises the stand-ins.

    /// Colours are scaled by fade and hour; an unlit slot is black.
    std::array<Light, LightPool::kSlots> lights{};
    std::array<std::optional<std::size_t>, LightPool::kSlots> lampsInSlots{};

    bool redrawShadow = false;
    Mat4 sunViewProjection{1};

    const Camera& eye() const { return debugCamera ? *debugCamera : camera; }
    float distanceTo(Vec3 point) const { return glm::distance(point, camera.position); }

    /// Positions reach the GPU relative to this, so that they are as precise anywhere in the world.
    /// It follows the eye in steps, and so is a number that can be subtracted exactly.
    Vec3 renderOrigin() const { return glm::round(eye().position / kCellSize) * kCellSize; }

    Frustum frustum() const
    {
        return quality.has(Feature::Culling) ? Frustum(camera.viewProjection()) : Frustum();
    }

    /// Within this, pieces and plants are drawn at their near detail level.
    float nearWithin() const
    {
        return quality.has(Feature::DetailLevels) ? quality.detailDistance : kInfinity;
    }

    bool mayShow(UnitKey key) const
    {
        return !streamedThen || streamedThen->stateOf(key) == UnitState::Built;
    }

    /// Whether an editor leaves out some of what stands in an area.
    bool hidesAnyIn(const Box& bounds) const
    {
        return inspection.sketch && inspection.sketch->hiddenArea.overlaps(bounds.footprint());
    }

    bool hides(const World& world, const Piece& piece) const
    {
        return hidesAnyIn(piece.bounds) && inspection.sketch->hides(world.digestOf(piece));
    }

    /// Beyond this, people and animals have shrunk away.
    float walkersWithin() const { return 2 * quality.detailDistance; }

    /// Moves the wind and the sea. It starts again every `kAnimationPeriod`, to stay precise.
    float seconds() const { return std::fmod(time.count(), kAnimationPeriod.count()); }
};

} // namespace sf
