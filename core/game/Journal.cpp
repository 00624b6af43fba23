#include "game/Journal.h"

#include "base/Text.h"

namespace sf {
void Journal::replaceWorld(WorldPtr world)
{
    const Journal before = std::exchange(*this, Journal(std::move(world)));
    std::optional<std::size_t> tracked;
    for (std::size_t goal = 0; goal < before.m_entries.size(); ++goal) {
        const std::string& name = before.m_world->goals[goal].name;
        if (const auto index = numberNamed<std::size_t>(m_world->goals, name)) {
            m_entries[*index].best = before.m_entries[goal].best;
            tracked = before.m_tracked == goal ? index : tracked;
        }
    }
    m_tracked = tracked;
    for (const auto& [place, found] : std::views::zip(before.m_world->places, before.m_found)) {
        if (const auto index = numberNamed<std::size_t>(m_world->places, place.name))
            m_found[*index] = found;
    }
}

bool Journal::open(std::size_t goal, Activity activity) const
{
    const Goal& rules = m_world->goals[goal];
    const bool again = m_tracked == goal && rules.points.size() > 1;
    return (rules.race ? m_entries[goal].racing : !m_entries[goal].best || again) &&
           rules.goesOnDuring(activity);
}

void Journal::lookAround(Vec3 feet, GameEvents& events)
{
    for (std::size_t index = 0; index < m_found.size(); ++index) {
        const Place& place = m_world->places[index];
        if (knows(index) || glm::distance(place.at, flat(feet)) > *place.discoverWithin)
            continue;
        discover(m_lastFound = index);
        events.push(GameEvent::PlaceFound);
    }
}

void Journal::startRace(std::size_t goal)
{
    m_entries[goal] = {m_entries[goal].best, 1, {}, true};
    m_tracked = goal;
}

void Journal::endRace(std::size_t goal, std::optional<Seconds> time)
{
    m_entries[goal] = {m_entries[goal].best};
    if (time)
        restore(goal, std::min(*time, m_entries[goal].best.value_or(*time)));
}

void Journal::observe(Vec3 feet, Activity activity, Seconds elapsed, GameEvents& events)
{
    lookAround(feet, events);
    for (std::size_t index = 0; index < m_entries.size(); ++index) {
        const Goal& goal = m_world->goals[index];
        Entry& entry = m_entries[index];
        if (!open(index, activity)) {
            entry = {entry.best};
            continue;
        }
        if (entry.next > 0)
            entry.running += elapsed;
        if (goal.limit && entry.running > *goal.limit) {
            // The room says when a race is over.
            if (!entry.racing)
                events.push(GameEvent::TimeRanOut);
            entry = {entry.best};
        } else if (!goal.feat && suits(goal.activity, activity) && atNextPoint(index, feet)) {
            pass(index, events);
        }
    }
}

bool Journal::atNextPoint(std::size_t goal, Vec3 feet) const
{
    const Goal& rules = m_world->goals[goal];
    return glm::distance(feet, rules.points[m_entries[goal].next]) <= rules.radius;
}

void Journal::achieve(Feat feat, GameEvents& events)
{
    for (std::size_t index = 0; index < m_entries.size(); ++index) {
        if (m_world->goals[index].feat == feat && !m_entries[index].best)
            pass(index, events);
    }
}

void Journal::pass(std::size_t goal, GameEvents& events)
{
    Entry& entry = m_entries[goal];
    if (++entry.next < m_world->goals[goal].points.size()) {
        m_tracked = goal;
        events.push(GameEvent::PointPassed);
        return;
    }
    if (entry.racing)
        return endRace(goal, {});
    restore(goal, std::min(entry.best.value_or(entry.running), entry.running));
    m_lastReached = goal;
    events.push(GameEvent::GoalReached);
}

void Journal::interrupt()
{
    for (Entry& entry : m_entries)
        entry = {entry.best};
}

void Journal::restore(std::size_t goal, Seconds best)
{
    m_entries[goal] = {best};
    if (m_tracked == goal)
        trackFirstUnreached();
}

std::size_t Journal::reached() const
{
    return std::ranges::count_if(m_entries, [](const Entry& it) { return it.best.has_value(); });
}

void Journal::trackFirstUnreached()
{
    const auto first = std::ranges::find_if(m_entries, std::logical_not(), &Entry::best);
    m_tracked.reset();
    if (first != m_entries.end())
        m_tracked = first - m_entries.begin();
}

} // namespace sf
