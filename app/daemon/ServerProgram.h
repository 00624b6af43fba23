#pragma once

namespace sf {

/// All of steadyframe-server: reads the command line, serves until told to stop, and gives the exit
/// status.
int runServerProgram(int count, char** arguments);

} // namespace sf
