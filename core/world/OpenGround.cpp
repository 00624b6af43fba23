#include "world/OpenGround.h"

namespace sf {
namespace {

/// A weapon is worth a journey. Smaller rewards may be strewn all over a town.
constexpr float kRoundAWeapon = 40;
constexpr float kRoundAReward = 8;

bool rewards(const Effect& effect)
{
    return effect.experience > 0 || !effect.items.empty() ||
           std::ranges::any_of(effect.changes, &FlagChange::adds);
}

bool nearReward(const World& world, Vec3 feet)
{
    const Story& story = world.story;
    const auto near = [&](const Effect& effect, const Box& box) {
        const float radius =
            std::ranges::any_of(effect.items, isWeapon) ? kRoundAWeapon : kRoundAReward;
        return rewards(effect) && box.footprint().distanceTo(flat(feet)) < radius;
    };
    const auto givenByUse = [&](std::size_t index) {
        const Piece& piece = world.pieces[index];
        return piece.thing &&
               std::ranges::any_of(story.things[*piece.thing].uses, [&](const Use& use) {
                   return near(use.effect, piece.bounds.grown(use.reach));
               });
    };
    const auto givenByTrigger = [&](std::size_t index) {
        const Trigger& trigger = story.triggers[index];
        const Box box = boundsWhenPlaced(trigger.box, trigger.placement);
        return !trigger.by &&
               (near(trigger.enter, box) || (trigger.leave && near(*trigger.leave, box)));
    };
    const Rect area = Rect::around(flat(feet), kRoundAWeapon);
    return std::ranges::any_of(world.wilds | std::views::transform(&Wilds::caches) |
                                   std::views::join,
                               [&](const Cache& it) {
                                   return glm::distance(flat(it.at), flat(feet)) < kRoundAWeapon;
                               }) ||
           (!story.things.empty() && world.pieceGrid.anyIn(area, givenByUse)) ||
           story.triggerGrid.anyIn(area, givenByTrigger);
}

} // namespace

std::optional<Barred> barAt(const World& world, Vec3 feet)
{
    if (world.bounds().distanceTo(flat(feet)) > 0)
        return Barred::Outside;
    if (world.interiorAt(feet + kUp))
        return Barred::ClosedRoom;
    if (std::ranges::any_of(world.wilds, [&](const Wilds& wilds) { return wilds.holds(feet); }))
        return Barred::Wilds;
    return nearReward(world, feet) ? std::optional(Barred::Reward) : std::nullopt;
}

} // namespace sf
