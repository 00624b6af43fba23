#include "room/StorySystem.h"

namespace sf {

// How players and bodies set a world's story off: by using things, talking, and crossing triggers.

namespace {

/// The room's idea of where a player is lags by a move.
constexpr float kUseSlack = 1.2F;

/// A trigger tests a player's middle against its box, widened by this.
constexpr Vec3 kHalfFigure{0.3F, 0.9F, 0.3F};

} // namespace

/// The room does not follow those who walk, so they may be used from anywhere along their way.
bool StorySystem::reaches(const Protagonist& player, const Thing& thing, const Use& use)
{
    const Piece& piece = m_world->pieces[thing.piece];
    const std::optional<WalkerRules>& walker = m_world->prefabs[piece.prefab].walker;
    const Vec3 feet = player.fighter.posture->feet;
    if (walker && walker->animal)
        return glm::distance(feet, piece.placement.position) <
               walker->farthest() + use.reach + 2 * kUseSlack;
    Placement placement = piece.placement;
    if (thing.round) {
        const Vec3 nearest = thing.round->nearestTo(feet);
        placement.position = thing.round->onGround ? m_world->onGround(flat(nearest)) : nearest;
    }
    return canReach(*m_world, m_barriers, thing, handleOf(*m_world, thing, use, placement, feet),
                    use.reach + kUseSlack * (walker ? 2 : 1), feet, flagsOf(&player), m_moment);
}

bool StorySystem::use(Protagonist& player, std::size_t piece)
{
    if (piece >= m_world->pieces.size() || !m_world->pieces[piece].thing ||
        !player.fighter.exposed())
        return false;
    const Thing& thing = m_story.things[*m_world->pieces[piece].thing];
    const Use* chosen = useOf(*m_world, thing, flagsOf(&player));
    if (!chosen || !reaches(player, thing, *chosen))
        return false;
    apply(chosen->effect, &player);
    if (chosen->dialogue)
        say(player, piece, m_story.dialogues[*chosen->dialogue].lines);
    return true;
}

void StorySystem::say(Protagonist& player, std::size_t piece, const LineChoices& lines)
{
    advanceQuests(player);
    const auto line = std::ranges::find_if(lines, [&](std::uint16_t index) {
        return flagsOf(&player).meets(m_story.lines[index].effect.when);
    });
    player.conversation.reset();
    if (line != lines.end()) {
        player.conversation = {piece, *line};
        apply(m_story.lines[*line].effect, &player);
        advanceQuests(player);
    }
    player.fighter.outbox->addIfRoom(message::Talk{
        static_cast<std::uint32_t>(piece),
        player.conversation ? std::optional(player.conversation->line) : std::nullopt});
}

bool StorySystem::answer(Protagonist& player, const message::Answer& answer)
{
    if (!player.conversation || player.conversation->line != answer.line)
        return false;
    const std::size_t piece = player.conversation->piece;
    const Line& line = m_story.lines[answer.line];
    const auto allowed = [&](const Line::Answer& it) {
        return flagsOf(&player).meets(it.effect.when);
    };
    if (answer.choice
            ? *answer.choice >= line.answers.size() || !allowed(line.answers[*answer.choice])
            : std::ranges::any_of(line.answers, allowed))
        return false;
    if (answer.choice)
        apply(line.answers[*answer.choice].effect, &player);
    say(player, piece, answer.choice ? line.answers[*answer.choice].next : line.next);
    return true;
}

void StorySystem::cross(const Trigger& trigger, std::optional<Vec3> from, std::optional<Vec3> to,
                        bool jump, Vec3 margin, Protagonist* player)
{
    const Placement& placement = trigger.placement;
    const Box box{trigger.box.min - margin / placement.scale,
                  trigger.box.max + margin / placement.scale};
    const auto inside = [&](std::optional<Vec3> point) {
        return point && box.distanceTo(placement.localOf(*point)) == 0;
    };
    // A car can be through a thin one between two moves.
    const bool enters =
        !inside(from) &&
        (inside(to) || (!jump && touches(box, placement.localOf(*from), placement.localOf(*to))));
    if (enters)
        apply(trigger.enter, player);
    if (trigger.leave && (enters || inside(from)) && !inside(to))
        apply(*trigger.leave, player);
}

void StorySystem::forEachTriggerNear(std::optional<Vec3> from, std::optional<Vec3> to, bool jump,
                                     const std::function<void(const Trigger&)>& visit) const
{
    const auto round = [](std::optional<Vec3> point) {
        return point ? Rect::around(flat(*point), 1) : Rect();
    };
    const Rect first = jump ? round(from) : Segment{flat(*from), flat(*to)}.bounds().grown(1);
    if (from)
        m_story.triggerGrid.forEachIn(first,
                                      [&](std::size_t index) { visit(m_story.triggers[index]); });
    if (!to || !jump)
        return;
    m_story.triggerGrid.forEachIn(round(to), [&](std::size_t index) {
        const Trigger& trigger = m_story.triggers[index];
        if (!boundsWhenPlaced(trigger.box, trigger.placement).footprint().overlaps(first))
            visit(trigger);
    });
}

void StorySystem::crossAll(Protagonist& player, std::optional<Vec3> to, bool jump)
{
    if (m_story.triggers.empty())
        return;
    const auto middleOf = [](Vec3 feet) { return feet + kUp * kHalfFigure.y; };
    const std::optional<Vec3> from = std::exchange(player.lastFeet, to).transform(middleOf);
    to = to.transform(middleOf);
    jump = jump || !from;
    const auto visit = [&](const Trigger& trigger) {
        if (!trigger.by)
            cross(trigger, from, to, jump, kHalfFigure, &player);
    };
    forEachTriggerNear(from, to, jump, std::cref(visit));
}

void StorySystem::moved(Protagonist& player, bool jump)
{
    constexpr float kLongestTalk = 8;
    const Vec3 feet = player.fighter.posture->feet;
    if (!player.conversation) {
        player.talkingAt = feet;
    } else if (glm::distance(feet, player.talkingAt) > kLongestTalk) {
        player.fighter.outbox->add(
            message::Talk{static_cast<std::uint32_t>(player.conversation->piece)});
        player.conversation.reset();
    }
    crossAll(player, feet, jump);
}

void StorySystem::bodyMoved(std::size_t piece, Vec3 from, Vec3 to, bool jump, Protagonist* mover)
{
    const Piece& body = m_world->pieces[piece];
    const Vec3 margin = kUp * m_world->prefabs[body.prefab].body->half.y * body.placement.scale;
    const auto visit = [&](const Trigger& trigger) {
        if (trigger.by == body.prefab)
            cross(trigger, from, to, jump, margin, mover);
    };
    forEachTriggerNear(from, to, jump, std::cref(visit));
}

} // namespace sf
