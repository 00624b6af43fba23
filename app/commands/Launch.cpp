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
    std::vector<float> numbers;
    for (const QString& field : fields) {
        bool isNumber = false;
        const float value = field.toFloat(&isNumber);
        if (isNumber && std::isfinite(value))
            numbers.push_back(value);
    }
    if (std::ssize(numbers) != fields.size() || numbers.size() < 2 || numbers.size() > 3) {
        return refusal(std::format("there is no place named \"{}\". Give X,Z or one of {}", text,
                                   listed(world.places, &Place::name)));
    }
    const Vec2 at{numbers.front(), numbers.back()};
    if (!world.bounds().overlaps({at, at})) {
        return refusal(std::format("{} is outside the world, which ends {:g} m from the origin",
                                   text, world.size / 2));
    }
    return Place{text, at, 0, numbers.size() == 3 ? std::optional(numbers[1]) : std::nullopt};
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
    if (options.look || options.by) {
        Place start = launch.runtime.startAt.value_or(launch.world->places.front());
        start.heading = options.look ? options.look->heading : start.heading;
        start.by = options.by;
        launch.runtime.startAt = start;
    }
    // Only the window lets the day pass, and lets the governor choose unless told to.
    const bool window = options.command == Options::Command::Window;
    launch.runtime.clock = {options.hour.value_or(launch.world->startHour), window};
    launch.runtime.preset = options.quality.value_or(window ? Preset::Auto : Preset::High);
    launch.runtime.orbit = options.look;
    launch.runtime.injection = options.injection;
    if (QString::fromStdString(options.password).size() > kLongestPassword)
        return std::unexpected(
            Failure{BadUsage, QString("a password may have %1 letters").arg(kLongestPassword)});
    return launch;
}

Outcome<Address> addressOf(const Options& options)
{
    Address address{*options.join, QString::fromStdString(options.password)};
    if (options.trust.empty())
        return address;
    const auto trusted = readCertificates(QString::fromStdString(options.trust));
    if (!trusted)
        return std::unexpected(Failure{BadUsage, trusted.error()});
    address.trusted = *trusted;
    return address;
}

} // namespace sf
