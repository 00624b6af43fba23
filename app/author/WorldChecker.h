#pragma once

#include "author/WorldReloader.h"
#include "authoring/Check.h"

namespace sf {

/// Runs `check`'s rules and the sweep on the world's files, on another thread and only when asked.
/// After an edit it sweeps only where that reaches.
class WorldChecker : public QObject {
    Q_OBJECT

public:
    enum class State { Idle, Running, Done, Cancelled };

    /// Both must outlive this.
    WorldChecker(const FrameLoop& game, const WorldReloader& files);
    ~WorldChecker() override { m_stop.request_stop(); }

    /// Starts, unless these files have been checked or that was cancelled.
    void want();
    /// From nothing.
    void restart();
    void cancel();

    /// Gives up a run that is under way, until it is wanted again.
    void postpone();
    /// While something is dragged, which needs the cores for its frames and its price.
    void setPaused(bool paused);

    State state() const { return m_state; }
    float progress() const { return m_progress; }

    /// The reader's problems, and then those found so far. Their pieces and views are the game's.
    std::vector<Finding> findings() const;

    /// Of the game's world, so far.
    const std::vector<ViewSample>& surveys() const { return m_surveys; }

    /// Changes whenever the findings may have.
    int revision() const { return m_revision; }

private:
    /// The surveys of an earlier version of the world.
    struct Swept {
        WorldPtr world;
        std::vector<ViewSample> surveys;
    };

    void outdate();
    void start();

    /// On the other thread.
    void check(const WorldPtr& world, bool withViews, Swept earlier, const std::stop_token& stop);
    void report(const WorldPtr& world, std::vector<Finding> WorldChecker::* into,
                std::vector<Finding> found, const std::stop_token& stop);

    /// Does `work` on this thread, unless its run has been stopped by then.
    void post(const std::stop_token& stop, std::function<void()> work);

    const FrameLoop& m_loop;
    const WorldReloader& m_files;
    bool m_paused = false;
    State m_state = State::Idle;
    float m_progress = 0;
    int m_revision = 0;
    // These stay in sight after an edit, without their pieces, until they are replaced.
    std::vector<Finding> m_ofLayout;
    std::vector<Finding> m_ofViews;
    std::vector<ViewSample> m_surveys;
    WorldPtr m_surveyed; ///< Null unless `m_surveys` are of the game's world.
    Swept m_earlier;
    std::stop_source m_stop;
    TaskQueue m_tasks;
};

} // namespace sf
