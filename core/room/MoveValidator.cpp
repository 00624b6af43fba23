#include "room/MoveValidator.h"

namespace sf {
namespace {

constexpr float kHighest = 16384;

/// A plane needs room beyond the edge of the world to turn in.
constexpr float kFarthestOutside = 400;

// Generous bounds on a run, a ride and a fall.
constexpr float kFastestOnFoot = 12;
constexpr float kFastestAboard = 75;
constexpr float kFastestVertically = 60;

// One move may cover the time since the last, up to a second, and a little more.
constexpr Seconds kLongestCredit{1};
constexpr Seconds kSlack{0.4};

/// Seconds of travel. The burst is for moves that the network has held up, and delivers together.
constexpr Rate kTime{1, 8};

float fastestAboard(const Content& content)
{
    constexpr float kMargin = 1.13F;
    return std::max(kFastestAboard, kMargin * content.fastest());
}

} // namespace

bool MoveValidator::passes(const World& world, const Posture& from, const Posture& to, Seconds now)
{
    const Vec3 moved = to.feet - from.feet;
    const bool aboard = isAboard(from.stance) || isAboard(to.stance);
    const float fastest = aboard ? fastestAboard(*world.content) : kFastestOnFoot;
    const Seconds needed(
        std::max(glm::length(flat(moved)) / fastest, std::abs(moved.y) / kFastestVertically));
    if (needed > std::min(now - m_movedAt, kLongestCredit) + kSlack ||
        world.bounds().distanceTo(flat(to.feet)) > kFarthestOutside ||
        std::abs(to.feet.y) > kHighest || !m_time.spend(kTime, now, needed.count()))
        return false;
    m_movedAt = now;
    return true;
}

bool MoveValidator::reachable(const World& world, const message::Travel& travel)
{
    return world.bounds().distanceTo(travel.to) == 0 && std::abs(travel.y.value_or(0)) <= kHighest;
}

} // namespace sf
