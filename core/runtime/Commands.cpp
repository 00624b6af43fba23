#include "runtime/Commands.h"
#include "runtime/SavedGame.h"

namespace sf {
namespace {

/// From 0, for the actions of the number keys.
std::optional<std::size_t> numberOf(Action action)
{
    const std::size_t number = std::to_underlying(action) - std::to_underlying(Action::FirstWeapon);
    return number < ItemRules::kSlots ? std::optional(number) : std::nullopt;
}

void fightWith(Action action, CombatClient& combat)
{
    for (const auto& [key, attack] : kAttackActions) {
        if (key == action)
            return combat.attack(attack);
    }
    switch (action) {
    case Action::Potion:
        return combat.drink();
    case Action::NextWeapon:
    case Action::PreviousWeapon:
        return combat.changeWeapon(action == Action::NextWeapon ? 1 : -1);
    default:
        if (const std::optional<std::size_t> number = numberOf(action))
            combat.selectSlot(static_cast<int>(*number) + 1);
    }
}

void talkWith(Action action, StoryClient& story)
{
    if (action == Action::Forward || action == Action::Back)
        story.nudge(action == Action::Back ? 1 : -1);
    else if (action == Action::Use || action == Action::Jump)
        story.choose();
    else if (const std::optional<std::size_t> number = numberOf(action))
        story.choose(number);
}

} // namespace

void Commands::perform(Action action) const
{
    if (!m_runtime->playerCanAct())
        return;
    if (game().chess.side())
        return performAtBoard(action);
    if (game().story.conversation())
        return talkWith(action, game().story);
    switch (action) {
    case Action::Jump:
        return game().jump();
    case Action::Use:
        return game().use();
    case Action::Summon:
        return game().player.summon();
    case Action::Wave:
        return gesture(Gesture::Wave);
    case Action::Dodge:
        return game().combat.dodge();
    case Action::LockOn:
        return game().combat.toggleLock(m_runtime->orbit().heading);
    default:
        // In a vehicle the triggers are its pedals.
        if (!game().player.pose().vehicle() && !(action == Action::Strike && game().throwOrKick()))
            fightWith(action, game().combat);
    }
}

void Commands::gesture(Gesture gesture) const
{
    if (!game().player.pose().vehicle())
        game().gesture(gesture);
}

void Commands::performAtBoard(Action action) const
{
    ChessClient& board = game().chess;
    switch (action) {
    case Action::Forward:
    case Action::Back:
        return board.nudge({0, action == Action::Forward ? 1 : -1});
    case Action::Right:
    case Action::Left:
        return board.nudge({action == Action::Right ? 1 : -1, 0});
    case Action::Jump:
    case Action::Strike:
        return board.choose();
    case Action::Use:
        return game().player.use();
    case Action::Whirl:
        return board.undo();
    case Action::Heavy:
        return board.cycleStrength();
    case Action::Ultimate:
        return board.giveUp();
    default:
        if (const std::size_t number = numberOf(action).value_or(SIZE_MAX);
            number < chess::kPromotions.size())
            board.promote(chess::kPromotions[number]);
    }
}

void Commands::restore(const SavedGame& saved) const
{
    game().races.forget();
    game().journal = Journal(game().world());
    saved.restore(game().journal, m_runtime->world());
    if (saved.hero && !game().client.shared())
        restoreHero(*saved.hero);
    game().client.resume(saved.resumeState);
}

void Commands::restartStory() const
{
    ResumeState state = game().client.resumeState();
    for (const Flag& flag : game().world()->story.flags) {
        if (!flag.key.empty())
            (flag.shared ? state.sharedFlags : state.ownFlags)[flag.key] = flag.start;
    }
    endTalk();
    game().client.resume(state);
}

void Commands::setFlag(FlagId id, FlagValue value) const
{
    ResumeState state = game().client.resumeState();
    const Flag& flag = game().world()->story.flags[id];
    (flag.shared ? state.sharedFlags : state.ownFlags)[flag.key] = value;
    game().client.resume(state);
}

void Commands::travelTo(const Place& place, std::optional<Orbit> orbit) const
{
    if (m_runtime->placed() || orbit)
        director().orbitOnArrival = orbit;
    director().inspection.freeCamera.reset();
    director().inspection.held = false;
    game().client.travel(place);
}

void Commands::freeCameraInThePast() const
{
    if (m_runtime->past() && !director().inspection.freeCamera)
        director().inspection.freeCamera = m_runtime->frame().camera;
}

void Commands::turnCamera(float left, float down) const
{
    if (left != 0 || down != 0)
        freeCameraInThePast();
    director().turn(left, down, game().time());
}

void Commands::zoom(float notches) const
{
    if (notches != 0)
        freeCameraInThePast();
    director().zoom(notches);
}

void Commands::setExperiment(const std::optional<Quality>& quality) const
{
    auto& experiment = m_runtime->m_experiment;
    const float hour = experiment ? experiment->second : m_runtime->frame().hour;
    experiment = quality.transform([&](const Quality& tried) { return std::pair(tried, hour); });
    director().setPinned(quality.has_value());
}

} // namespace sf
