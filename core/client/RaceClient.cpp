#include "client/RaceClient.h"

namespace sf {

void RaceClient::take(const message::ToClient& section)
{
    if (const auto* called = std::get_if<message::RaceCalled>(&section)) {
        if (!m_journal.isRace(called->goal))
            return;
        forget();
        m_race = {called->goal, m_client.roomTime() + FloatMs(called->countdownMs),
                  called->entrants};
        m_secondsLeft = std::numeric_limits<int>::max();
        m_journal.startRace(called->goal);
    } else if (const auto* result = std::get_if<message::RaceResult>(&section)) {
        if (!m_race || result->goal != m_race->goal)
            return;
        m_results.push(*result);
        if (!m_client.welcome() || result->player != m_client.welcome()->player)
            return;
        m_race->over = true;
        const Seconds time = Course::kTimeUnit * result->tenths;
        m_journal.endRace(m_race->goal, result->rank > 0 ? std::optional(time) : std::nullopt);
        m_events.push(result->rank > 0 ? GameEvent::RaceFinished : GameEvent::TimeRanOut);
    } else if (std::holds_alternative<message::Welcome>(section)) {
        forget();
    }
}

void RaceClient::forget()
{
    if (racing() && m_journal.isRace(m_race->goal))
        m_journal.endRace(m_race->goal, {});
    m_race.reset();
    m_results.clear();
}

void RaceClient::advance()
{
    if (!racing())
        return;
    const int left = std::max(static_cast<int>(std::ceil(-clock().count())), 0);
    if (std::exchange(m_secondsLeft, left) != left)
        m_events.push(left > 0 ? GameEvent::CountedDown : GameEvent::RaceStarted);
}

std::optional<std::size_t> RaceClient::onOffer(const World& world, Vec3 feet,
                                               Activity activity) const
{
    const auto found = std::ranges::find_if(
        world.goals, [&](const Goal& goal) { return goal.atStartLine(feet, activity); });
    return racing() || found == world.goals.end()
               ? std::nullopt
               : std::optional<std::size_t>(found - world.goals.begin());
}

} // namespace sf
