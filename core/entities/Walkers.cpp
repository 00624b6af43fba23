#include "entities/Walkers.h"

#include "entities/Villagers.h"

namespace sf {

namespace {

constexpr States kActivities =
    bitOf(State::Walking) | bitOf(State::Running) | bitOf(State::Talking);

/// A person stops for a player who comes this near.
constexpr float kStopsWithin = 2;

/// After a stop they walk this much faster, until they are back where the room's time has them.
constexpr float kCatchUp = 0.3F;

/// One who has not been placed for this long was out of sight, and has simply gone on.
constexpr float kLongestGap = 0.5F;

std::optional<Vec3> nearestOf(std::span<const Obstacle> traffic, Vec3 point, float within)
{
    std::optional<Vec3> nearest;
    for (const Obstacle& other : traffic) {
        if (const float distance = glm::distance(other.position, point) - other.halfLength;
            distance < within) {
            within = distance;
            nearest = other.position;
        }
    }
    return nearest;
}

/// Nobody stands in a vehicle: they keep to its side.
Vec3 clearOfVehicles(const Street& street, Vec3 feet)
{
    for (const std::span<const Obstacle> vehicles : {street.traffic, street.parked}) {
        for (const Obstacle& vehicle :
             vehicles | std::views::filter([](const Obstacle& it) { return it.halfLength > 0; })) {
            const Vec2 local = turned(flat(feet - vehicle.position), -vehicle.heading);
            const float wide = vehicle.radius + kPersonRadius;
            const float beyond = std::abs(local.y) - vehicle.halfLength - wide;
            if (std::abs(feet.y - vehicle.position.y) < 2 && std::abs(local.x) < wide)
                feet += lifted(rightOf(directionOf(vehicle.heading)), 0) *
                        (std::copysign(wide, local.x) - local.x) * ramp(2, 0, beyond);
        }
    }
    return feet;
}

void stride(Walker& walker, Vec3 feet, float heading, float seconds, bool talking = false)
{
    constexpr float kTurnRate = 7;
    AvatarPose& pose = walker.pose;
    constexpr float kLongestStride = 10;
    const bool continues =
        walker.placedAt && seconds < kLongestGap && glm::distance(feet, pose.feet) < kLongestStride;
    const Vec3 moved = continues ? feet - pose.feet : Vec3(0);
    pose.heading =
        continues ? turnedTowards(pose.heading, heading, easing(kTurnRate, seconds)) : heading;
    pose.feet = feet;
    if (seconds > 0) {
        pose.velocity = glm::mix(pose.velocity, moved / seconds, easing(12, seconds));
        pose.animate({.talking = talking}, glm::length(flat(moved)), seconds);
    }
}

States placePerson(const World& world, const Entity& entity, Walker& walker, const Street& street,
                   float seconds)
{
    const Round& round = *world.story.things[*world.pieces[entity.source].thing].round;
    const bool talking = street.talkingTo == entity.source;
    const std::optional<Vec3> visitor =
        talking ? street.player.feet
                : nearestOf(street.traffic, walker.pose.feet, walker.placedAt ? kStopsWithin : 0);
    const bool waits = visitor && walker.placedAt && seconds < kLongestGap;
    walker.lag = waits ? walker.lag + seconds : std::max(walker.lag - kCatchUp * seconds, 0.0F);

    Moment moment = street.moment;
    moment.time -= Seconds(walker.lag);
    if (moment.clockRuns)
        moment.hour = glm::mod(
            moment.hour - 24 * walker.lag / static_cast<float>(world.dayLength.count()), 24.0F);
    const Whereabouts where = round.at(moment, world.dayLength);
    const Vec2 at = flat(where.feet);
    const float y = round.onGround ? walker.ground.heightAt(world.terrain, at) : where.feet.y;
    const Vec3 feet = clearOfVehicles(street, lifted(at, y));
    const float usual =
        where.heading.value_or(walker.placedAt ? walker.pose.heading : round.stops.front().heading);
    stride(walker, feet, waits ? headingOf(flat(*visitor - feet)) : usual, seconds, talking);
    if (talking)
        return bitOf(State::Talking);
    return !waits && where.speed > 0 ? bitOf(State::Walking) : 0;
}

/// Each spell of time has its own spot, so every client sends the animal to the same one.
Vec2 grazingSpotOf(const Piece& piece, const WalkerRules& rules, Seconds time)
{
    const double spell = 9 + rules.range / rules.speed;
    Random random(mixed(piece.id, static_cast<std::uint64_t>(std::max(time.count(), 0.0) / spell +
                                                             unitOf(piece.id))));
    return piece.anchor() +
           directionOf(random.between(0, 2 * kPi)) * rules.range * std::sqrt(random.unit());
}

States placeAnimal(const World& world, const Entity& entity, Walker& walker, const Street& street,
                   NavGrid& ways, float seconds)
{
    const Piece& piece = world.pieces[entity.source];
    const WalkerRules& rules = *entity.prefab->walker;
    const Vec3 home = piece.placement.position;
    const Vec3 feet = walker.placedAt ? walker.pose.feet : home;
    const float heading = walker.placedAt ? walker.pose.heading : piece.placement.turn + kPi;
    // One that has taken fright runs on until it is well clear.
    const bool fled = (entity.animator.states() & bitOf(State::Running)) != 0;
    const std::optional<Vec3> threat =
        nearestOf(street.traffic, feet, rules.shy * (fled ? 1.7F : 1));
    const Vec2 spot = grazingSpotOf(piece, rules, street.moment.time);
    const bool content = glm::distance(spot, flat(feet)) < 0.3F ||
                         nearestOf(street.traffic, lifted(spot, feet.y), rules.shy * 1.2F) ||
                         nearestOf(street.traffic, feet, rules.shy * 1.4F);
    if ((!threat && content) || seconds > kLongestGap ||
        glm::distance(feet, street.player.feet) > kAnimalsRoamWithin) {
        stride(walker, feet, heading, seconds);
        return 0;
    }

    const bool aloft = home.y > walker.ground.heightAt(world.terrain, flat(home)) + 0.5F;
    const NavGrid::Walker agent{piece.radius, aloft ? std::optional(home.y) : std::nullopt};
    const float wanted = headingOf(threat ? flat(feet - *threat) : spot - flat(feet));
    const float side = turnBetween(wanted, heading) < 0 ? -1 : 1;
    constexpr std::array kVeers{0.0F, 0.7F, -0.7F, 1.4F, -1.4F, 2.0F, -2.0F};
    for (const float veer : std::span(kVeers).first(threat ? kVeers.size() : 3)) {
        const Vec2 way = directionOf(wanted + side * veer);
        const Vec2 next = flat(feet) + way * (threat ? rules.runSpeed : rules.speed) * seconds;
        if (glm::distance(next + way, flat(home)) > rules.farthest() + 1 ||
            !ways.open(flat(feet), next + way * 0.6F, agent))
            continue;
        stride(walker, clearOfVehicles(street, ways.feetAt(next, agent)), headingOf(way), seconds);
        return bitOf(State::Walking) | (threat ? bitOf(State::Running) : 0);
    }
    stride(walker, feet, heading, seconds);
    return 0;
}

/// It spirals up from its perch while a player is near that, and comes down when they have gone.
States placeBird(const World& world, const Entity& entity, Walker& walker, const Street& street,
                 float seconds)
{
    constexpr float kRiseSeconds = 2.5F;
    constexpr float kLandSeconds = 7;
    const Piece& piece = world.pieces[entity.source];
    const WalkerRules& rules = *entity.prefab->walker;
    const Vec3 home = piece.placement.position;
    if (nearestOf(street.traffic, home, rules.shy * (walker.flight > 0 ? 1.7F : 1)))
        walker.fright = 2 * kRiseSeconds;
    walker.fright -= seconds;
    const bool rising = walker.fright > 0;
    walker.flight =
        approached(walker.flight, rising ? 1 : 0, seconds / (rising ? kRiseSeconds : kLandSeconds));

    Random random(piece.id);
    const float radius = std::max(rules.range, 2.0F) * random.between(0.6F, 1);
    const float height = random.between(6, 11);
    const double turns =
        street.moment.time.count() * rules.runSpeed / (2 * kPi * radius) + random.unit();
    const Vec2 out = directionOf(2 * kPi * static_cast<float>(turns - std::floor(turns))) * radius;
    const Vec3 feet = home + lifted(out * ramp(0, 1, walker.flight),
                                    height * walker.flight * (2 - walker.flight));

    // On its perch it looks this way and that.
    const auto glance =
        static_cast<std::uint64_t>(std::max(street.moment.time.count(), 0.0) / 2.3 + random.unit());
    const Vec2 moved = flat(feet - walker.pose.feet);
    const float heading =
        walker.flight > 0 && moved != Vec2(0)
            ? headingOf(moved)
            : piece.placement.turn + kPi + 2 * unitOf(mixed(piece.id, glance)) - 1;
    stride(walker, feet, heading, seconds);
    walker.pose.airborne = walker.flight;
    return walker.flight > 0 ? bitOf(State::Running) : 0;
}

/// The world's opponent at chess, while they are wanted at the board.
void seat(Entity& entity, Walker& walker, const Seat& seat)
{
    walker.pose = {.feet = seat.position, .heading = seat.heading, .sitting = 1};
    walker.placedAt.reset();
    entity.transform.position = seat.position;
}

void dress(Walker& walker, const Content& content, const Piece& piece, const WalkerRules& rules)
{
    Random random(piece.id);
    walker.look = Look::drawn(random);
    walker.outfit = content.drawOutfit(random);
    for (std::size_t part = 0; rules.figure && part < walker.look.chosen.size(); ++part)
        walker.look.chosen[part] = (*rules.figure)[part].value_or(walker.look.chosen[part]);
    for (const auto& [number, chosen] : std::views::zip(walker.outfit.numbers, rules.outfit))
        number = chosen.value_or(number);
}

} // namespace

void placeWalker(const World& world, Entity& entity, const Street& street, NavGrid* ways)
{
    auto& walker = std::get<Walker>(entity.detail);
    const Seconds now = street.moment.time;
    entity.placed = true;
    if (entity.kind == Entity::Kind::Villager) {
        const Villager villager = villagerAt(world, entity.source, walker.index, street.sceneryTime,
                                             street.player, walker.ground);
        walker.pose = villager.pose;
        walker.pose.feet = clearOfVehicles(street, villager.pose.feet);
        walker.look = villager.look;
        walker.outfit = villager.outfit;
        entity.transform = Transform::of({walker.pose.feet, walker.pose.heading, villager.scale});
        return;
    }
    const Piece& piece = world.pieces[entity.source];
    const WalkerRules& rules = *entity.prefab->walker;
    if (!walker.placedAt)
        dress(walker, *world.content, piece, rules);
    if (street.chessSeat && world.story.chess.opponent == entity.source)
        return seat(entity, walker, *street.chessSeat);
    // The hour can be set while time stands still, and people keep to it.
    if (walker.placedAt == now && entity.kind != Entity::Kind::Person)
        return;
    walker.pose.sitting = 0;
    const auto seconds =
        static_cast<float>(std::max((now - walker.placedAt.value_or(now)).count(), 0.0));
    const States activity =
        entity.kind == Entity::Kind::Person ? placePerson(world, entity, walker, street, seconds)
        : rules.flies ? placeBird(world, entity, walker, street, seconds)
                      : placeAnimal(world, entity, walker, street, *ways, seconds);
    const States states = (entity.animator.states() & ~kActivities) | activity;

    if (!walker.placedAt && entity.armature())
        entity.animator = {*entity.armature(), states, piece.id};
    entity.enter(states, now);
    walker.placedAt = now;
    // A prefab's front faces +z, and a heading counts from -z.
    entity.transform =
        Transform::of({walker.pose.feet, walker.pose.heading + kPi, piece.placement.scale});
}

} // namespace sf
