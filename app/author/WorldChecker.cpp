#include "author/WorldChecker.h"

namespace sf {

WorldChecker::WorldChecker(const FrameLoop& game, const WorldReloader& files)
    : m_loop(game), m_files(files)
{
    connect(&files, &WorldReloader::wasRead, this, &WorldChecker::outdate);
    connect(&game, &FrameLoop::worldReplaced, this, &WorldChecker::outdate);
    connect(&files, &WorldReloader::opened, this, [this] {
        m_earlier = {};
        m_surveys.clear();
        m_ofLayout.clear();
        m_ofViews.clear();
    });
}

void WorldChecker::outdate()
{
    cancel();
    m_state = State::Idle;
    m_progress = 0;
    if (m_surveyed)
        m_earlier = {std::exchange(m_surveyed, {}), m_surveys};
    for (WorstCase& worst :
         m_surveys | std::views::transform(&ViewSample::worst) | std::views::join) {
        for (Contributor& one : worst.contributors)
            one.piece.reset();
    }
    for (std::vector<Finding>* findings : {&m_ofLayout, &m_ofViews}) {
        for (Finding& finding : *findings)
            finding = {finding.problem, {}, finding.view, true};
    }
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
        outdate();
}

void WorldChecker::setPaused(bool paused)
{
    if (!std::exchange(m_paused, paused) && paused)
        postpone();
}

void WorldChecker::want()
{
    // It waits until streaming has rebuilt what an edit changed.
    if (m_state == State::Idle && !m_paused &&
        m_loop.runtime().streamer().counters().rebuilding == 0 && !m_files.reading())
        start();
}

void WorldChecker::restart()
{
    outdate();
    m_earlier = {};
    start();
}

void WorldChecker::start()
{
    m_state = State::Running;
    const WorldReading& reading = m_files.latest().reading;
    m_tasks.run(
        [this, world = reading.world, sound = reading.playable().has_value(), earlier = m_earlier,
         stop = m_stop.get_token()] {
            if (!stop.stop_requested())
                check(world, sound, earlier, stop);
            return stop;
        },
        [this](const std::stop_token& stop) {
            post(stop, [this] {
                m_state = State::Done;
                m_progress = 1;
                ++m_revision;
            });
        });
}

/// Piece indices and views are dropped if the game plays another version of the world.
void WorldChecker::report(const WorldPtr& world, std::vector<Finding> WorldChecker::* into,
                          std::vector<Finding> found, const std::stop_token& stop)
{
    post(stop, [this, world, into, found = std::move(found)] {
        (this->*into).clear();
        for (const Finding& finding : found)
            (this->*into).push_back(world == m_loop.world() ? finding : Finding{finding.problem});
        ++m_revision;
    });
}

void WorldChecker::check(const WorldPtr& world, bool withViews, Swept earlier,
                         const std::stop_token& stop)
{
    lowerThreadPriority();
    report(world, &WorldChecker::m_ofLayout, world ? checkLayout(world) : std::vector<Finding>(),
           stop);
    if (!withViews)
        return report(world, &WorldChecker::m_ofViews, {}, stop);
    const std::vector<ViewSample> kept =
        earlier.world ? outOfReach(std::move(earlier.surveys), *earlier.world, *world)
                      : std::vector<ViewSample>();
    post(stop, [this, world, kept] {
        m_surveyed = world == m_loop.world() ? world : nullptr;
        m_surveys = m_surveyed ? kept : std::vector<ViewSample>();
    });
    std::vector<ViewSample> surveys = kept;
    const auto add = [&](ViewSample survey, float share) {
        post(stop, [this, share, survey = surveys.emplace_back(std::move(survey))] {
            if (m_surveyed)
                m_surveys.push_back(survey);
            m_progress = share;
        });
    };
    sweep(world, std::max(hardwareThreads() / 2, 1U), stop, add, kept);
    report(world, &WorldChecker::m_ofViews, checkViews(*world, surveys), stop);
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
    all.append_range(m_ofLayout);
    all.append_range(m_ofViews);
    return all;
}

} // namespace sf
