#include "room/CourseSystem.h"

namespace sf {

namespace {

constexpr float kPointSlack = 1;
constexpr Seconds kLimitSlack{1.5};

/// Someone who was rolling when the race was called may have come this far over the line.
constexpr float kStartSlack = 6;

float distanceToWay(Vec3 point, Vec3 from, Vec3 to)
{
    const Vec3 way = to - from;
    const float share = glm::dot(point - from, way) / std::max(glm::dot(way, way), 1e-6F);
    return glm::distance(point, from + way * std::clamp(share, 0.0F, 1.0F));
}

Vec3 feetOf(const Contestant& player)
{
    return player.story.fighter.posture->feet;
}

} // namespace

void CourseSystem::join(Contestant& player)
{
    player.runs.assign(m_courses.size(), {});
    m_players.push_back(&player);
}

void CourseSystem::leave(Contestant& player)
{
    std::erase(m_players, &player);
    if (player.racing)
        finishRace(player, {});
}

void CourseSystem::moved(Contestant& player, bool jump, Seconds now)
{
    const Vec3 from = std::exchange(player.lastFeet, feetOf(player));
    if (jump && player.racing)
        finishRace(player, {});
    if (jump)
        std::ranges::fill(player.runs, Contestant::Run());
    const FlagView flags = m_story.flagsOf(&player.story);
    for (std::size_t index = 0; index < m_courses.size(); ++index) {
        const Goal& goal = goalOf(index);
        if (!goal.race && !goal.feat && flags[m_courses[index].reached] == 0 &&
            follow(player, index, jump ? player.lastFeet : from, now))
            reach(player, m_courses[index]);
    }
    if (!player.racing)
        return;
    const Goal& race = goalOf(*player.racing);
    const Seconds began = player.runs[*player.racing].began;
    player.away = player.away || now >= began;
    if (!player.away ? !race.atStartLine(player.lastFeet, player.story.activity, 2 * kStartSlack)
                     : !race.goesOnDuring(player.story.activity))
        finishRace(player, {});
    else if (player.away && follow(player, *player.racing, from, now))
        finishRace(player, now - began);
}

bool CourseSystem::follow(Contestant& player, std::size_t course, Vec3 from, Seconds now)
{
    const Goal& goal = goalOf(course);
    Contestant::Run& run = player.runs[course];
    const bool late = run.next > 0 && goal.limit && now - run.began > *goal.limit + kLimitSlack;
    if (late || !goal.goesOnDuring(player.story.activity))
        run.next = 0;
    if (late || !suits(goal.activity, player.story.activity))
        return false;
    const auto passes = [&](std::size_t point) {
        return distanceToWay(goal.points[point], from, player.lastFeet) <=
               goal.radius + kPointSlack;
    };
    // The player's own journal may have given up, and begun again.
    if (!goal.race && run.next <= 1 && passes(0))
        run = {1, now};
    while (run.next > 0 && run.next < goal.points.size() && passes(run.next))
        ++run.next;
    return run.next == goal.points.size();
}

void CourseSystem::achieve(Contestant& player, Feat feat)
{
    for (std::size_t index = 0; index < m_courses.size(); ++index) {
        if (goalOf(index).feat == feat)
            reach(player, m_courses[index]);
    }
}

void CourseSystem::reach(Contestant& player, const Course& course)
{
    if (m_story.flagsOf(&player.story)[course.reached] != 0)
        return;
    m_story.record(course.reached, 1, player.story);
    m_story.apply(course.reward, &player.story);
}

bool CourseSystem::startRace(Contestant& player, std::size_t goal, Seconds now)
{
    const auto course = std::ranges::find(m_courses, goal, &Course::goal);
    const auto ready = [&](const Contestant* other) {
        return !other->racing && !other->story.fighter.passenger &&
               m_world->goals[goal].atStartLine(feetOf(*other), other->story.activity, kStartSlack);
    };
    if (course == m_courses.end() || !ready(&player))
        return false;
    const std::size_t index = course - m_courses.begin();
    const std::size_t entrants =
        std::min<std::size_t>(std::ranges::count_if(m_players, ready), kMostEntrants);
    const auto enter = [&, heat = ++m_heats](Contestant& entrant) {
        entrant.heat = heat;
        entrant.racing = index;
        entrant.away = false;
        entrant.ahead = 0;
        entrant.runs[index] = {1, now + kCountdown};
        entrant.story.fighter.outbox->add(
            message::RaceCalled{static_cast<std::uint8_t>(goal),
                                static_cast<std::uint16_t>(FloatMs(kCountdown).count()),
                                static_cast<std::uint8_t>(entrants)});
    };
    enter(player);
    for (Contestant* other : m_players | std::views::filter(ready) | std::views::take(entrants - 1))
        enter(*other);
    return true;
}

void CourseSystem::advance(Contestant& player, Seconds now)
{
    if (player.racing && now - player.runs[*player.racing].began > *goalOf(*player.racing).limit)
        finishRace(player, {});
}

void CourseSystem::finishRace(Contestant& player, std::optional<Seconds> time)
{
    const Course& course = m_courses[*std::exchange(player.racing, {})];
    message::RaceResult result{static_cast<std::uint8_t>(course.goal), player.story.fighter.id};
    if (time) {
        const auto tenths =
            std::max(static_cast<FlagValue>(std::lround(*time / Course::kTimeUnit)), 1);
        const auto betters = [&](FlagId flag) {
            const FlagValue was = m_story.flagsOf(&player.story)[flag];
            if (was != 0 && was <= tenths)
                return false;
            m_story.record(flag, tenths, player.story);
            return true;
        };
        result.rank = player.ahead + 1;
        result.tenths = tenths;
        result.ownBest = betters(course.best);
        result.record = betters(course.record);
        reach(player, course);
    }
    for (Contestant* other : m_players) {
        if (other->heat != player.heat)
            continue;
        other->ahead += time.has_value();
        other->story.fighter.outbox->add(result);
    }
}

} // namespace sf
