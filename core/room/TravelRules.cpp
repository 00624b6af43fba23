#include "room/TravelRules.h"

#include "physics/Footing.h"

#include <queue>
#include <unordered_set>

namespace sf {

Vec3 TravelRules::settled(Vec3 feet)
{
    constexpr float kElbowRoom = 0.5F;
    const Box body{feet - Vec3(kElbowRoom, 0, kElbowRoom), feet + Vec3(kElbowRoom, 2, kElbowRoom)};
    // Gathering what is solid costs as much as a hundred moves, and most arrive in the open.
    const bool clear =
        !m_world->pieceGrid.anyIn(body.footprint(), [](std::size_t) { return true; }) &&
        !m_world->hollows.dugIn(body.footprint()) &&
        highestFootingIn(*m_world, {body.min, body.max + kUp * 50.0F}) < feet.y;
    if (clear)
        return feet;
    if (!m_walker)
        m_walker.emplace(m_world);
    m_walker->placeAt(feet);
    return m_walker->feet();
}

bool TravelRules::named(const message::Travel& travel) const
{
    const Vec3 feet = m_world->positionOf({.at = travel.to, .y = travel.y});
    const auto isHere = [&](const Place& place) {
        return glm::distance(place.at, travel.to) < 0.1F &&
               std::abs(m_world->positionOf(place).y - feet.y) < 0.5F;
    };
    const auto* parking = travel.by ? &m_world->parking[std::to_underlying(*travel.by)] : nullptr;
    return std::ranges::any_of(m_world->places, isHere) ||
           std::ranges::any_of(m_world->wilds, isHere, &Wilds::gate) ||
           (parking && *parking && isHere(**parking));
}

bool TravelRules::mayBring(const message::Travel& travel) const
{
    if (!travel.by || MoveValidator::maySummon(*m_world, *travel.by))
        return true;
    const auto isHere = [&](const Place& place) {
        return glm::distance(place.at, travel.to) < 0.1F;
    };
    const std::optional<Place>& parking = m_world->parking[std::to_underlying(*travel.by)];
    return (parking && isHere(*parking)) ||
           std::ranges::any_of(m_world->places, [&](const Place& place) {
               return place.by == travel.by && isHere(place);
           });
}

std::optional<Barred> TravelRules::judge(const Surroundings& around, Vec3 feet, Budget budget) const
{
    constexpr Vec3 kUnderfoot{0.4F, 0.5F, 0.4F};
    if (const std::optional<Barred> bar = barAt(*m_world, feet))
        return bar;
    const float surface = std::max(m_world->floorUnder(feet), m_world->waterAt(feet));
    if (feet.y > surface + kUnderfoot.y &&
        highestFootingIn(*m_world, {feet - kUnderfoot, feet + kUnderfoot}) == -kInfinity)
        return Barred::Air;
    return hasWayOut(around, feet, budget) ? std::nullopt : std::optional(Barred::ClosedRoom);
}

/// Floods outwards at the height of a head, the farthest first. In the open that is a straight
/// walk.
bool TravelRules::hasWayOut(const Surroundings& around, Vec3 feet, Budget budget) const
{
    constexpr int kFarEnough = 48;
    constexpr std::size_t kLargestRoom = 2500;
    constexpr float kHead = 1.5F;
    GroundCursor ground;
    const bool onGround = std::abs(feet.y - m_world->onSurface(flat(feet)).y) < kHead;
    const auto headAt = [&](Cell cell) {
        const Vec2 point = flat(feet) + Vec2(cell);
        const float floor = onGround ? std::max(ground.heightAt(m_world->terrain, point),
                                                m_world->terrain.waterAt(point))
                                     : feet.y;
        return lifted(point, floor + kHead);
    };
    std::priority_queue<std::array<int, 3>> frontier;
    std::unordered_set<std::uint64_t> reached{packed(Cell(0))};
    for (frontier.push({}); !frontier.empty() && budget.spend(1);) {
        const auto [squared, x, z] = frontier.top();
        frontier.pop();
        if (squared > kFarEnough * kFarEnough || reached.size() > kLargestRoom)
            return true;
        const Vec3 head = headAt({x, z});
        for (const Cell next : {Cell(x + 1, z), {x - 1, z}, {x, z + 1}, {x, z - 1}}) {
            if (reached.contains(packed(next)) ||
                around.walls.between(head, headAt(next), Walls::kWalker, &around.doors))
                continue;
            reached.insert(packed(next));
            frontier.push({next.x * next.x + next.y * next.y, next.x, next.y});
        }
    }
    return false;
}

std::optional<Vec3> TravelRules::openGroundNear(const Surroundings& around, Vec3 feet,
                                                Budget budget)
{
    constexpr int kBearings = 8;
    for (const Wilds& wilds : m_world->wilds) {
        if (wilds.holds(feet))
            return m_world->positionOf(wilds.gate);
    }
    for (const float distance : {0.0F, 6.0F, 14.0F, 28.0F, 56.0F, 90.0F}) {
        for (int bearing = 0; bearing < (distance > 0 ? kBearings : 1); ++bearing) {
            const Vec3 spot = m_world->onSurface(m_world->bounds().nearestTo(
                flat(feet) + directionOf(2 * kPi * bearing / kBearings) * distance));
            if (!barAt(*m_world, spot) && roomToStand(*m_world, flat(spot), 1) &&
                !judge(around, spot, budget))
                return spot;
        }
    }
    return std::nullopt;
}

std::string TravelRules::explain(Barred why)
{
    switch (why) {
    case Barred::Outside:
        return "That is outside the world.";
    case Barred::Air:
        return "Only the host can travel into the air.";
    case Barred::ClosedRoom:
        return "That is indoors or walled in. Travel to open ground, and walk in.";
    case Barred::Wilds:
        return "Monsters live there. Travel to the gate, and walk in.";
    case Barred::Reward:
        return "There is something to be won there. Travel near it, and walk the rest.";
    case Barred::Vehicle:
        return "That vehicle has to be fetched from where it is parked.";
    }
    std::unreachable();
}

} // namespace sf
