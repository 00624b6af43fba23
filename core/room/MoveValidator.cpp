#include "room/MoveValidator.h"

#include "game/Avatar.h"
#include "physics/Car.h"
#include "physics/Footing.h"

namespace sf {
namespace {

constexpr float kHighest = 16384;

/// A plane needs room beyond the edge of the world to turn in.
constexpr float kFarthestOutside = 400;

constexpr float kFastestOnFoot = 12;
constexpr float kSpeedMargin = 1.13F;
constexpr float kFastestVertically = 60;

/// Time that a player does not use is kept for this long, and after a silence for as long as that.
constexpr Seconds kUsualCredit{1.5};
constexpr Seconds kLongestCredit{8};
constexpr Seconds kFirstCredit{0.25};

/// From the middle of a vehicle to someone who gets in or out.
constexpr float kBoardingSlack = 3.5F;
constexpr float kSeatSlack = 2.5F;

/// A client moves at least this long between two reports.
constexpr float kShortestMove = 0.05F;

/// Someone this near a surface may have touched it since their last move.
constexpr float kHighestHop = 1.3F;

/// How someone leaves the ground, and comes back to it.
struct Ballistics {
    float rise;
    float gravity;
    float stride; ///< The ground is looked at this often along a move,
    float width;  ///< and this far round the way.

    static Ballistics of(const VehicleRules* car)
    {
        const float gravity = car ? std::max(car->car.gravity, 0.1F) : CharacterSettings().gravity;
        const float launch = car ? Car::kFastestLaunch : Gait().jumpSpeed;
        const float rise = launch * launch / (2 * gravity);
        return car ? Ballistics{rise + 2.5F, gravity, 2.5F, 1 + glm::length(car->car.wheel)}
                   : Ballistics{rise + 0.6F, gravity, 0.9F, 0.6F};
    }

    /// Above the surface that was left. The fall begins late and ends slow, to be generous.
    float highestAfter(float seconds) const
    {
        constexpr float kSlowestFall = 40;
        const float falling = std::max(seconds - std::sqrt(2 * rise / gravity), 0.0F);
        return rise - std::min(gravity * falling / 2, kSlowestFall) * falling;
    }
};

} // namespace

/// One move. Each vehicle is null on foot.
struct MoveValidator::Step {
    Step(const Surroundings& itsSurroundings, const Posture& start, const Posture& end)
        : around(itsSurroundings), from(start), to(end)
    {
    }

    const Surroundings& around;
    const Posture& from;
    const Posture& to;
    const World& world = around.world;
    const VehicleRules* before = rulesOf(from);
    const VehicleRules* after = rulesOf(to);
    float length = glm::distance(flat(from.feet), flat(to.feet));

    const VehicleRules* rulesOf(const Posture& posture) const
    {
        const std::optional<VehicleKind> kind = posture.vehicle(*world.content);
        return kind ? &(*world.content)[*kind] : nullptr;
    }

    bool bySeat() const
    {
        return !before && !after &&
               (from.stance == Stance::Sitting || to.stance == Stance::Sitting) &&
               world.seatGrid.anyIn(Rect::around(flat(to.feet), kSeatSlack),
                                    [](std::size_t) { return true; });
    }

    /// The least time that it can have taken.
    Seconds needed() const
    {
        float fastest = kFastestOnFoot;
        for (const VehicleRules* rules : {before, after})
            fastest = std::max(fastest, rules ? kSpeedMargin * rules->fastest() : 0);
        // A platform adds its speed to that of whoever runs on it.
        if (length > fastest * kRoomTick.count() && nearMovingLimb(world, to.feet))
            fastest += kFastestOnFoot;
        return Seconds(
            std::max(length / fastest, std::abs(to.feet.y - from.feet.y) / kFastestVertically));
    }
};

void MoveValidator::heard(Seconds now)
{
    const Seconds silence = now - std::exchange(m_heardAt, now);
    if (now > m_backlogUntil)
        m_credit = std::min(m_credit, kUsualCredit);
    // A client pings once a second, so a longer silence is the network's.
    if (silence > Seconds(1.25))
        m_backlogUntil = now + kLongestCredit;
    m_credit = std::min(m_credit + silence, now > m_backlogUntil ? kUsualCredit : kLongestCredit);
}

void MoveValidator::placed(const Content& content, const Posture& posture, Seconds headStart)
{
    m_credit = std::min(m_credit, kFirstCredit) + headStart;
    m_backlogUntil = m_heardAt + (headStart > Seconds::zero() ? kLongestCredit : Seconds::zero());
    // A plane that hangs in the air is undone until it flies on, or its pilot is dropped.
    m_flight = {posture, posture.feet.y, posture.feet.y, 0,
                posture.stance == Stance::Flying ? m_flight.slowMoves : 0};
    m_ground = {};
    // As on the client, planes go back to where they are parked.
    for (const VehicleKind kind : content.allVehicles()) {
        if (content[kind].flies)
            m_left[std::to_underlying(kind)].reset();
    }
    if (const std::optional<VehicleKind> kind = posture.vehicle(content))
        m_left[std::to_underlying(*kind)] = posture.feet;
}

bool MoveValidator::maySummon(const World& world, VehicleKind kind)
{
    return !(*world.content)[kind].flies &&
           (kind == VehicleKind::Car || world.parking[std::to_underlying(kind)]);
}

bool MoveValidator::withinBounds(const World& world, Vec3 feet)
{
    return world.bounds().distanceTo(flat(feet)) <= kFarthestOutside &&
           std::abs(feet.y) <= kHighest;
}

bool MoveValidator::passes(const Surroundings& around, const Posture& from, const Posture& to)
{
    constexpr float kDeepestInTheGround = 0.7F;
    const Step step(around, from, to);
    const World& world = around.world;
    // Only a plane leaves the world, though someone may get out of one at its very edge.
    const bool flies = step.after && step.after->flies;
    const float outside = world.bounds().distanceTo(flat(to.feet));
    if (!withinBounds(world, to.feet) ||
        (!flies && outside > std::max(world.bounds().distanceTo(flat(from.feet)), kBoardingSlack) +
                                 (step.before != step.after ? kBoardingSlack : 0)))
        return false;
    const Seconds needed = step.needed();
    Flight flight = m_flight;
    if (needed > m_credit || to.feet.y < floorUnder(world, to.feet) - kDeepestInTheGround ||
        (step.before != step.after && !mayChangeVehicle(step, flight)) ||
        !(flies ? fliesOn(step, flight) : obeysGravity(step, flight)))
        return false;
    const Way way = wayOf(step);
    if (way == Way::None)
        return false;
    // What lies along the straight line may then be behind a wall.
    if (way == Way::Bent && flat(flight.foothold.feet) != flat(to.feet))
        flight.foothold = m_flight.foothold;
    m_credit -= needed;
    m_flight = flight;
    if (const std::optional<VehicleKind> kind = to.vehicle(*world.content))
        m_left[std::to_underlying(*kind)] = to.feet;
    else if (const std::optional<VehicleKind> last = from.vehicle(*world.content))
        m_left[std::to_underlying(*last)] = from.feet;
    return true;
}

/// A vehicle is left on the ground. It is boarded where it is parked or was left, and a car also
/// wherever it can be summoned.
bool MoveValidator::mayChangeVehicle(const Step& step, Flight& flight)
{
    // Between two moves, a player can run to a vehicle, board it and set off.
    constexpr float kRunUp = 8;
    const World& world = step.world;
    if (step.before && step.before->flies && !findSurface(step, step.from.feet, flight))
        return false;
    if (!step.after)
        return true;
    const std::size_t kind = std::to_underlying(*step.to.vehicle(*world.content));
    const float reach =
        step.after->halfLength + step.after->outlineRadius + kBoardingSlack + kRunUp;
    const auto near = [&](std::optional<Vec3> vehicle) {
        return vehicle && glm::distance(*vehicle, step.to.feet) < reach;
    };
    const auto parking =
        world.parking[kind].transform([&](const Place& place) { return world.positionOf(place); });
    return near(m_left[kind]) || near(parking) ||
           (maySummon(world, static_cast<VehicleKind>(kind)) &&
            !world.interiorAt(step.to.feet + kUp));
}

float MoveValidator::floorUnder(const World& world, Vec3 point)
{
    const std::optional<float> floor = world.hollows.floorAt(point);
    return floor ? *floor : m_ground.heightAt(world.terrain, flat(point));
}

/// Notes what someone at `point` may have just stood on, and returns whether there is any.
bool MoveValidator::findSurface(const Step& step, Vec3 point, Flight& flight)
{
    constexpr float kTallestHeap = 8;
    const float stepHeight = CharacterSettings().stepHeight;
    const World& world = step.world;
    float firm = floorUnder(world, point);
    float loose = -kInfinity;
    if (!step.after && point.y > firm + stepHeight)
        firm = std::max(firm, world.waterAt(point) - CharacterSettings().deepestWade);
    if (point.y > firm + stepHeight) {
        // A long move cuts under the lip of a ramp.
        const bool driving = step.after && !step.after->flies;
        const float width = Ballistics::of(driving ? step.after : nullptr).width;
        const Box box{point - Vec3(width, kHighestHop, width),
                      point + Vec3(width, driving ? kHighestHop : stepHeight, width)};
        firm = std::max(firm, highestFootingIn(world, box));
        loose = std::min(step.around.bodies.highestIn(box), flight.firm + kTallestHeap);
    }
    if (point.y > std::max(firm, loose) + kHighestHop)
        return false;
    flight.firm = point.y > firm + kHighestHop ? flight.firm : firm;
    flight.surface = std::max(firm, loose);
    flight.seconds = 0;
    flight.slowMoves = 0;
    return true;
}

bool MoveValidator::obeysGravity(const Step& step, Flight& flight)
{
    const Vec3 end = step.to.feet;
    if (step.after && end.y < step.world.waterAt(end) - step.after->car.deepestFord - 2.5F)
        return false;
    // Someone who gets out may have driven all the way.
    const VehicleRules* car = step.before && !step.before->flies ? step.before : step.after;
    const Ballistics rules = Ballistics::of(car);
    const int parts = 1 + static_cast<int>(step.length / rules.stride);
    const float each = std::max(static_cast<float>(step.needed().count()), kShortestMove) / parts;
    for (int part = 1; part <= parts; ++part) {
        const Vec3 point = glm::mix(step.from.feet, end, static_cast<float>(part) / parts);
        flight.seconds += each;
        if (findSurface(step, point, flight)) {
            flight.foothold = step.to;
            flight.foothold.feet = lifted(flat(point), std::max(std::min(point.y, flight.surface),
                                                                floorUnder(step.world, point)));
        } else if (point.y > flight.surface + rules.highestAfter(flight.seconds) &&
                   !step.bySeat()) {
            return false;
        }
    }
    return true;
}

bool MoveValidator::fliesOn(const Step& step, Flight& flight)
{
    // One that has brushed another plane takes a few seconds to get going again.
    constexpr int kMostSlowMoves = 30;
    constexpr float kCeilingSlack = 30;
    constexpr float kStride = 8;
    const PlaneHandling& plane = step.after->plane;
    const Vec3 end = step.to.feet;
    for (int part = 1; part * kStride < step.length; ++part) {
        const Vec3 point = glm::mix(step.from.feet, end, part * kStride / step.length);
        if (point.y < floorUnder(step.world, point) - kStride / 2)
            return false;
    }
    flight.foothold = step.to;
    if (findSurface(step, end, flight))
        return true;
    const float climb = end.y - step.from.feet.y;
    flight.slowMoves = step.length < plane.slowest * kShortestMove / 2 ? flight.slowMoves + 1 : 0;
    return flight.slowMoves <= kMostSlowMoves &&
           climb <= 0.1F + 1.5F * plane.steepestClimb * step.length &&
           (climb <= 0 || end.y <= plane.ceiling + kCeilingSlack);
}

/// The true way between two moves is not straight, so a few that bend are tried too. Each is a way
/// that is open from end to end.
MoveValidator::Way MoveValidator::wayOf(const Step& step)
{
    const auto middleOf = [](const Posture& posture, const VehicleRules* rules) {
        return posture.feet + kUp * (rules ? rules->hullHeight : Walls::kMiddle);
    };
    const Vec3 from = middleOf(step.from, step.before);
    const Vec3 to = middleOf(step.to, step.after);
    Walls::Girth girth = step.bySeat() ? Walls::Girth() : Walls::kWalker;
    for (const VehicleRules* rules : {step.before, step.after}) {
        if (const float most = rules ? rules->hullRadius / 3 : kInfinity; most < girth.upright)
            girth = {std::min(girth.sideways, most), most};
    }
    const auto open = [&](Vec3 start, Vec3 end) {
        return !step.around.walls.between(start, end, girth, &step.around.doors);
    };
    if (open(from, to))
        return Way::Straight;

    const auto bendsAt = [&](Vec3 corner) { return open(from, corner) && open(corner, to); };
    if (bendsAt(lifted(flat(from), to.y)) || bendsAt(lifted(flat(to), from.y)))
        return Way::Bent;
    const Vec3 side = lifted(rightOf(directionOf(headingOf(flat(to - from)))), 0);
    const float highest = step.before || step.after ? 3 : 0.6F;
    for (const float share : {0.1F, 0.25F, 0.5F}) {
        const float far = share * (step.length + 0.8F);
        for (const Vec3 offset : {kUp * std::min(2 * far, highest), side * far, -side * far}) {
            if (bendsAt(glm::mix(from, to, 0.5F) + offset) ||
                (open(from, from + offset) && open(from + offset, to + offset) &&
                 open(to + offset, to)))
                return Way::Bent;
        }
    }
    return Way::None;
}

} // namespace sf
