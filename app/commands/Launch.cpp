#include "commands/Launch.h"

#include "author/ImageCodec.h"
#include "author/PlaceText.h"
#include "report/Page.h"

#include <QFileInfo>

#include <iostream>

namespace sf {

namespace {

bool mayShowErrors(const Options& options)
{
    const bool window = options.command == Options::Command::Window
                            ? options.layout.value_or(Layout::Author) == Layout::Author
                            : options.wholeWindow && options.layout == Layout::Author;
    return window && !options.host && !options.join &&
           QFileInfo(worldAddressOf(options).file()).isFile();
}

} // namespace

Outcome<> requirePlayable(const Launch& launch)
{
    if (const auto world = launch.files.reading.playable(); !world)
        return badUsage(printable(world.error().text()));
    return {};
}

WorldAddress worldAddressOf(const Options& options)
{
    return {stringOf(options.world), options.outsideAllowed};
}

std::optional<VehicleKind> vehicleAskedFor(const World& world, const Options& options)
{
    // A report knows a world's own kinds only by their numbers, which count from 1.
    const std::vector<VehicleRules>& all = world.content->vehicles;
    const std::size_t number = stringOf(options.by.value_or("")).toUInt();
    return numberNamed<VehicleKind>(all, options.by.value_or("")).or_else([&] {
        return number >= 1 && number <= all.size()
                   ? std::optional(static_cast<VehicleKind>(number - 1))
                   : std::nullopt;
    });
}

Place turnedAsAsked(Place start, const World& world, const Options& options)
{
    start.heading = options.look ? options.look->heading : start.heading;
    start.by = vehicleAskedFor(world, options);
    return start;
}

Outcome<Launch> prepareLaunch(const Options& options, StartupClock startup)
{
    Launch launch{.options = options, .startup = std::move(startup)};
    launch.files = loadWorld(worldAddressOf(options), readPicture);
    const Outcome<> playable = requirePlayable(launch);
    if (!playable && !mayShowErrors(options))
        return std::unexpected(playable.error());
    if (playable) {
        for (const Problem& warning : launch.files.reading.problems)
            std::cerr << "steadyframe: " << printable(warning.text()) << '\n';
    }
    launch.world =
        playable ? launch.files.reading.world : loadWorld({":/worlds/blank.toml"}).reading.world;
    launch.startup.mark("world_read");

    if (options.at && playable) {
        const auto place = parsePlace(*launch.world, stringOf(*options.at));
        if (!place)
            return badUsage("--at: " + place.error());
        launch.runtime.startAt = *place;
    }
    if (options.by && playable && !vehicleAskedFor(*launch.world, options)) {
        const std::string kinds = listed(launch.world->content->vehicles, &VehicleRules::name);
        return badUsage(printable(formatted("--by: \"{}\" is not one of {}", *options.by, kinds)));
    }
    if (options.look || options.by)
        launch.runtime.startAt = turnedAsAsked(
            launch.runtime.startAt.value_or(launch.world->places.front()), *launch.world, options);
    // Only the window lets the day pass, and lets the governor choose unless told to.
    const bool window = options.command == Options::Command::Window;
    launch.runtime.clock = {options.hour.value_or(launch.world->startHour), window};
    launch.runtime.preset = options.quality.value_or(window ? Preset::Auto : Preset::High);
    if (options.weather)
        launch.runtime.weather = kWeathers[*options.weather];
    launch.runtime.without = options.without;
    launch.runtime.orbit = options.look;
    launch.runtime.injection = options.injection;
    if (const auto password = parsePassword(options.password); !password)
        return badUsage(password.error());
    return launch;
}

Outcome<Address> addressOf(const Options& options)
{
    Address address{*options.join, stringOf(options.password)};
    address.plainAllowed = options.plainAllowed;
    const auto code = parseCode(stringOf(options.code));
    if (!code)
        return badUsage("--code: " + code.error());
    address.code = *code;
    if (options.trust.empty())
        return address;
    const auto trusted = readCertificates(stringOf(options.trust));
    if (!trusted)
        return badUsage(trusted.error());
    address.trusted = *trusted;
    return address;
}

} // namespace sf
