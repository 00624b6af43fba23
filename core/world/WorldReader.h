#pragma once

#include "world/World.h"

#include <expected>
#include <filesystem>
#include <functional>

namespace sf {

/// The version of the world format that this build reads. `docs/worlds.md` describes it.
constexpr int kWorldFormat = 1;

constexpr std::size_t kLargestWorldFile = std::size_t{32} << 20;

/// What is wrong with a world, and where.
struct Problem {
    Source source;
    std::string message;

    /// "file:line: message"
    std::string text() const;
};

/// Gives a file's bytes, or the reason why it cannot. It need not read more than one byte beyond
/// `kLargestWorldFile`.
using FileReader =
    std::function<std::expected<std::string, std::string>(const std::filesystem::path&)>;

/// Reads a world and the files it includes, and stops at the first problem.
std::expected<WorldPtr, Problem> readWorld(const std::filesystem::path& file,
                                           const FileReader& read);

} // namespace sf
