#include "combat/Monster.h"
#include "combat/Reach.h"

namespace sf {
namespace {

constexpr float kStroll = 5;
constexpr float kStrollingShare = 0.35F;
constexpr float kLongestWayHome = 14;
constexpr float kWaypointLasts = 0.8F;
constexpr float kLongestStep = 0.8F;

/// A knock-back of this many metres breaks off an assault.
constexpr float kStaggeringPush = 1;
constexpr float kStaggerSeconds = 0.6F;

/// The lowest and highest y of the line down the middle of its capsule.
std::pair<float, float> spineOf(const MonsterState& monster, const BreedRules& rules)
{
    const float end = std::min(rules.radius, rules.height / 2);
    const float low = monster.feet.y + end;
    return {low, low + (rules.height - 2 * end)};
}

} // namespace

std::optional<Telegraph> MonsterState::telegraph(const Content& content) const
{
    return aim.transform(
        [&](Vec2 origin) { return Telegraph{&content[breed].assaults[assault], origin, heading}; });
}

float MonsterState::distanceTo(const Content& content, Vec3 point) const
{
    const auto [low, high] = spineOf(*this, content[breed]);
    return glm::distance(point, lifted(flat(feet), std::clamp(point.y, low, high))) -
           content[breed].radius;
}

std::optional<float> MonsterState::metBy(const Content& content, Vec3 from, Vec3 direction) const
{
    // The point of the spine nearest to the ray, and then the point of the ray nearest to that.
    const auto [low, high] = spineOf(*this, content[breed]);
    const Vec2 level = flat(direction);
    const float passing =
        glm::dot(flat(feet - from), level) / std::max(glm::dot(level, level), 1e-6F);
    const Vec3 onSpine = lifted(flat(feet), std::clamp(from.y + direction.y * passing, low, high));
    const float along = std::max(glm::dot(onSpine - from, direction), 0.0F);
    return distanceTo(content, from + direction * along) <= 0 ? std::optional(along) : std::nullopt;
}

Monster::Monster(const World& world, const Wilds& wilds, const Den& den, NavGrid& ways, Seed seed)
    : m_world(&world),
      m_den(&den),
      m_ways(&ways),
      m_walker{rules().radius, wilds.floor, &wilds},
      m_random(seed)
{
    revive();
}

void Monster::become(Mood mood, float seconds)
{
    m_state.mood = mood;
    m_state.offBalance = false;
    m_left = seconds;
    if (mood != Mood::WindingUp && mood != Mood::Recovering)
        m_state.aim.reset();
}

void Monster::revive()
{
    const auto health = static_cast<std::uint16_t>(rules().health * m_den->toughness);
    m_state = {.breed = m_den->breed,
               .feet = m_den->home,
               .heading = m_random.between(-kPi, kPi),
               .health = health,
               .mostHealth = health};
    become(Mood::Resting, m_random.between(1, 8));
}

bool Monster::think(float seconds, std::optional<Vec3> target)
{
    m_left -= seconds;
    m_waypointLeft -= seconds;
    const bool due = m_left < 0.001F;
    if (m_state.mood == Mood::Dead) {
        if (due)
            revive();
    } else if (m_state.mood == Mood::WindingUp) {
        if (due)
            strike();
        return due;
    } else if (m_state.mood == Mood::Recovering) {
        if (!due)
            return false;
        m_state.assault = (m_state.assault + 1) % rules().assaults.size();
        become(Mood::Chasing);
    } else if (target) {
        chase(seconds, *target);
    } else {
        idle(seconds);
    }
    return false;
}

void Monster::idle(float seconds)
{
    const float stride = rules().speed * seconds;
    // One that is struck from where it cannot follow heals at home.
    const bool hurt = m_state.health < m_state.mostHealth && m_state.mood != Mood::GoingHome;
    if (m_state.mood == Mood::Chasing || hurt) {
        become(Mood::GoingHome, kLongestWayHome);
    } else if (m_state.mood == Mood::GoingHome) {
        if (!findWayTo(m_den->home, stride) && m_left > 0)
            return;
        const float heading = m_state.heading;
        revive();
        m_state.heading = heading;
    } else if (m_state.mood == Mood::Wandering) {
        if (walkTo(m_goal, stride * kStrollingShare) || m_left <= 0)
            become(Mood::Resting, m_random.between(3, 10));
    } else if (m_left <= 0) {
        m_goal = m_random.within(Rect::around(flat(m_den->home), kStroll));
        become(Mood::Wandering, 6);
    }
}

void Monster::chase(float seconds, Vec3 target)
{
    const Vec2 offset = flat(target) - flat(m_state.feet);
    const float gap = glm::length(offset) - assault().from;
    if (gap > 0 || !unobstructed(*m_world, m_state.feet, target)) {
        become(Mood::Chasing);
        findWayTo(target, std::min(rules().speed * seconds, gap > 0 ? gap + 0.2F : kInfinity));
        return;
    }
    m_state.heading = headingOf(offset);
    m_state.aim = assault().pattern == Assault::Pattern::Hurl ? flat(target) : flat(m_state.feet);
    become(Mood::WindingUp, assault().windUp);
}

void Monster::strike()
{
    become(Mood::Recovering, assault().recovery);
    if (assault().pattern == Assault::Pattern::Charge)
        shove(directionOf(m_state.heading) * (assault().reach - rules().radius));
}

void Monster::overreach()
{
    constexpr float kExtraRecovery = 1.4F;
    if (rules().guard == 0)
        return;
    m_state.offBalance = true;
    m_left += kExtraRecovery;
}

void Monster::carryOver(const Monster& before)
{
    const MonsterState& was = before.m_state;
    if (wilds().contains(flat(was.feet)))
        m_state.feet = wilds().surfaceAt(*m_world, flat(was.feet));
    m_state.heading = was.heading;
    if (was.health < was.mostHealth)
        m_state.health = std::min(was.health, m_state.mostHealth);
    if (!before.alive())
        become(Mood::Dead, before.m_left);
}

void Monster::suffer(int damage, Vec2 push)
{
    m_state.health -= std::min<int>(damage, m_state.health);
    if (!rules().boss)
        shove(push);
    if (m_state.health == 0) {
        become(Mood::Dead, rules().respawn);
    } else if (!rules().boss && glm::length(push) >= kStaggeringPush) {
        m_state.aim.reset();
        become(Mood::Recovering, kStaggerSeconds);
    } else if (m_state.mood == Mood::WindingUp && assault().pattern != Assault::Pattern::Hurl) {
        m_state.aim = flat(m_state.feet);
    }
}

void Monster::shove(Vec2 by)
{
    const int steps = static_cast<int>(std::ceil(glm::length(by) / kLongestStep));
    for (int step = 0; step < steps; ++step) {
        if (!stepBy(by / static_cast<float>(steps)))
            return;
    }
}

/// Returns whether it has arrived.
bool Monster::findWayTo(Vec3 goal, float distance)
{
    const Vec2 here = flat(m_state.feet);
    if (m_ways->open(here, flat(goal), m_walker))
        return walkTo(flat(goal), distance);
    if (m_waypointLeft <= 0) {
        m_waypoint = m_ways->nextTowards(m_state.feet, goal, m_walker);
        m_waypointLeft = kWaypointLasts;
    }
    // One that has come as near as it can waits before it searches again.
    if (glm::distance(here, m_waypoint) > 0.01F && walkTo(m_waypoint, distance))
        m_waypointLeft = 0;
    return glm::distance(here, flat(goal)) < 1 && unobstructed(*m_world, m_state.feet, goal);
}

/// Returns whether it has arrived. It veers round what is in the way.
bool Monster::walkTo(Vec2 goal, float distance)
{
    const Vec2 offset = goal - flat(m_state.feet);
    const float length = std::min(glm::length(offset), distance);
    if (length < 0.01F)
        return true;
    for (const float veer : {0.0F, 0.8F, -0.8F, 1.6F, -1.6F}) {
        const float heading = headingOf(offset) + veer;
        if (stepBy(directionOf(heading) * length)) {
            m_state.heading = heading;
            return length < distance;
        }
    }
    return false;
}

bool Monster::stepBy(Vec2 step)
{
    const Vec2 to = flat(m_state.feet) + step;
    if (!m_ways->open(flat(m_state.feet), to, m_walker))
        return false;
    m_state.feet = m_ways->feetAt(to, m_walker);
    return true;
}

} // namespace sf
