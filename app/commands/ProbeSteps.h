#pragma once

#include "commands/BenchCrowd.h"

namespace sf {

/// One thing that a player can do.
struct ProbeStep {
    std::string name;
    std::function<Outcome<>()> begin;

    /// Called before each of the frames that follow, once all is built. By default the camera
    /// turns.
    std::function<void(int frame)> during;
};

/// All of them that the world offers, to be done in order. They borrow the arguments.
std::vector<ProbeStep> probeSteps(const Launch& launch, Game& game, BenchCrowd& crowd);

} // namespace sf
