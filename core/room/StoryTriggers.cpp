#include "physics/BodyWorld.h"
#include "room/StorySystem.h"

namespace sf {

// What players and bodies set off by moving.

namespace {

/// A trigger tests a player's middle against its box, widened by this.
constexpr Vec3 kHalfFigure{0.3F, 0.9F, 0.3F};

Box widened(const Trigger& trigger, Vec3 margin)
{
    return {trigger.box.min - margin / trigger.placement.scale,
            trigger.box.max + margin / trigger.placement.scale};
}

bool holds(const Trigger& trigger, Vec3 margin, std::optional<Vec3> point)
{
    return point && widened(trigger, margin).distanceTo(trigger.placement.localOf(*point)) == 0;
}

Vec3 marginOf(const World& world, const Piece& body)
{
    return kUp * world.prefabs[body.prefab].body->half.y * body.placement.scale;
}

} // namespace

void StorySystem::countBodiesInTriggers()
{
    for (const auto& [body, index] : std::views::enumerate(m_world->bodies)) {
        const Piece& piece = m_world->pieces[index];
        const Vec3 home = homeOfBody(*m_world, body).position;
        forEachTriggerNear({}, home, true, [&](const Trigger& trigger) {
            m_occupants[&trigger - m_story.triggers.data()] +=
                trigger.by == piece.prefab && holds(trigger, marginOf(*m_world, piece), home);
        });
    }
}

/// A flag that a trigger sets both on coming in and on going out says whether it is occupied. What
/// was saved of it may no longer be so.
void StorySystem::settleTriggers(Protagonist* player)
{
    for (const bool occupied : {false, true}) {
        for (const auto& [trigger, count] : std::views::zip(m_story.triggers, m_occupants)) {
            if (!trigger.leave || (count > 0) != occupied)
                continue;
            const Effect& effect = occupied ? trigger.enter : *trigger.leave;
            const Effect& opposite = occupied ? *trigger.leave : trigger.enter;
            for (const FlagChange& change : effect.changes) {
                const bool follows =
                    m_story.flags[change.flag].shared ? !player : player && trigger.by;
                if (follows && !change.adds && flagsOf(player).meets(effect.when) &&
                    std::ranges::contains(opposite.changes, change.flag, &FlagChange::flag))
                    set(change.flag, change.amount, player);
            }
        }
    }
}

void StorySystem::cross(const Trigger& trigger, std::optional<Vec3> from, std::optional<Vec3> to,
                        bool jump, Vec3 margin, Protagonist* player)
{
    const Placement& placement = trigger.placement;
    const Box box = widened(trigger, margin);
    const auto inside = [&](std::optional<Vec3> point) { return holds(trigger, margin, point); };
    int& occupants = m_occupants[&trigger - m_story.triggers.data()];
    occupants += int{inside(to)} - inside(from);
    // A car can be through a thin one between two moves.
    const bool enters =
        !inside(from) &&
        (inside(to) || (!jump && touches(box, placement.localOf(*from), placement.localOf(*to))));
    if (m_quiet)
        return;
    if (enters)
        apply(trigger.enter, player);
    if (!trigger.leave || !(enters || inside(from)) || inside(to) ||
        !flagsOf(player).meets(trigger.leave->when))
        return;
    // What the occupants have in common is set only when the last goes out.
    const auto held = [&](const FlagChange& change) {
        return occupants > 0 && !change.adds && (trigger.by || m_story.flags[change.flag].shared);
    };
    perform(*trigger.leave, player, std::cref(held));
    runRules();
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

void StorySystem::crossAll(Protagonist& player, std::optional<Vec3> to, Activity activity,
                           bool jump)
{
    const Activity before = std::exchange(player.activity, activity);
    if (m_story.triggers.empty())
        return;
    const auto middleOf = [](Vec3 feet) { return feet + kUp * kHalfFigure.y; };
    const std::optional<Vec3> from = std::exchange(player.lastFeet, to).transform(middleOf);
    to = to.transform(middleOf);
    jump = jump || !from;
    const auto visit = [&](const Trigger& trigger) {
        const bool was = suits(trigger.activity, before);
        const bool is = suits(trigger.activity, activity);
        if (!trigger.by && (was || is))
            cross(trigger, was ? from : std::nullopt, is ? to : std::nullopt, jump || was != is,
                  kHalfFigure, &player);
    };
    forEachTriggerNear(from, to, jump, std::cref(visit));
}

void StorySystem::moved(Protagonist& player, Activity activity, bool jump)
{
    constexpr float kLongestTalk = 8;
    const Vec3 feet = player.fighter.posture->feet;
    if (!player.conversation && !player.shop) {
        player.talkingAt = feet;
    } else if (glm::distance(feet, player.talkingAt) > kLongestTalk) {
        if (player.conversation)
            player.fighter.outbox->add(
                message::Talk{static_cast<std::uint32_t>(player.conversation->piece)});
        player.conversation.reset();
        player.shop.reset();
    }
    crossAll(player, feet, activity, jump);
}

void StorySystem::bodyMoved(std::size_t piece, Vec3 from, Vec3 to, bool jump, Protagonist* mover)
{
    const Piece& body = m_world->pieces[piece];
    const Vec3 margin = marginOf(*m_world, body);
    const auto visit = [&](const Trigger& trigger) {
        if (trigger.by == body.prefab)
            cross(trigger, from, to, jump, margin, mover);
    };
    forEachTriggerNear(from, to, jump, std::cref(visit));
}

} // namespace sf
