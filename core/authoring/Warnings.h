#pragma once

#include "authoring/Check.h"

#include <map>

namespace sf {

/// Gathers the findings of one rule. Those on one line, as of a row or a scene, become one.
class Warnings {
public:
    explicit Warnings(const World& world) : m_world(world) {}

    /// `message` is called only if the finding is kept, and finishes a sentence about the piece.
    void about(std::size_t index, const std::function<std::string()>& message)
    {
        constexpr std::size_t kMost = 100;
        const Piece& piece = m_world.pieces[index];
        const std::pair line(piece.source.file, piece.source.line);
        if (!m_lines.contains(line) && m_found.size() < kMost) {
            m_lines[line] = m_found.size();
            m_found.push_back({{{piece.source, std::format("\"{}\" {}", piece.name, message()),
                                 Severity::Warning},
                                index}});
        } else {
            ++m_found[m_lines.contains(line) ? m_lines[line] : kMost - 1].more;
        }
    }

    void moveTo(std::vector<Finding>& findings)
    {
        for (auto& [finding, more] : m_found) {
            if (more > 0)
                finding.problem.message += std::format(" (and {} more like it)", more);
            findings.push_back(std::move(finding));
        }
    }

private:
    struct Entry {
        Finding finding;
        int more = 0;
    };

    const World& m_world;
    std::vector<Entry> m_found;
    std::map<std::pair<std::string, int>, std::size_t> m_lines;
};

// The rules about single pieces.
void findDuplicates(const WorldPtr& world, Warnings& warnings);
void findFloating(const WorldPtr& world, Warnings& warnings);
void findBuried(const WorldPtr& world, Warnings& warnings);
void findImplausibleScales(const WorldPtr& world, Warnings& warnings);
void findCrowdedLamps(const WorldPtr& world, Warnings& warnings);
void findPopIns(const WorldPtr& world, Warnings& warnings);

} // namespace sf
