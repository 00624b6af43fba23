#pragma once

#include "author/WorldReloader.h"
#include "authoring/Check.h"

namespace sf {

/// Runs `check`'s rules and the sweep on the world's files, on another thread and only when asked.
class WorldChecker : public QObject {
    Q_OBJECT

public:
    enum class State { Idle, Running, Done, Cancelled };

    /// Both must outlive this.
    WorldChecker(const FrameLoop& game, const WorldReloader& files);
    ~WorldChecker() override { m_stop.request_stop(); }

    /// Starts, unless these files have been checked or that was cancelled.
    void want();
    void restart();
    void cancel();

    /// Gives up a run that is under way, until it is wanted again.
    void postpone();

    State state() const { return m_state; }
    float progress() const { return m_progress; }

    /// The reader's problems, and then those found so far. Their pieces and views are the game's.
    std::vector<Finding> findings() const;

    /// Of the game's world, so far.
    const std::vector<ViewSample>& surveys() const { return m_surveys; }

    /// Changes whenever the findings may have.
    int revision() const { return m_revision; }

private:
    void forget();

    /// On the other thread.
    void check(const WorldPtr& world, bool withViews, const std::stop_token& stop);

    /// Does `work` on this thread, unless its run has been stopped by then.
    void post(const std::stop_token& stop, std::function<void()> work);

    const FrameLoop& m_loop;
    const WorldReloader& m_files;
    State m_state = State::Idle;
    float m_progress = 0;
    int m_revision = 0;
    std::vector<Finding> m_found;
    std::vector<ViewSample> m_surveys;
    std::stop_source m_stop;
    TaskQueue m_tasks;
};

} // namespace sf
