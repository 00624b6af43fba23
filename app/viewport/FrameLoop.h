#pragma once

#include "perf/FramePacer.h"
#include "profiling/Recorder.h"
#include "runtime/Commands.h"
#include "viewport/FrameMeter.h"
#include "viewport/Viewport.h"
#include "viewport/WarmUp.h"

namespace sf {

/// A world made ready, on any thread, to take another's place.
struct PreparedWorld {
    WorldPtr world;
    BatchIndex batches;
    WorldChange change;
    std::optional<ShoreField> shore; ///< Empty if the old one still fits.
    WorldHash before{};              ///< Of the world that it was compared with.

    static PreparedWorld after(const World& before, const WorldPtr& world);
};

/// Plays a world in a viewport. It simulates on a timer, and hands over a frame whenever the last
/// one has reached the screen. If frames are slow, it prepares the next while the last is being
/// drawn, so the runtime can be a frame ahead of its history. While the game's time stands still,
/// it draws only what has changed.
class FrameLoop : public QObject {
    Q_OBJECT

public:
    static constexpr std::array kUsualFrameCaps{0, 30, 60, 120};

    /// `viewport` must outlive the loop, and shows only this one.
    FrameLoop(const WorldPtr& world, Viewport& viewport, RuntimeOptions options);

    /// Moves the player to the room behind `link`.
    void enter(std::unique_ptr<Link> link, JoinOptions entry);

    /// Starts again over the same link, which now leads to another room.
    void rejoin(JoinOptions options) { m_runtime.enter(*m_link, std::move(options)); }

    /// Goes on in the same room, which must not be shared, and leaves the player where they are.
    void replaceWorld(PreparedWorld prepared);

    /// Frames a second; 0 for no cap.
    void setFrameCap(int cap) { m_frameCap = cap; }
    int frameCap() const { return m_frameCap; }

    /// Stops the game's time, as an open menu also does in a room that is not shared.
    void setFrozen(bool frozen);

    /// Until it is given null, the viewport and the panels show that frame. Nothing is recorded
    /// meanwhile, and a room that is not shared stands still.
    void showPast(std::shared_ptr<const PastFrame> past);
    const PastFrame* past() const { return m_runtime.past(); }

    /// A new log for the thread of a room that this game hosts, or with `hosting` false none.
    std::shared_ptr<ZoneLog> watchRoom(bool hosting);

    /// Whether the picture is up to date and no frame is coming.
    bool resting() const { return m_resting && !stale(); }

    /// Draws nothing at all, to measure what an empty viewport costs.
    void setBlank(bool blank) { m_blank = blank; }

    /// Keeps no zones, states or events, to measure what they cost.
    void setRecorded(bool recorded) { m_recorded = recorded; }

    /// Makes it draw frames even when nothing has changed.
    void setContinuous(bool continuous) { m_continuous = continuous; }

    /// Builds each shader only when it is first needed, to show what warming up saves.
    void skipWarmUp() { m_warmUp.skip(); }

    /// Whether the last frame built a variant ahead of its use.
    bool warming() const { return m_inFlight.warming.any(); }
    /// From 0 to 1, while play waits for shaders.
    std::optional<double> warmUpProgress() const;

    /// The player has just done something, which the next frame will show.
    void noteInput() { m_meter.noteInput(); }

    /// The viewport's picture. The frames that wait for it are flagged as idle.
    QImage screenshot();

    /// Whether the loading screen has lifted.
    bool playing() const { return !m_viewport.hud().loading; }

    /// Whether all in range is built and every shader is warm.
    bool settled() const { return playing() && m_warmUp.done() && m_runtime.streamer().settled(); }

    /// Whether the last frame was one like any other: it built, uploaded and warmed nothing.
    bool steady() const
    {
        return settled() && !warming() && m_runtime.streamer().counters().arrived == 0;
    }

    /// The variants that did not build. What needs them is not drawn.
    QStringList failedShaders() const;

    /// Of the last frame.
    const RenderReport& report() const { return m_report; }

    /// Of the last frame of a trial: from its start until the GPU had drawn it, without the swap.
    float workMs() const { return m_inFlight.presentMs + m_report.renderMs; }

    /// Times that any pass has made its target.
    int renderTargetsMade() const { return m_viewport.scene().targetsMade(); }

    const WorldPtr& world() const { return m_runtime.simulation().world(); }
    Commands commands() { return m_runtime; }
    const Runtime& runtime() const { return m_runtime; }
    const Recorder& recorder() const { return m_recorder; }
    const ShoreField& shore() const { return m_shore; }
    Viewport& viewport() { return m_viewport; }

signals:
    /// What was borrowed from the old world, or knows its parts by index, must let go.
    void worldReplaced();

    void pastChanged();

    /// What is commanded now is in the frame that is about to be presented.
    void preparing();

    /// The runtime holds a new frame, which is about to be drawn.
    void presented();

    /// Unless it was of the past, the frame's record is the newest in the runtime's history.
    void frameFinished();

private:
    using Clock = std::chrono::steady_clock;

    /// What is remembered of a frame until it has been shown.
    struct PreparedFrame {
        FrameRecord record; ///< Core's part.
        std::optional<Clock::time_point> inputAt;
        VariantSet warming;
        bool showsWorld = false;
        bool past = false;
        bool recorded = false;
        bool loading = true; ///< Whether the loading screen covers it.
        float presentMs = 0; ///< All that was done before Qt took over.
    };

    std::shared_ptr<ZoneLog> withStall(std::shared_ptr<ZoneLog> log) const;
    void applyWorld(const World* before);
    void attachZones() const;
    void tick();
    bool stale() const;
    void wake();
    void advance();
    void applyFreeze();
    void prepare();
    void draw();
    Targets targets() const;
    float intervalMs() const;
    void takeShore();
    void applyQuality();
    Scene::Contents chooseContents();
    void finish(const RenderReport& report);
    void scheduleNext();

    Viewport& m_viewport;
    std::unique_ptr<Link> m_link;
    Clock::time_point m_start = Clock::now();
    ZoneStall m_stall;
    std::shared_ptr<ZoneLog> m_guiZones = withStall(std::make_shared<ZoneLog>());
    std::shared_ptr<ZoneLog> m_workerZones = withStall(std::make_shared<ZoneLog>());
    /// It builds ahead, and can wait for a frame.
    WorkerThread m_worker{[this] {
        lowerThreadPriority();
        ZoneLog::attach(m_workerZones.get());
    }};
    Runtime m_runtime;
    Recorder m_recorder{m_runtime, m_start};
    ShoreField m_shore;
    Task<ShoreField> m_comingShore;
    bool m_hasShore = false;
    WarmUp m_warmUp{m_viewport.graphics()};

    QTimer m_simulation;
    QTimer m_nextFrame;
    int m_frameCap = 0;
    Clock::time_point m_dueAt;
    bool m_blank = false;
    bool m_recorded = true;
    bool m_frozen = false;
    bool m_resting = false;
    bool m_continuous = false;

    Targets m_targets;
    std::optional<PreparedFrame> m_prepared;
    PreparedFrame m_inFlight;
    FramePacer m_pacer;
    RenderReport m_report;
    FrameMeter m_meter;
};

} // namespace sf
