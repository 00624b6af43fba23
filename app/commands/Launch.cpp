#include "commands/Launch.h"

#include "base/Text.h"
#include "storage/WorldFile.h"

#include <QStringList>

namespace sf {
namespace {

Outcome<Place> placeNamed(const World& world, const std::string& text)
{
    if (const Place* place = findNamed(world.places, text))
        return *place;
    const auto refusal = [](const std::string& message) {
        return std::unexpected(Failure{BadUsage, QString::fromStdString("--at: " + message)});
    };
    const QStringList fields = QString::fromStdString(text).split(',');
    std::array<bool, 2> numbers{};
    const Vec2 at{fields.value(0).toFloat(&numbers[0]), fields.value(1).toFloat(&numbers[1])};
    if (fields.size() != 2 || !numbers[0] || !numbers[1]) {
        return refusal(std::format("there is no place named \"{}\". Give X,Z or one of {}", text,
                                   listed(world.places, &Place::name)));
    }
    if (!world.bounds().overlaps({at, at})) {
        return refusal(std::format("{} is outside the world, which ends {:g} m from the origin",
                                   text, world.size / 2));
    }
    return Place{text, at};
}

} // namespace

Outcome<Launch> prepareLaunch(const Options& options)
{
    Launch launch{options};
    launch.startup.mark("libraries_loaded");
    const auto world =
        loadWorld(options.world.empty() ? kIsland : QString::fromStdString(options.world));
    if (!world)
        return std::unexpected(Failure{BadUsage, QString::fromStdString(world.error().text())});
    launch.world = *world;
    launch.startup.mark("world_read");

    if (options.at) {
        const Outcome<Place> place = placeNamed(*launch.world, *options.at);
        if (!place)
            return std::unexpected(place.error());
        launch.runtime.startAt = *place;
    }
    if (options.look) {
        launch.runtime.startAt = launch.runtime.startAt.value_or(launch.world->places.front());
        launch.runtime.startAt->heading = options.look->heading;
    }
    // Only the window lets the day pass, and lets the governor choose unless told to.
    const bool window = options.command == Options::Command::Window;
    launch.runtime.clock = {options.hour.value_or(launch.world->startHour), window};
    launch.runtime.preset = options.quality.value_or(window ? Preset::Auto : Preset::High);
    launch.runtime.orbit = options.look;
    launch.runtime.playerName = options.name;
    return launch;
}

} // namespace sf
