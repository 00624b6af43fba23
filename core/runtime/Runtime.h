#pragma once

#include "game/Journal.h"
#include "net/Company.h"
#include "net/RoomClient.h"
#include "perf/Injection.h"
#include "quality/Governor.h"
#include "runtime/ChessChair.h"
#include "runtime/Fight.h"
#include "runtime/Pilot.h"
#include "view/Culler.h"
#include "view/NameTags.h"
#include "view/SunShadow.h"

namespace sf {

/// What is held down. On foot, directions are relative to the camera.
struct Controls {
    float forward = 0; ///< -1 to 1.
    float right = 0;
    bool run = false;   ///< Also nitro, and descending.
    bool jump = false;  ///< The handbrake, and climbing. On foot, call `Runtime::jump`.
    float throttle = 0; ///< From triggers. In a vehicle it is added to `forward`.
};

struct RuntimeOptions {
    std::string playerName = "Player";
    std::optional<Place> startAt; ///< By default, where the room puts the player.
    std::optional<message::Clock> clock;
    std::optional<Orbit> orbit;
    Look look;
    Preset preset = Preset::Auto;
    Machine machine = Machine::DesktopGpu;
    bool canScale = true; ///< Whether the renderer can change its resolution.
    std::size_t framesKept = 1024;
    std::optional<Injection> injection;
    FeatureSet without;
};

/// Owns a player's side of the game and advances it. Time is an input, in seconds since it was
/// made. All of it belongs to one thread.
class Runtime {
public:
    /// After a stall, the steps beyond this many are given up, and counted.
    static constexpr int kMostCatchUpSteps = 15;

    /// `link` and `runner` must outlive the runtime.
    Runtime(WorldPtr world, Link& link, JobRunner& runner, const RuntimeOptions& options);

    /// Leaves the room for the one behind `link`, with the same name and look and an empty journal.
    void enter(Link& link, Entry entry);

    /// Goes on in another version of the world, whose room is behind `link`, with the player and
    /// the camera where they are. Returns how many built units it will rebuild.
    int replaceWorld(WorldPtr world, const WorldChange& change, Link& link);

    /// Network in, fixed steps, network out. Call it often, whether or not frames are drawn.
    void simulate(Seconds now);

    /// Prepares `frame()` and `lists()` for the time last simulated.
    void present(float aspect);

    /// Closes the record of the frame last presented, and shows it to the governor. `record`
    /// holds what was measured outside core, which adds its own phases, counts and standpoint.
    /// Its GPU time is that of the frame `kGpuTimerDelay` before, and is stored with that one.
    void finishFrame(FrameRecord record);

    /// Stops the game's time: physics, the hour, wind and sea. The camera can still be moved.
    /// A shared room goes on, and the player stays in it.
    void setFrozen(bool frozen) { m_frozen = frozen; }
    bool frozen() const { return m_frozen; }

    /// Whether the scenery stands still: while frozen, and for a player alone at the chessboard,
    /// whose room goes on.
    bool still() const { return m_frozen || m_restingHour; }

    /// Whether `present` would now give another picture than it last did.
    bool wantsFrame() const;

    /// Turns the camera for the player. Behind a vehicle it swings back after a moment.
    void turnCamera(float left, float down);

    /// On arrival the camera takes `orbit`, or else faces the way the place does. A free camera
    /// is given up.
    void travelTo(const Place& place, std::optional<Orbit> orbit = {});

    void setIdentity(const message::Identity& identity) { m_client.setIdentity(identity); }
    void setControls(const Controls& controls) { m_controls = controls; }
    void jump() { m_jumpUntil = m_now + kJumpMemory; }
    void setPilot(Pilot* pilot) { m_pilot = pilot; }
    void setClock(message::Clock clock);

    /// Holds the camera and the hour as they were last presented, until it is given nothing.
    /// Meanwhile frames are drawn at `quality`, and are not judged.
    void setTrial(const std::optional<Quality>& quality);
    bool onTrial() const { return m_trial.has_value(); }

    /// The rung's, without what the options leave out. A trial does not change it.
    Quality usualQuality() const { return m_governor.quality().without(m_without); }

    /// What the options leave out, and the time that they waste on purpose.
    FeatureSet without() const { return m_without; }
    const std::optional<Injection>& injection() const { return m_injector.injection(); }

    /// What the next frame will be drawn at.
    Quality quality() const { return m_trial ? m_trial->quality : usualQuality(); }

    /// Makes the next frame redraw the shadow map, whose contents the renderer has lost.
    void invalidateShadow() { m_shadow.invalidate(); }

    /// Makes the next frame choose its detail levels as if it were the first.
    void forgetLastView() { m_streamer.forgetDetail(); }

    /// Whether the room has put the player somewhere yet.
    bool placed() const { return m_client.everJoined(); }

    /// True from the start, and from each travel, until all that is in view is built.
    bool loading() const { return m_loading; }

    const World& world() const { return *m_world; }
    const WorldPtr& sharedWorld() const { return m_world; }
    const Inspection& inspection() const { return m_inspection; }
    Inspection& inspection() { return m_inspection; }
    const Frame& frame() const { return m_frame; }
    const DrawLists& lists() const { return m_culler.lists(); }
    const Culler& culler() const { return m_culler; }
    const Ring<FrameRecord>& history() const { return m_history; }
    message::Clock clock() const { return m_client.clock(); }
    const Look& look() const { return m_client.identity().look; }
    const RoomClient& client() const { return m_client; }
    RoomClient& client() { return m_client; }
    const Company& company() const { return m_company; }
    Company& company() { return m_company; }
    const NameTags& nameTags() const { return m_nameTags; }
    Seconds realTime() const { return m_realNow; }
    const Player& player() const { return m_player; }
    Player& player() { return m_player; }
    const Fight& fight() const { return m_fight; }
    Fight& fight() { return m_fight; }
    const ChessChair& chair() const { return m_chair; }
    ChessChair& chair() { return m_chair; }
    const Journal& journal() const { return m_journal; }
    Journal& journal() { return m_journal; }
    const Streamer& streamer() const { return m_streamer; }
    const LightPool& lights() const { return m_lights; }
    LightPool& lights() { return m_lights; }
    const Governor& governor() const { return m_governor; }
    Governor& governor() { return m_governor; }
    ChaseCamera& camera() { return m_camera; }
    const MeshStore& meshes() const { return m_meshes; }
    MeshStore& meshes() { return m_meshes; }
    std::int64_t steps() const { return m_steps; }
    std::int64_t stepsGivenUp() const { return m_stepsGivenUp; }
    int popIns() const { return m_popIns; }

private:
    /// A jump pressed just before landing still happens.
    static constexpr Seconds kJumpMemory{0.15};

    /// All that can change the picture of a still world.
    struct Inputs {
        bool frozen = false;
        Orbit orbit;
        float hour = 0;
        Quality quality;
        Look look;
        std::optional<std::size_t> trackedGoal;
        int placements = 0;
        int companyRevision = 0;
        Inspection inspection;
        ChessScene chess;
        int chessRevision = 0;

        bool operator==(const Inputs&) const = default;
    };

    /// What culling, streaming and the light slots follow.
    struct Vantage {
        Camera camera;
        Vec3 centre{};
        Vec2 velocity{};
    };

    struct Trial {
        Quality quality;
        Vantage vantage;
        float hour = 0;
    };

    Inputs inputs() const;
    void hear(const message::ToClient& section);
    void arrive(const message::Placed& placed);
    void runDueSteps();
    void advancePastimes();
    void directCamera(Seconds elapsed);
    void lendLights();
    float hourShown() const { return m_restingHour.value_or(clock().hour); }
    Intent playerIntent();
    void swingCamera(float share, Seconds elapsed);
    void placeCamera(float aspect, Seconds elapsed);
    void flyCamera(Seconds elapsed);
    void chooseVantage(Seconds elapsed);
    void stream();
    void lightFrame(Seconds elapsed);
    void closeRecord();
    Standpoint standpoint() const;

    WorldPtr m_world;
    RoomClient m_client;
    Player m_player;
    Fight m_fight{m_player, m_client};
    ChessChair m_chair{m_player, m_client};
    Journal m_journal;
    Company m_company;
    NameTags m_nameTags;
    ChaseCamera m_camera;
    MeshStore m_meshes;
    Streamer m_streamer;
    LightPool m_lights;
    SunShadow m_shadow;
    Culler m_culler;
    Governor m_governor;

    Inspection m_inspection;
    Vantage m_vantage;
    FeatureSet m_without;
    std::optional<Trial> m_trial;
    Controls m_controls;
    Seconds m_jumpUntil{-1};
    Pilot* m_pilot = nullptr;
    std::optional<Orbit> m_arrivalOrbit;
    std::vector<Obstacle> m_obstacles;
    std::array<std::optional<std::size_t>, LightPool::kMostBorrowed> m_loans; ///< Slots.
    chess::Side m_boardSide{};
    float m_boardShare = 0; ///< How far the camera has moved to the chessboard.
    std::optional<float> m_restingHour;
    Seconds m_restedFor{};

    Seconds m_realNow{};
    Seconds m_presentedAt{}; ///< In real time.
    Seconds m_frozenFor{};
    Seconds m_now{}; ///< Real time, less all that was spent frozen.
    bool m_frozen = false;
    Seconds m_lookedAt{-kInfinity};
    Inputs m_presented;
    int m_placements = 0;
    std::int64_t m_steps = 0;
    std::int64_t m_stepsGivenUp = 0;
    bool m_loading = true;
    int m_popIns = 0;

    Frame m_frame;
    FrameRecord m_record; ///< Of the frame to come.
    FrameRecord m_presentedRecord;
    double m_messagesCounted = 0;
    Injector m_injector;
    Ring<FrameRecord> m_history;
};

} // namespace sf
