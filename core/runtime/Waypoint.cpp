#include "runtime/Waypoint.h"

namespace sf {

namespace {

/// One ring may have been passed on the way to something else.
bool onACourse(const Journal& journal)
{
    if (!journal.tracked())
        return false;
    const Journal::Entry& entry = journal.entries()[*journal.tracked()];
    return entry.racing || entry.next > 1;
}

void markPiece(std::size_t index, const Simulation& game, Waypoint& waypoint)
{
    constexpr float kInHand = 2.5F;
    const Piece& piece = game.world()->pieces[index];
    const Entity* entity = game.entities().entityOf(index);
    const Vec3 position =
        entity && entity->placed ? entity->transform.position : piece.placement.position;
    if (piece.body && waypoint.point &&
        glm::distance(position, game.player.pose().avatar.feet) < kInHand)
        return;
    waypoint.point = position;
    waypoint.height = game.world()->prefabs[piece.prefab].bounds.max.y * piece.placement.scale;
}

} // namespace

Waypoint waypointOf(const Simulation& game)
{
    const std::optional<std::size_t> tracked = game.story.tracked();
    const Quest* quest = tracked ? &game.world()->story.quests[*tracked] : nullptr;
    const Quest::Step* step = quest ? quest->stepAt(game.story.flags()[quest->flag]) : nullptr;
    if (!step || onACourse(game.journal)) {
        const std::optional<std::size_t> goal = game.journal.tracked();
        return {.goal = goal, .point = goal ? nextPointOf(*goal, game) : std::nullopt};
    }
    Waypoint waypoint{quest, step, {}, step->at};
    if (step->follow)
        markPiece(*step->follow, game, waypoint);
    return waypoint;
}

std::optional<Vec3> nextPointOf(std::size_t goal, const Simulation& game)
{
    if (game.journal.atNextPoint(goal, game.player.pose().avatar.feet))
        return std::nullopt;
    return game.world()->goals[goal].points[game.journal.entries()[goal].next];
}

} // namespace sf
