#include "entities/Villagers.h"

namespace sf {
namespace {

constexpr float kPace = 1.15F;
constexpr float kPauseSeconds = 4;
constexpr float kPersonalSpace = 1.1F;
constexpr float kNoticeWithin = 5;
constexpr float kWaveBackWithin = 12;

struct Stroll {
    double distance;
    float speed;
};

/// Walks for most of each period, and slows to a stand for the rest.
Stroll strollAt(double seconds, float period)
{
    constexpr float kEase = 0.7F;
    const float walking = period - kPauseSeconds;
    const double rounds = std::floor(seconds / period);
    const float into = std::min(static_cast<float>(seconds - rounds * period), walking);
    const float starting = std::min(into, kEase);
    const float stopping = std::max(into - (walking - kEase), 0.0F);
    const float gone = into - starting + (starting * starting - stopping * stopping) / (2 * kEase);
    return {kPace * (rounds * (walking - kEase) + gone), kPace * (starting - stopping) / kEase};
}

Vec2 pointOnLoop(const Path& loop, double distance)
{
    const double length = loop.length();
    return loop.pointAt(static_cast<float>(distance - std::floor(distance / length) * length));
}

void noticePlayer(AvatarPose& pose, const AvatarPose& player)
{
    const Vec2 toPlayer = flat(player.feet - pose.feet);
    const float distance = glm::distance(player.feet, pose.feet);
    if (distance > kWaveBackWithin || toPlayer == Vec2(0))
        return;
    pose.waving = player.waving * ramp(kWaveBackWithin, kWaveBackWithin - 2, distance);
    const float turn = turnBetween(pose.heading, headingOf(toPlayer));
    const float interest = std::max(ramp(kNoticeWithin, kNoticeWithin - 2, distance), pose.waving);
    pose.gaze = std::clamp(turn, -1.1F, 1.1F) * interest * ramp(2.6F, 1.8F, std::abs(turn));

    const Vec2 right = rightOf(directionOf(pose.heading));
    const float across = glm::dot(toPlayer, right);
    const float wanted = std::max(kPersonalSpace - std::abs(across), 0.0F);
    pose.feet -= lifted(right, 0) * std::copysign(wanted, across) * ramp(2.4F, 1, distance);
}

} // namespace

Villager villagerAt(const World& world, std::size_t crowd, int index, Seconds time,
                    const AvatarPose& player, GroundCursor& ground)
{
    const Crowd& all = world.crowds[crowd];
    Random random(mixed(mixed(world.seed, "villagers"), Cell(crowd, index)));
    Villager villager{.look = Look::drawn(random),
                      .scale = index % 7 == 3 ? 0.72F : random.between(0.92F, 1.04F)};

    // All keep the same mean pace and each way has its own lanes, so nobody walks through another.
    constexpr float kPeriod = 19;
    const float sense = index % 2 == 0 ? 1 : -1;
    const float lag = random.between(0, kPeriod);
    villager.outfit = world.content->drawOutfit(random);
    const Stroll stroll = strollAt(time.count() + lag, kPeriod);
    const double lead = strollAt(kPeriod, kPeriod).distance * lag / kPeriod;
    const double along = all.path.length() * index / all.count + sense * (stroll.distance - lead);
    const Vec2 behind = pointOnLoop(all.path, along - sense * 1.5);
    const Vec2 ahead = pointOnLoop(all.path, along + sense * 1.5);
    const float heading = headingOf(ahead - behind);
    const float lane = index / 2 % 2 == 0 ? 0.4F : 1.15F;
    const Vec2 at = (behind + ahead) / 2.0F + rightOf(directionOf(heading)) * lane;

    const double strides = stroll.distance / (strideLength(kPace) * villager.scale);
    villager.pose = {.feet = lifted(at, ground.heightAt(world.terrain, at)),
                     .velocity = lifted(directionOf(heading) * stroll.speed, 0),
                     .heading = heading,
                     .stride = 2 * kPi * static_cast<float>(strides - std::floor(strides))};
    noticePlayer(villager.pose, player);
    return villager;
}

} // namespace sf
