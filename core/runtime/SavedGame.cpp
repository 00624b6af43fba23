#include "runtime/SavedGame.h"

namespace sf {
namespace {

Hero mergedHero(const Hero& own, const Hero& stored, const Hero& since)
{
    Hero hero = stored;
    hero.gainExperience(own.experience - std::min(since.experience, own.experience));
    hero.experience = std::max(hero.experience, own.experience);
    hero.potions = static_cast<std::uint8_t>(
        std::clamp<int>(stored.potions + own.potions - since.potions, 0, Hero::kMostPotions));
    if (own.wielded != since.wielded || !stored.wielded)
        hero.wielded = own.wielded;
    hero.weapons |= own.weapons;
    hero.bosses |= own.bosses;
    return hero;
}

Drops mergedDrops(const Drops& own, const Drops& stored, const Drops& since, const Hero& hero)
{
    std::vector<Drop> all;
    for (const std::optional<Drop>& drop : own) {
        if (drop && (!std::ranges::contains(since, drop) || std::ranges::contains(stored, drop)))
            all.push_back(*drop);
    }
    for (const std::optional<Drop>& drop : stored) {
        if (drop && !std::ranges::contains(since, drop) && !std::ranges::contains(own, drop))
            all.push_back(*drop);
    }
    std::erase_if(all, [&](const Drop& drop) { return hero.owns(drop.item); });
    // If not all fit, the weapons do.
    std::ranges::stable_partition(all, [](const Drop& drop) { return isWeapon(drop.item); });
    Drops drops;
    std::ranges::copy(all | std::views::take(drops.size()), drops.begin());
    return drops;
}

/// Each flag is as whoever last changed it left it.
SavedFlags mergedFlags(const SavedFlags& own, SavedFlags stored, const SavedFlags& since)
{
    for (const auto& [key, value] : own) {
        if (!stored.contains(key) || !since.contains(key) || since.at(key) != value)
            stored[key] = value;
    }
    return stored;
}

} // namespace

SavedGame SavedGame::of(const Runtime& runtime)
{
    const Place& place = runtime.player().lastFoothold();
    SavedGame saved{.feet = runtime.world().positionOf(place),
                    .turn = glm::degrees(std::remainder(place.heading, 2 * kPi)),
                    .tracked = std::string()};
    const Journal& journal = runtime.journal();
    for (std::size_t index = 0; index < journal.entries().size(); ++index) {
        const std::string& name = runtime.world().goals[index].name;
        if (const std::optional<Seconds> best = journal.entries()[index].best)
            saved.goals[name] = best->count();
        if (journal.tracked() == index)
            saved.tracked = name;
    }
    saved.places.emplace();
    for (const auto& [index, known] : std::views::enumerate(runtime.world().places)) {
        if (known.discoverWithin && journal.knows(index))
            saved.places->insert(known.name);
    }
    if (const Hero hero = runtime.client().hero(); hero != Hero())
        saved.hero = hero;
    saved.resumeState = runtime.client().resumeState();
    return saved;
}

std::optional<Place> SavedGame::placeIn(const World& world) const
{
    if (!feet || world.bounds().distanceTo(flat(*feet)) > 0)
        return std::nullopt;
    return Place{.at = flat(*feet), .heading = glm::radians(turn), .y = feet->y};
}

SavedGame SavedGame::mergedWith(const SavedGame& stored, const SavedGame& since) const
{
    SavedGame merged = *this;
    for (const auto& [name, seconds] : stored.goals)
        merged.goals[name] = std::min(seconds, goals.contains(name) ? goals.at(name) : seconds);
    if (merged.places && stored.places)
        merged.places->insert(stored.places->begin(), stored.places->end());
    if (tracked == since.tracked && stored.tracked)
        merged.tracked = stored.tracked;
    if (stored.hero)
        merged.hero = mergedHero(hero.value_or(Hero()), *stored.hero, since.hero.value_or(Hero()));
    merged.resumeState.drops = mergedDrops(resumeState.drops, stored.resumeState.drops,
                                           since.resumeState.drops, merged.hero.value_or(Hero()));
    for (const auto flags : {&ResumeState::ownFlags, &ResumeState::sharedFlags})
        merged.resumeState.*flags =
            mergedFlags(resumeState.*flags, stored.resumeState.*flags, since.resumeState.*flags);
    if (resumeState.chess == since.resumeState.chess)
        merged.resumeState.chess = stored.resumeState.chess;
    return merged;
}

void SavedGame::restore(Journal& journal, const World& world) const
{
    for (std::size_t index = 0; feet && index < world.places.size(); ++index) {
        if (!places || places->contains(world.places[index].name))
            journal.discover(index);
    }
    if (tracked == "")
        journal.track({});
    for (std::size_t index = 0; index < world.goals.size(); ++index) {
        const std::string& name = world.goals[index].name;
        if (goals.contains(name))
            journal.restore(index, Seconds(goals.at(name)));
        if (tracked == name)
            journal.track(index);
    }
}

} // namespace sf
