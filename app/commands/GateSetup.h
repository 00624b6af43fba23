#pragma once

#include "commands/Options.h"
#include "gate/Plan.h"

#include <QStringList>

namespace sf {

/// A gate's plan and flags, checked against the worlds and the disk.
struct GateSetup {
    struct Run {
        gate::PlannedRun planned;
        QStringList benchArguments;
        double seconds = 0;
        std::vector<Recording> baseline;
        std::string baselineToStart; ///< The folder that its captures go to if it passes.
        std::string keepIn;
    };

    Options options;
    std::string name;
    std::vector<Run> runs;
};

/// Finds all that can be found wrong before anything is played. It writes nothing.
Outcome<GateSetup> prepareGate(const Options& options);

} // namespace sf
