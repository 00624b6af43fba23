#include "author/Checker.h"

#include <sys/resource.h>
#include <unistd.h>

namespace sf {

Checker::Checker(const Game& game, const LiveWorld& files) : m_game(game), m_files(files)
{
    connect(&files, &LiveWorld::wasRead, this, &Checker::forget);
    connect(&game, &Game::worldReplaced, this, &Checker::forget);
}

void Checker::forget()
{
    cancel();
    m_state = State::Idle;
    m_progress = 0;
    m_found.clear();
    m_surveys.clear();
}

void Checker::cancel()
{
    std::exchange(m_stop, {}).request_stop();
    m_state = State::Cancelled;
    ++m_revision;
}

void Checker::want()
{
    // What an edit has outdated is rebuilt first.
    if (m_state == State::Idle && m_game.runtime().streamer().counters().renewing == 0)
        restart();
}

void Checker::restart()
{
    forget();
    m_state = State::Running;
    const WorldReading& reading = m_files.latest().reading;
    const auto work = [this, world = reading.world, stop = m_stop.get_token(),
                       played = reading.world == m_game.world()] {
        constexpr int kNiceness = 5;
        setpriority(PRIO_PROCESS, gettid(), kNiceness);
        if (!world || stop.stop_requested())
            return false;
        post(stop, [this, played, found = checkLayout(world)] {
            for (const Finding& finding : found)
                m_found.push_back(played ? finding : Finding{finding.problem});
            ++m_revision;
        });
        if (!played)
            return false;
        sweep(world, std::max(std::thread::hardware_concurrency() / 2, 1U), stop,
              [&](Survey survey, float share) {
                  post(stop, [this, share, survey = std::move(survey)] {
                      m_surveys.push_back(survey);
                      m_progress = share;
                  });
              });
        return true;
    };
    m_background.run(work, [this, stop = m_stop.get_token()](bool) {
        post(stop, [this] {
            m_found.append_range(checkViews(*m_game.world(), m_surveys));
            m_state = State::Done;
            ++m_revision;
        });
    });
}

void Checker::post(const std::stop_token& stop, std::function<void()> work)
{
    QMetaObject::invokeMethod(
        this,
        [stop, work = std::move(work)] {
            if (!stop.stop_requested())
                work();
        },
        Qt::QueuedConnection);
}

std::vector<Finding> Checker::findings() const
{
    std::vector<Finding> all;
    for (const Problem& problem : m_files.latest().reading.problems)
        all.push_back({problem});
    all.append_range(m_found);
    return all;
}

} // namespace sf
