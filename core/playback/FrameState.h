#pragma once

#include "client/RoomClient.h"
#include "perf/Details.h"
#include "physics/BodyWorld.h"
#include "quality/Governor.h"
#include "view/Frame.h"

namespace sf {

/// One draw call, as a capture keeps it.
struct DrawRecord {
    Shading shading{};
    Layer layer{};
    DrawSource source;
    int instances = 0;
    int triangles = 0; ///< Of one instance.

    static DrawRecord of(const Draw& draw)
    {
        return {draw.shading, draw.layer, draw.source, draw.copies(), draw.triangles};
    }
    Pass pass() const { return specOf(shading).pass; }
    std::int64_t allTriangles() const { return std::int64_t{triangles} * instances; }

    /// Without the index of the world that it was drawn in, batches and prefabs have only numbers.
    std::string name(const BatchIndex* batchIndex) const;
    /// Of a batch, the piece with the most triangles.
    std::optional<std::size_t> heaviestPiece(const BatchIndex& batchIndex) const;

    bool operator==(const DrawRecord&) const = default;
};

struct NetworkStatus {
    bool shared = false;
    Traffic traffic;
    int drawn = 0; ///< Other players.
    int inRange = 0;
};

/// Someone else in the room.
struct RosterEntry {
    PlayerId id = 0;
    std::string name;
    Look look;
    bool muted = false;
};

struct StrayBody {
    std::uint32_t body = 0;
    BodyPose pose;
};

/// What the game held in one frame: enough for the panels to show it, and the viewport to draw it
/// again.
struct FrameState {
    /// The parts of a `Frame` that no other member has.
    struct View {
        Seed world = 0; ///< Its fingerprint.
        Camera camera;
        Vec2 focus{};
        Seconds time{};
        Moment moment;
        FeatureSet without;
        PlayerPose player;
        Look look;
        WeaponState arms;
        std::array<Frame::CourseRing, 3> rings{};
        Outfit outfit;
        Weather weather;
    };

    View view;
    std::vector<DrawRecord> draws;
    StreamingStatus streaming;
    LightPool::Status lights;
    Governor::Status governor;
    NetworkStatus network;
    std::vector<RosterEntry> roster;
    std::vector<RemotePlayer> others;
    CombatView combat;
    std::vector<StrayBody>
        bodies; ///< Those that were not at home. A later entry overrides an earlier.
    std::vector<FlagValue> sharedFlags;
    std::vector<FlagValue> ownFlags;

    /// Throws if the parts are damaged. Numbers that count in a world are not yet checked against
    /// one.
    static FrameState unpack(const FrameDetail& detail);
};

} // namespace sf
