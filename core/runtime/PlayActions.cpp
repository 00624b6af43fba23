#include "runtime/PlayActions.h"

namespace sf {
namespace {

/// From 0, for the actions of the number keys.
std::optional<std::size_t> numberOf(Action action)
{
    const std::size_t number = std::to_underlying(action) - std::to_underlying(Action::FirstWeapon);
    return number < kWeapons.size() ? std::optional(number) : std::nullopt;
}

void fightWith(Action action, Fight& fight)
{
    for (const auto& [key, attack] : kAttackActions) {
        if (key == action)
            return fight.attack(attack);
    }
    switch (action) {
    case Action::Potion:
        return fight.drink();
    case Action::NextWeapon:
    case Action::PreviousWeapon:
        return fight.changeWeapon(action == Action::NextWeapon ? 1 : -1);
    default:
        if (const std::optional<std::size_t> number = numberOf(action))
            fight.wield(static_cast<Weapon>(*number));
    }
}

} // namespace

bool canAct(const Runtime& runtime)
{
    return !runtime.frozen() && !runtime.loading() && !runtime.inspection().freeCamera;
}

void perform(Action action, Runtime& runtime)
{
    if (!canAct(runtime))
        return;
    if (runtime.chair().side())
        return performAtBoard(action, runtime);
    switch (action) {
    case Action::Jump:
        return runtime.jump();
    case Action::Use:
        return runtime.player().use();
    case Action::Summon:
        return runtime.player().summon();
    case Action::Wave:
        return runtime.player().wave();
    default:
        // In a vehicle the triggers are its pedals.
        if (!runtime.player().pose().aboard)
            fightWith(action, runtime.fight());
    }
}

void performAtBoard(Action action, Runtime& runtime)
{
    ChessChair& chair = runtime.chair();
    switch (action) {
    case Action::Forward:
    case Action::Back:
        return chair.nudge({0, action == Action::Forward ? 1 : -1});
    case Action::Right:
    case Action::Left:
        return chair.nudge({action == Action::Right ? 1 : -1, 0});
    case Action::Jump:
    case Action::Strike:
        return chair.choose();
    case Action::Use:
        return runtime.player().use();
    case Action::Whirl:
        return chair.undo();
    case Action::Heavy:
        return chair.cycleStrength();
    case Action::Ultimate:
        return chair.giveUp();
    default:
        if (const std::size_t number = numberOf(action).value_or(SIZE_MAX);
            number < chess::kPromotions.size())
            chair.promote(chess::kPromotions[number]);
    }
}

} // namespace sf
