#include "pilots/ReplayPilot.h"

namespace sf {
namespace {

/// A path is cut off after this long.
constexpr Seconds kLongestReplay{3600};

/// Faster than this between two frames is a teleport, not a movement.
constexpr float kFastest = 150;

std::optional<VehicleKind> vehicleOf(const Standpoint& standpoint)
{
    if (standpoint.vehicle < 1 || standpoint.vehicle > static_cast<int>(kMostVehicleKinds))
        return std::nullopt;
    return static_cast<VehicleKind>(standpoint.vehicle - 1);
}

Standpoint blend(const Standpoint& from, Standpoint to, float share)
{
    const Vec3 feet = glm::mix(from.feet(), to.feet(), share);
    to.x = feet.x;
    to.y = feet.y;
    to.z = feet.z;
    to.turn = glm::degrees(turnedTowards(glm::radians(from.turn), glm::radians(to.turn), share));
    return to;
}

} // namespace

Place placeOf(const Standpoint& standpoint)
{
    const Vec2 at = flat(standpoint.feet());
    return {{}, at, glm::radians(standpoint.turn), standpoint.y, vehicleOf(standpoint)};
}

Orbit orbitOf(const Standpoint& standpoint)
{
    return {glm::radians(standpoint.turn), glm::radians(standpoint.pitch), standpoint.distance};
}

ReplayPilot::ReplayPilot(Commands commands, const SplitSpan<FrameRecord>& frames)
    : m_commands(commands)
{
    Seconds played{};
    const Standpoint* last = nullptr;
    for (const FrameRecord& frame : frames) {
        if (!frame.judged() || frame.frameMs <= 0)
            continue;
        const Seconds span(frame.frameMs / 1000);
        const Standpoint& next = frame.standpoint;
        const bool moved =
            last && glm::distance(last->feet(), next.feet()) < kFastest * (span + kStep).count();
        played += span;
        while (length() < std::min(played, kLongestReplay)) {
            const auto share = static_cast<float>(1 - (played - length()) / span);
            m_path.push_back(moved ? blend(*last, next, share) : next);
        }
        last = &next;
    }
}

std::optional<Standpoint> ReplayPilot::startOf(const Timeline& timeline)
{
    if (!timeline.header->located() || !timeline.header->has("y"))
        return std::nullopt;
    for (const FrameRecord& frame : timeline.frames) {
        if (frame.judged() && frame.frameMs > 0)
            return frame.standpoint;
    }
    return std::nullopt;
}

const Standpoint& ReplayPilot::ahead(std::size_t steps) const
{
    return m_path[std::min(m_step + steps, m_path.size() - 1)];
}

Vec3 ReplayPilot::velocityAhead(std::size_t steps) const
{
    constexpr std::size_t kSpan = 6;
    const Vec3 velocity = (ahead(steps + kSpan).feet() - ahead(steps).feet()) /
                          static_cast<float>(kSpan * kStep.count());
    return glm::length(velocity) < kFastest ? velocity : Vec3();
}

MoveInput ReplayPilot::steer(LocalPlayer& player)
{
    constexpr float kHourSlack = 1.0F / 60;
    if (finished() || m_runtime.loading() || !catchUp(player))
        return {};
    const Standpoint& now = ahead(0);
    m_commands.setOrbit(orbitOf(now));
    if (m_runtime.clock().running || std::abs(m_runtime.clock().hour - now.hour) > kHourSlack)
        m_commands.setClock({now.hourOfDay(), false});
    const MoveInput input =
        player.pose().aboard ? MoveInput{.vehicle = ride(player)} : walk(player);
    ++m_step;
    return input;
}

/// Whether the player is near enough to the path to go on along it.
bool ReplayPilot::catchUp(const LocalPlayer& player)
{
    constexpr int kPatienceSteps = 60;
    const Standpoint& now = ahead(0);
    const float slack = player.pose().aboard ? 25 : 3;
    if (player.pose().aboard == vehicleOf(now) &&
        glm::distance(player.pose().avatar.feet, now.feet()) < slack) {
        m_waiting = 0;
        return true;
    }
    if (m_waiting == 0) {
        Place place = placeOf(now);
        if (const Vec2 way = flat(velocityAhead(0)); glm::length(way) > 1)
            place.heading = headingOf(way);
        m_commands.travelTo(place);
        ++m_journeys;
        m_waiting = kPatienceSteps;
    } else if (--m_waiting == 0) {
        m_step += kPatienceSteps;
    }
    return false;
}

MoveInput ReplayPilot::walk(const LocalPlayer& player) const
{
    constexpr float kCorrectionRate = 4;
    const Gait gait;
    const Vec3 feet = player.pose().avatar.feet;
    const Vec2 wanted = flat(velocityAhead(0) + (ahead(0).feet() - feet) * kCorrectionRate);
    const float speed = glm::length(wanted);
    const float share = player.activity() == Activity::Swimming ? gait.shareInWater : 1;
    const bool run = speed > gait.walkSpeed * share;
    const float fastest = (run ? gait.runSpeed : gait.walkSpeed) * share;
    // Stairs lift a runner as fast as a jump does, but do not leave them to fall.
    const bool jump =
        velocityAhead(0).y > gait.jumpSpeed * 0.65F && velocityAhead(18).y < gait.jumpSpeed * 0.2F;
    return {speed < 0.2F ? Vec2() : wanted / std::max(speed, fastest), run, jump};
}

VehicleInput ReplayPilot::ride(LocalPlayer& player) const
{
    const AvatarPose& pose = player.pose().avatar;
    const bool car = player.activity() != Activity::Flying;
    const Vec2 facing = directionOf(pose.heading);
    const float speed = glm::dot(flat(pose.velocity), facing);
    const float behind = glm::dot(flat(ahead(0).feet() - pose.feet), facing);
    const float wanted = glm::dot(flat(velocityAhead(0)), facing) + behind;
    const Vec3 aim = ahead(car ? 20 : 60).feet() - pose.feet;
    const Vec2 way = flat(aim) * (speed < 0 ? -1.0F : 1.0F);
    const float turn = glm::length(way) < 1 ? 0 : turnBetween(pose.heading, headingOf(way));
    const bool boost = car &&
                       glm::length(velocityAhead(0)) > player.car().handling().topSpeed * 1.2F &&
                       velocityAhead(6) != Vec3() && wanted > speed + 5;
    if (boost)
        player.car().fillBottles();
    return {.throttle = std::clamp(wanted - speed, -1.0F, 1.0F),
            .steer = std::clamp((speed < 0 ? turn : -turn) * (3 + speed / 6), -1.0F, 1.0F),
            .climb = std::clamp(aim.y / 8, -1.0F, 1.0F),
            .boost = boost};
}

float ReplayPilot::cameraHeading(float share) const
{
    const Standpoint& before = m_path[std::clamp<std::size_t>(m_step, 1, m_path.size()) - 1];
    return turnedTowards(glm::radians(before.turn), glm::radians(ahead(0).turn), share);
}

} // namespace sf
