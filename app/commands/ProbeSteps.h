#pragma once

#include "commands/BenchCrowd.h"

namespace sf {

/// One thing that a player can do.
struct ProbeStep {
    std::string name;
    std::function<Outcome<>()> begin;

    /// Called before each frame, once all is built. By default, the camera turns.
    std::function<void(int frame)> during;

    /// If it has one, the step goes on until this is true, and fails if that takes too long.
    std::function<bool()> done;
};

/// The steps for entities, the wilds and the chessboard, if the world has them.
std::vector<ProbeStep> gameSteps(Commands commands, float hour);

/// All the steps that the world offers, to be done in order. They borrow the arguments.
std::vector<ProbeStep> probeSteps(const Launch& launch, FrameLoop& game, BenchCrowd& crowd);

} // namespace sf
