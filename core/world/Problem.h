#pragma once

#include "base/Format.h"

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace sf {

/// Where something is written. Line 0 means the file as a whole.
struct Source {
    std::string file;
    int line = 0;
    int column = 0; ///< From 1, in code points.

    /// "file:line"
    std::string text() const { return line > 0 ? formatted("{}:{}", file, line) : file; }
    bool operator==(const Source& other) const { return file == other.file && line == other.line; }
};

/// A world with an error cannot be played. One with warnings can.
enum class Severity : std::uint8_t { Error, Warning };
constexpr std::array<std::string_view, 2> kSeverityNames{"error", "warning"};

/// What a warning is about. An author can accept one by this name.
enum class Concern : std::uint8_t {
    Ignored,
    Duplicate,
    Floating,
    Buried,
    Wall,
    Walk,
    Quest,
    Underground,
    Atlas,
    Lamps,
    Scale,
    PopIn,
    Budget
};

constexpr std::array<std::string_view, 13> kConcernNames{
    "ignored",     "duplicate", "floating", "buried", "wall",   "walk",  "quest",
    "underground", "atlas",     "lamps",    "scale",  "pop-in", "budget"};

/// What is wrong with a world, and where.
struct Problem {
    Source source;
    std::string message;
    Severity severity = Severity::Error;
    std::optional<Concern> concern;

    /// "file:line: message"
    std::string text() const { return source.text() + ": " + message; }
    bool operator==(const Problem&) const = default;
};

/// The warnings that a world's author has accepted.
class Acceptances {
public:
    /// For all that is written from `first` to `lastLine`. With no file, for the whole world.
    void add(Concern concern, const Source& first, int lastLine)
    {
        m_spans[{concern, first.file}].emplace_back(first.line, lastLine);
    }

    bool cover(Concern concern, const Source& source) const
    {
        const auto found = m_spans.find({concern, source.file});
        const auto holds = [&](std::pair<int, int> span) {
            return span.first <= source.line && source.line <= span.second;
        };
        return m_spans.contains({concern, ""}) ||
               (found != m_spans.end() && std::ranges::any_of(found->second, holds));
    }

    bool cover(const Problem& problem) const
    {
        return problem.concern && cover(*problem.concern, problem.source);
    }

private:
    std::map<std::pair<Concern, std::string>, std::vector<std::pair<int, int>>> m_spans;
};

} // namespace sf
