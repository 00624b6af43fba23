#include "author/WorldChecker.h"

namespace sf {

WorldChecker::WorldChecker(const FrameLoop& game, const WorldReloader& files)
    : m_loop(game), m_files(files)
{
    connect(&files, &WorldReloader::wasRead, this, &WorldChecker::forget);
    connect(&game, &FrameLoop::worldReplaced, this, &WorldChecker::forget);
}

void WorldChecker::forget()
{
    cancel();
    m_state = State::Idle;
    m_progress = 0;
    m_found.clear();
    m_surveys.clear();
}

void WorldChecker::cancel()
{
    std::exchange(m_stop, {}).request_stop();
    m_state = State::Cancelled;
    ++m_revision;
}

void WorldChecker::postpone()
{
    if (m_state == State::Running)
        forget();
}

void WorldChecker::want()
{
    // It waits until streaming has rebuilt what an edit changed.
    if (m_state == State::Idle && m_loop.runtime().streamer().counters().rebuilding == 0)
        restart();
}

void WorldChecker::restart()
{
    forget();
    m_state = State::Running;
    const WorldReading& reading = m_files.latest().reading;
    m_tasks.run(
        [this, world = reading.world, sound = reading.playable().has_value(),
         stop = m_stop.get_token()] {
            if (world && !stop.stop_requested())
                check(world, sound, stop);
            return stop;
        },
        [this](const std::stop_token& stop) {
            post(stop, [this] {
                m_state = State::Done;
                ++m_revision;
            });
        });
}

void WorldChecker::check(const WorldPtr& world, bool withViews, const std::stop_token& stop)
{
    lowerThreadPriority();
    // Piece indices and views are dropped if the game plays another version of the world.
    const auto report = [&](std::vector<Finding> found) {
        post(stop, [this, world, found = std::move(found)] {
            for (const Finding& finding : found)
                m_found.push_back(world == m_loop.world() ? finding : Finding{finding.problem});
            ++m_revision;
        });
    };
    report(checkLayout(world));
    if (!withViews)
        return;
    std::vector<ViewSample> surveys;
    sweep(world, std::max(hardwareThreads() / 2, 1U), stop, [&](ViewSample survey, float share) {
        post(stop, [this, world, share, survey = surveys.emplace_back(std::move(survey))] {
            if (world == m_loop.world())
                m_surveys.push_back(survey);
            m_progress = share;
        });
    });
    report(checkViews(*world, surveys));
}

void WorldChecker::post(const std::stop_token& stop, std::function<void()> work)
{
    auto unlessStopped = [stop, work = std::move(work)] {
        if (!stop.stop_requested())
            work();
    };
    QMetaObject::invokeMethod(this, std::move(unlessStopped), Qt::QueuedConnection);
}

std::vector<Finding> WorldChecker::findings() const
{
    std::vector<Finding> all = findingsOf(m_files.latest().reading.problems);
    all.append_range(m_found);
    return all;
}

} // namespace sf
