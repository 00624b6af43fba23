#include "core/Islander.h"

#include "base/Text.h"
#include "pilots/CombatPilot.h"
#include "support/Worlds.h"

namespace sf::test {
namespace {

VehicleInput steeringTowards(const AvatarPose& pose, Vec3 target, float speed)
{
    const float turn = turnBetween(pose.heading, headingOf(flat(target - pose.feet)));
    return {.throttle = std::clamp(speed - glm::length(pose.velocity), -1.0F, 1.0F),
            .steer = std::clamp(-3 * turn, -1.0F, 1.0F),
            .climb = std::clamp((target.y - pose.feet.y - pose.velocity.y / 2) / 4, -1.0F, 1.0F)};
}

} // namespace

Islander::Islander(const RuntimeOptions& options) : solo(island(), options), m_finder(island()) {}

/// Most steps show no frame, which would take many times as long.
void Islander::step()
{
    constexpr int kStepsPerFrame = 60;
    if (solo.runtime.loading() || ++m_steps % kStepsPerFrame == 0)
        solo.frame();
    else
        solo.runtime.simulate(solo.now += kStep);
}

bool Islander::follow(const std::vector<Stride>& way)
{
    return std::ranges::all_of(way, [this](const Stride& stride) {
        stride.take([this](const MoveInput& input) {
            actor.input = input;
            step();
            return atRest(solo.runtime.player().avatar());
        });
        return glm::distance(solo.feet(), stride.end) < 0.3F;
    });
}

bool Islander::walkTo(Vec3 goal, float within)
{
    constexpr int kTries = 30;
    for (int tries = 0; tries < kTries; ++tries) {
        const auto way = m_finder.find(solo.feet(), goal, within);
        if (!way || follow(*way))
            return way.has_value();
        // Someone may be in the way, of whom the search knows nothing.
        if (tries % 2 == 1)
            follow({{directionOf(static_cast<float>(tries)), 30}});
    }
    return false;
}

Vec3 Islander::compass(std::string_view quest) const
{
    const Quest& found = *findNamed(world().story.quests, std::string(quest));
    const Waypoint waypoint = solo.runtime.waypoint();
    return waypoint.quest == &found ? waypoint.point.value() : solo.feet();
}

bool Islander::done(std::string_view quest) const
{
    return actor.flag(std::string(quest) + ".step") == Quest::kDone;
}

bool Islander::talkTo(std::string_view name, std::size_t row)
{
    if (actor.talkTo(name).empty())
        return false;
    listen(row);
    return true;
}

void Islander::listen(std::size_t row)
{
    constexpr int kLongestTalk = 12;
    const StoryClient& story = solo.runtime.story();
    for (int line = 0; line < kLongestTalk && story.conversation(); ++line) {
        solo.commands.reply(story.replies().count > 0 ? row : 0);
        actor.wait(0.3);
    }
}

bool Islander::steerAlong(std::span<const Vec2> points, float speed)
{
    const float lookAhead = speed * 0.65F;
    const auto steer = [&] {
        while (!points.empty() && glm::distance(points.front(), flat(solo.feet())) < lookAhead)
            points = points.subspan(1);
        if (!points.empty())
            actor.input.vehicle = steeringTowards(solo.runtime.player().pose().avatar,
                                                  lifted(points.front(), 0), speed);
        return points.empty();
    };
    return actor.until(steer, Path({points.begin(), points.end()}).length() / speed + 60);
}

bool Islander::drive(const std::vector<Vec2>& points)
{
    constexpr float kSpeed = 11;
    if (!walkTo(world().onGround(points.front()), 3))
        return false;
    // The car comes facing as the player does.
    actor.walkTo(points[3], 2);
    const PlayerPose& pose = solo.runtime.player().pose();
    actor.perform(Action::Summon);
    actor.perform(Action::Use);
    const bool arrived = pose.aboard && steerAlong(std::span(points).subspan(3), kSpeed);
    actor.input = {.vehicle = {.handbrake = true}};
    actor.wait(3);
    actor.input = {};
    actor.perform(Action::Use);
    return arrived && !pose.aboard;
}

bool Islander::driveTowards(Vec3 goal)
{
    const std::vector<Vec2>& ring = findNamed(world().routes, "tour")->path.points();
    const auto nearest = [&](Vec3 point) {
        return std::ranges::min_element(ring, {},
                                        [&](Vec2 on) { return glm::distance(on, flat(point)); });
    };
    const auto from = nearest(solo.feet());
    const auto to = nearest(goal);
    std::vector points(std::min(from, to), std::max(from, to) + 1);
    if (to < from)
        std::ranges::reverse(points);
    return drive(points);
}

bool Islander::fly(std::string_view quest, const std::function<bool()>& done)
{
    const Place& stand = world().parking[std::to_underlying(VehicleKind::Plane)].value();
    if (!actor.walkTo(stand.at - rightOf(directionOf(stand.heading)) * 2.0F))
        return false;
    actor.perform(Action::Use);
    const bool flown = actor.until(
        [&] {
            actor.input.vehicle =
                steeringTowards(solo.runtime.player().pose().avatar, compass(quest), kInfinity);
            return done();
        },
        120);
    actor.input = {};
    return flown;
}

bool Islander::fight(std::string_view breed, const std::function<bool()>& done)
{
    CombatPilot pilot(solo.commands, numberNamed<Breed>(world().content->breeds, breed));
    solo.commands.setPilot(&pilot);
    const bool won = actor.until(done, 600);
    // It gathers what was dropped.
    actor.wait(4);
    solo.commands.setPilot(&actor);
    actor.wait(2);
    return won;
}

Vec3 Islander::whereIs(std::string_view body) const
{
    return actor.bodies()[findNamed(world().pieces, std::string(body))->body.value()].pose.position;
}

bool Islander::pickUp(std::string_view body)
{
    actor.approach([&] { return flat(whereIs(body)); }, 1.15F);
    actor.perform(Action::Use);
    return actor.bodies().carried().has_value();
}

bool Islander::putDownAt(Vec2 point)
{
    constexpr float kHeldAhead = 0.85F;
    const bool arrived = actor.approach([=] { return point; }, kHeldAhead + 0.1F);
    actor.perform(Action::Use, 1);
    return arrived && !actor.bodies().carried();
}

} // namespace sf::test
