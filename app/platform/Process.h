#pragma once

// What the programs ask of the operating system that Qt does not offer. This is written for Linux,
// and a port replaces this folder.

#include <chrono>
#include <optional>
#include <string>

class QProcess;

namespace sf {

/// The version, and the commit that it was built from. CMake writes its definition.
extern const char* const kBuild;

std::chrono::duration<double, std::milli> threadCpuTime();

/// Of all threads together.
std::chrono::duration<double, std::milli> processCpuTime();

/// When the process began, which is before its libraries were loaded.
std::optional<std::chrono::steady_clock::time_point> launchTime();

float residentMebibytes();
double peakMebibytes();

/// Files, sockets and pipes.
int openFileCount();

/// Gives freed memory back to the system.
void trimMemory();

long machineMebibytes();
std::string processorName();

bool errorsGoToTerminal();

/// From now on, the calling thread waits its turn when woken, and does not take the waker's core.
void useBatchScheduling();

/// From now on, the calling thread and those that it starts get less of a busy CPU.
void lowerThreadPriority(int niceness = 5);

/// For work that should get little more than what the frames leave over.
constexpr int kLeftoversNiceness = 15;

/// Makes `child`, which has not been started yet, end when this process does.
void tieToThisProcess(QProcess& child);

/// Readies a process with no window to hold thousands of sockets. Call it before the application
/// object is made.
void prepareForManySockets();

/// Makes a write to a closed pipe fail, where it would otherwise end the process.
void surviveClosedPipes();

} // namespace sf
