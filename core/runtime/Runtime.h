#pragma once

#include "perf/Injection.h"
#include "playback/PastScene.h"
#include "quality/Governor.h"
#include "runtime/Lighting.h"
#include "runtime/Waypoint.h"
#include "view/Culler.h"
#include "view/FrameSetup.h"
#include "view/NameTags.h"

namespace sf {

struct RuntimeOptions {
    std::string playerName = "Player";
    std::optional<Place> startAt; ///< By default, where the room puts the player.
    std::optional<message::Clock> clock;
    std::optional<Orbit> orbit;
    Look look;
    Preset preset = Preset::Auto;
    Machine machine = Machine::DesktopGpu;
    bool scalesMildly = true; ///< Whether the rungs with a mild render scale are used.
    std::size_t framesKept = 1024;
    std::optional<Injection> injection;
    FeatureSet without;
    std::optional<Weather> weather; ///< By default, the world's own.
};

/// Conducts a frame through the client's systems. Time is an input, in seconds since it was made.
/// Only its owner has it mutable: everyone else reads it, and acts through `Commands`. All of it
/// belongs to one thread.
class Runtime {
public:
    /// `link` and `runner` must outlive the runtime.
    Runtime(const WorldPtr& world, Link& link, JobRunner& runner, const RuntimeOptions& options);

    /// Leaves the room for the one behind `link`, with the same name and look and an empty journal.
    void enter(Link& link, JoinOptions options);
    /// Goes on in the version of the world that `batches` are of. The room must not be shared.
    /// Returns how many built units it will rebuild.
    int replaceWorld(BatchIndex batches, const WorldChange& change);

    /// Network in, fixed steps, network out. Call it often, whether or not frames are drawn.
    void simulate(Seconds now);
    /// Prepares `frame()` and `lists()` for the time last simulated.
    void present(float aspect);
    /// Until it is given null, `present` prepares that frame, which must be of this world. The game
    /// goes on unseen, and the player stands still.
    void showPast(std::shared_ptr<const PastFrame> past);
    const PastFrame* past() const { return m_past.get(); }

    /// Core's part of the record of the frame last presented.
    const FrameRecord& presentedRecord() const { return m_presentedRecord; }
    /// Completes the record of a frame that has been shown, and shows it to the governor. `record`
    /// holds what was measured outside core. Its GPU time is that of the frame `kGpuTimerDelay`
    /// before, and is stored with that one.
    void finishFrame(FrameRecord record, const FrameRecord& presented);
    void finishFrame(const FrameRecord& record) { finishFrame(record, m_presentedRecord); }
    /// Whether any system would now change the picture.
    bool wantsFrame() const;

    void setTargetFps(float fps) { m_governor.setTargetFps(fps); }
    void setWindowLines(int lines) { m_governor.setWindowLines(lines); }
    /// Makes the next frame redraw the shadow map, whose contents the renderer has lost.
    void invalidateShadow() { m_lighting.shadow.invalidate(); }
    /// Makes the next frame choose its detail levels as if it were the first.
    void forgetLastView() { m_streamer.forgetDetail(); }
    Simulation& simulation() { return m_game; }
    CameraDirector& director() { return m_director; }
    MeshStore& meshes() { return m_meshes; }

    const World& world() const { return *m_game.world(); }
    const Simulation& simulation() const { return m_game; }
    const RoomClient& client() const { return m_game.client; }
    const LocalPlayer& player() const { return m_game.player; }
    const CombatClient& combat() const { return m_game.combat; }
    const ChessClient& chess() const { return m_game.chess; }
    Offer offer() const { return m_game.offer(); }
    const StoryClient& story() const { return m_game.story; }
    const EntitySystem& entities() const
    {
        return m_pastScene ? m_pastScene->entities() : m_game.entities();
    }
    const RaceClient& races() const { return m_game.races; }
    const Wardrobe& wardrobe() const { return m_game.wardrobe; }
    const Journal& journal() const { return m_game.journal; }
    Waypoint waypoint() const { return waypointOf(m_game); }
    const RemotePlayers& remotePlayers() const { return m_game.others; }
    const RoomNews& news() const { return m_game.news; }
    message::Clock clock() const { return client().clock(); }
    Seconds realTime() const { return m_game.realTime(); }
    bool frozen() const { return m_game.frozen(); }
    bool still() const { return m_game.still(); }
    /// Whether the room has put the player somewhere yet.
    bool placed() const { return client().everJoined(); }
    /// True from the start, and from each travel, until all that is in view is built.
    bool loading() const { return m_loading; }
    /// Whether the player's own actions count.
    bool playerCanAct() const
    {
        return !frozen() && !m_loading && !inspection().freeCamera && !m_past;
    }

    const Orbit& orbit() const { return m_director.chase.orbit(); }
    const Inspection& inspection() const { return m_director.inspection; }
    const Frame& frame() const { return m_frame; }
    const MeshStore& meshes() const { return m_meshes; }
    const Streamer& streamer() const { return m_streamer; }
    const LightPool& lights() const { return m_lighting.pool; }
    const NameTags& nameTags() const { return m_nameTags; }
    const Culler& culler() const { return m_culler; }
    const DrawLists& lists() const { return m_culler.lists(); }

    const Governor& governor() const { return m_governor; }
    NetworkStatus networkStatus() const;
    /// The rung's, without what the options leave out.
    Quality usualQuality() const
    {
        return m_pastScene ? m_past->quality() : m_governor.quality().without(m_without);
    }
    /// What the next frame will be drawn at.
    Quality quality() const;
    bool experimenting() const { return m_experiment.has_value(); }
    FeatureSet without() const { return m_without; }
    const std::optional<Injection>& injection() const { return m_injector.injection(); }
    const RingBuffer<FrameRecord>& history() const { return m_history; }
    int popIns() const { return m_popIns; }

private:
    friend class Commands;

    /// What the work adds to the `inner` phase does not count twice.
    void timed(Phase phase, const auto& work, std::optional<Phase> inner = {})
    {
        const float before = inner ? m_record.ms(*inner) : 0;
        const PhaseTimer timer(m_record, phase);
        work();
        m_record.ms(phase) -= inner ? m_record.ms(*inner) - before : 0;
    }

    void arrive(const message::Placed& placed);
    void presentPast(float aspect, Seconds elapsed);
    void stream();
    void closeRecord();

    Simulation m_game;
    CameraDirector m_director;
    MeshStore m_meshes;
    Streamer m_streamer;
    Lighting m_lighting;
    NameTags m_nameTags;
    Culler m_culler;
    Governor m_governor;

    FeatureSet m_without;
    std::optional<std::pair<Quality, float>> m_experiment; ///< With the hour that it holds.
    std::shared_ptr<const PastFrame> m_past;
    std::shared_ptr<const PastFrame> m_presentedPast; ///< `m_frame` borrows from it.
    std::unique_ptr<PastScene> m_pastScene;           ///< Null unless the past can be drawn.
    std::optional<Camera> m_liveFreeCamera;

    bool m_loading = true;
    int m_popIns = 0;
    Seconds m_presentedAt{}; ///< In real time.
    Frame m_frame;
    FrameRecord m_record; ///< Of the frame to come.
    FrameRecord m_presentedRecord;
    Traffic m_counted;
    Injector m_injector;
    RingBuffer<FrameRecord> m_history;
};

} // namespace sf
