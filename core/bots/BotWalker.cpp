#include "bots/BotWalker.h"

#include "world/LineOfSight.h"
#include "world/OpenGround.h"

namespace sf {

Vec2 gatheringPlace(const World& world, Vec2 near)
{
    for (const Crowd& crowd : world.crowds) {
        if (crowd.bounds.distanceTo(near) <= BotWalker::kSquareRadius)
            return crowd.bounds.centre();
    }
    return near;
}

BotWalker::BotWalker(WorldPtr world, std::optional<Vec2> square, Seed seed)
    : m_world(std::move(world)), m_square(square), m_random(seed)
{
    constexpr int kTries = 200;
    const Rect area = square ? Rect::around(*square, kSquareRadius) : m_world->bounds();
    Vec2 start = square.value_or(m_world->places.front().at);
    for (int tries = 0; tries < kTries; ++tries) {
        if (const Vec2 point = m_random.within(area);
            allowed(point) && !barAt(*m_world, m_world->onSurface(point))) {
            start = point;
            break;
        }
    }
    placeAt(m_world->onSurface(start));
}

void BotWalker::placeAt(Vec3 feet)
{
    m_posture.feet = feet;
    m_goal = flat(feet);
}

bool BotWalker::allowed(Vec2 point) const
{
    constexpr float kClearance = 0.5F;
    const World& world = *m_world;
    if (world.bounds().distanceTo(point) > 0 ||
        (m_square && glm::distance(point, *m_square) > kSquareRadius))
        return false;
    bool free = world.terrain.heightAt(point) > world.terrain.waterAt(point);
    world.pieceGrid.forEachIn(Rect::around(point, kClearance), [&](std::size_t index) {
        free = free && world.distanceToFootprint(world.pieces[index], point) > kClearance;
    });
    return free;
}

/// It knows no flags, and so keeps clear of every door.
bool BotWalker::mayStep(Vec3 to)
{
    const Vec3 middle = kUp * Walls::kMiddle;
    return !m_world->hollows.dugIn(Rect::around(flat(to), 1)) &&
           !m_world->fixtureGrid.anyIn(
               Rect::around(flat(to), 0.5F),
               [&](std::size_t index) {
                   const Piece& piece = m_world->pieces[index];
                   return piece.thing &&
                          piece.bounds.distanceTo(to) <
                              std::min(piece.bounds.distanceTo(m_posture.feet), 2.0F);
               }) &&
           !m_walls.between(m_posture.feet + middle, to + middle, Walls::kWalker);
}

void BotWalker::chooseGoal()
{
    constexpr int kTries = 10;
    const Vec3 knee = kUp * 0.45F;
    for (int tries = 1; tries <= kTries; ++tries) {
        // Onwards if it can, and ever further round if it cannot.
        const float heading = m_posture.heading + m_random.between(-0.6F, 0.6F) * tries;
        // In a square that would line its edge, so there it first tries spots anywhere.
        const Vec2 goal =
            m_square && tries <= kTries / 2
                ? m_random.within(Rect::around(*m_square, kSquareRadius))
                : flat(m_posture.feet) + directionOf(heading) * m_random.between(3, 12);
        if (allowed(goal) &&
            clearBetween(*m_world, m_posture.feet + knee, m_world->onSurface(goal) + knee)) {
            m_goal = goal;
            return;
        }
    }
}

void BotWalker::advance(float seconds)
{
    constexpr float kTurnRate = 7;
    const Vec2 here = flat(m_posture.feet);
    const float stride = m_speed * seconds;
    if (glm::distance(here, m_goal) <= stride)
        chooseGoal();
    if (glm::distance(here, m_goal) <= stride) {
        m_posture.heading = std::remainder(m_posture.heading + kTurnRate / 2 * seconds, 2 * kPi);
        return;
    }
    const Vec2 direction = glm::normalize(m_goal - here);
    const Vec2 next = here + direction * stride;
    const float surface =
        std::max(m_ground.heightAt(m_world->terrain, next), m_world->terrain.waterAt(next));
    if (mayStep(lifted(next, surface)))
        m_posture.feet = lifted(next, surface);
    else
        m_goal = here;
    m_posture.heading =
        turnedTowards(m_posture.heading, headingOf(direction), easing(kTurnRate, seconds));
}

} // namespace sf
