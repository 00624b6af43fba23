#pragma once

// The files that the testers' commands read, and keeping their outputs off them.

#include "commands/Options.h"
#include "report/Plot.h"

namespace sf {

template <typename T>
Outcome<T> asOutcome(Result<T> result)
{
    return std::move(result).transform_error(
        [](const std::string& message) { return Failure{BadUsage, printable(message).c_str()}; });
}

/// The captures and logs directly in a folder, by name. Empty if there is no such folder.
std::vector<std::string> runFilesInFolder(const std::string& folder);

/// With each folder replaced by the runs in it. Refuses a folder with none, and a file twice.
Outcome<std::vector<std::string>> runFilesIn(std::span<const std::string> paths);

Outcome<std::vector<Recording>> loadRuns(std::span<const std::string> files,
                                         std::string_view process = {});

/// By any path or link, and whether or not it exists yet.
bool sameFile(const std::string& one, const std::string& other);

Outcome<> refuseToReplace(std::span<const std::string> inputs, const std::string& output);

} // namespace sf
