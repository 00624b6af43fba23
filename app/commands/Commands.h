#pragma once

// One function for each command. Those that take `Graphics` need the application object.

#include "commands/GateSetup.h"
#include "commands/Launch.h"

namespace sf {

Outcome<> runReport(const Options& options);
Outcome<> runCompare(const Options& options);
Outcome<> runExport(const Options& options);
Outcome<> runWorldExport(Options options);
Outcome<> runCheck(const Options& options);
Outcome<> runNew(const Options& options);
Outcome<> runUpgrade(const Options& options);
Outcome<> runPack(const Options& options);
Outcome<> runGate(const GateSetup& setup, char** arguments);
Outcome<> runCensus(const Launch& launch);
Outcome<> runBots(const Launch& launch, char** arguments);
Outcome<> runShot(const Launch& launch, const Graphics& graphics);
Outcome<> runBench(const Launch& launch, const Graphics& graphics);
Outcome<> runProfile(const Launch& launch, const Graphics& graphics);
Outcome<> runProbe(const Launch& launch, const Graphics& graphics);
Outcome<> runSoak(const Launch& launch, const Graphics& graphics);
Outcome<> runWindow(const Launch& launch, const Graphics& graphics);

/// Has two programs bench one route in turn, until the verdict is settled or the pairs run out.
Outcome<Comparison> compareByRunning(const Options& options);

/// The whole program: reads the command line, runs the command, and gives the exit status.
int runProgram(int count, char** arguments);

} // namespace sf
