#pragma once

#include "authoring/Check.h"

namespace sf {

template <typename... Args>
Problem warningAt(Concern concern, const Source& source, std::format_string<const Args&...> format,
                  const Args&... args)
{
    return {source, formatted(format, args...), Severity::Warning, concern};
}

/// Gathers the findings of one rule. Those on one line, as of a row or a scene, become one.
class Warnings {
public:
    Warnings(const World& world, Concern concern) : m_world(world), m_concern(concern) {}

    /// The message finishes a sentence about the piece, and is formatted only if it is kept.
    template <typename... Args>
    void about(std::size_t index, std::format_string<const Args&...> message, const Args&... args)
    {
        constexpr std::size_t kMost = 100;
        const Piece& piece = m_world.pieces[index];
        if (m_world.accepted.cover(m_concern, piece.source))
            return;
        const std::pair line(piece.source.file, piece.source.line);
        if (!m_lines.contains(line) && m_found.size() < kMost) {
            m_lines[line] = m_found.size();
            const std::string text = formatted(message, args...);
            m_found.push_back(
                {{warningAt(m_concern, piece.source, "\"{}\" {}", piece.name, text), index}});
        } else {
            ++m_found[m_lines.contains(line) ? m_lines[line] : kMost - 1].more;
        }
    }

    void moveTo(std::vector<Finding>& findings)
    {
        for (auto& [finding, more] : m_found) {
            if (more > 0)
                finding.problem.message += formatted(" (and {} more like it)", more);
            findings.push_back(std::move(finding));
        }
    }

private:
    struct Entry {
        Finding finding;
        int more = 0;
    };

    const World& m_world;
    Concern m_concern;
    std::vector<Entry> m_found;
    std::map<std::pair<std::string, int>, std::size_t> m_lines;
};

// The rules about single pieces.
void findDuplicates(const WorldPtr& world, Warnings& warnings);
void findFloating(const WorldPtr& world, Warnings& warnings);
void findBuried(const WorldPtr& world, Warnings& warnings);
void findBodiesInWalls(const WorldPtr& world, Warnings& warnings);
void findBlockedWalks(const WorldPtr& world, Warnings& warnings);
void findImplausibleScales(const WorldPtr& world, Warnings& warnings);
void findCrowdedLamps(const WorldPtr& world, Warnings& warnings);
void findPopIns(const WorldPtr& world, Warnings& warnings);

void findEndlessQuests(const World& world, std::vector<Finding>& findings);

} // namespace sf
