#pragma once

#include "base/Format.h"

#include <array>
#include <string>

namespace sf {

/// Where something is written. Line 0 means the file as a whole.
struct Source {
    std::string file;
    int line = 0;

    /// "file:line"
    std::string text() const { return line > 0 ? formatted("{}:{}", file, line) : file; }
    bool operator==(const Source&) const = default;
};

/// A world with an error cannot be played. One with warnings can.
enum class Severity : std::uint8_t { Error, Warning };
constexpr std::array<std::string_view, 2> kSeverityNames{"error", "warning"};

/// What is wrong with a world, and where.
struct Problem {
    Source source;
    std::string message;
    Severity severity = Severity::Error;

    /// "file:line: message"
    std::string text() const { return source.text() + ": " + message; }
    bool operator==(const Problem&) const = default;
};

} // namespace sf
