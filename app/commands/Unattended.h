#pragma once

#include "commands/Launch.h"
#include "hud/HudFeed.h"

namespace sf {

/// Runs the event loop until `done` holds at the end of a frame. Fails if a shader does not build,
/// or if frames stop coming.
Outcome<> playUntil(Game& game, const std::function<bool()>& done);

/// What a measurement was of, and on: the world, hour, rung, size and renderer.
QJsonObject settingOf(Game& game);

/// A game in a bare viewport of a fixed size, on a pinned rung, for commands that run alone.
struct Unattended {
    Unattended(const Launch& launch, const Graphics& graphics);

    Viewport viewport;
    Game game;
    HudFeed hudFeed;
};

} // namespace sf
