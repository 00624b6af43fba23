#pragma once

#include "commands/Launch.h"
#include "play/hud/HudFeed.h"

namespace sf {

/// Runs the event loop until `done` holds at the end of a frame. Fails if a shader does not build,
/// or if frames stop coming.
Outcome<> playUntil(FrameLoop& game, const std::function<bool()>& done);

/// What a measurement was of, and on: the world, hour, rung, size and renderer.
QJsonObject settingOf(FrameLoop& game);

/// A game in a bare viewport of a fixed size, on a pinned rung, for commands that run alone.
struct BareGame {
    BareGame(const Launch& launch, const Graphics& graphics);

    Viewport viewport;
    FrameLoop game;
    HudFeed hudFeed;
};

} // namespace sf
