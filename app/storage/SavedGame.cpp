#include "storage/SavedGame.h"

namespace sf {

SavedGame SavedGame::of(const Runtime& runtime)
{
    const Place& place = runtime.player().lastFoothold();
    SavedGame saved{.feet = runtime.world().positionOf(place),
                    .turn = glm::degrees(std::remainder(place.heading, 2 * kPi)),
                    .tracked = QString()};
    const Journal& journal = runtime.journal();
    for (std::size_t index = 0; index < journal.entries().size(); ++index) {
        const QString name = QString::fromStdString(runtime.world().goals[index].name);
        if (const std::optional<Seconds> best = journal.entries()[index].best)
            saved.goals[name] = best->count();
        if (journal.tracked() == index)
            saved.tracked = name;
    }
    if (!runtime.client().shared() && runtime.fight().hero() != Hero())
        saved.hero = runtime.fight().hero();
    return saved;
}

std::optional<Place> SavedGame::placeIn(const World& world) const
{
    if (!feet || world.bounds().distanceTo(flat(*feet)) > 0)
        return std::nullopt;
    return Place{.at = flat(*feet), .heading = glm::radians(turn), .y = feet->y};
}

void SavedGame::restore(Runtime& runtime) const
{
    restore(runtime.journal(), runtime.world());
    if (hero && !runtime.client().shared())
        runtime.fight().restore(*hero);
}

void SavedGame::restore(Journal& journal, const World& world) const
{
    if (tracked == "")
        journal.track({});
    for (std::size_t index = 0; index < world.goals.size(); ++index) {
        const QString name = QString::fromStdString(world.goals[index].name);
        if (goals.contains(name))
            journal.restore(index, Seconds(goals[name]));
        if (tracked == name)
            journal.track(index);
    }
}

} // namespace sf
