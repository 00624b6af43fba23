#pragma once

#include "commands/Options.h"
#include "commands/StartupClock.h"
#include "files/WorldFile.h"

namespace sf {

/// What every command starts from.
struct Launch {
    Options options;
    WorldPtr world;
    LoadedWorld files;
    RuntimeOptions runtime;
    StartupClock startup;
};

WorldAddress worldAddressOf(const Options& options);

/// `start`, with the heading of --look and the vehicle of --by.
Place turnedAsAsked(Place start, const World& world, const Options& options);

/// Reads the world, and checks the options against it. Where the Author layout may show a world's
/// errors, a blank world stands in for it.
Outcome<Launch> prepareLaunch(const Options& options, StartupClock startup = {});

/// Fails with the world's first error, if a blank one stands in for it.
Outcome<> requirePlayable(const Launch& launch);

/// The room that --join names.
Outcome<Address> addressOf(const Options& options);

} // namespace sf
