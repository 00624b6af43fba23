#pragma once

#include "base/Random.h"

#include <unordered_map>
#include <vector>

namespace sf {

/// Finds indices by the rectangle they cover. Only occupied cells take memory, and a query costs
/// what lies near it. Queries allocate nothing and may run on any thread once filling is over.
class SpatialGrid {
public:
    explicit SpatialGrid(float cellSize) : m_cellSize(cellSize) {}

    void insert(std::size_t index, const Rect& bounds)
    {
        forEachCell(bounds, m_cellSize,
                    [&](Cell cell) { m_cells[packed(cell)].push_back({index, bounds}); });
    }

    /// Calls `visit(index)` once for each entry that overlaps `area`.
    void forEachIn(const Rect& area, const auto& visit) const
    {
        anyIn(area, [&](std::size_t index) {
            visit(index);
            return false;
        });
    }

    /// The same, until `holds(index)` is true of one.
    bool anyIn(const Rect& area, const auto& holds) const
    {
        bool any = false;
        forEachCell(area, m_cellSize, [&](Cell cell) {
            const auto found = any ? m_cells.end() : m_cells.find(packed(cell));
            if (found == m_cells.end())
                return;
            any = std::ranges::any_of(found->second, [&](const Entry& entry) {
                // An entry in several cells is reported by the one where the overlap begins.
                return entry.bounds.overlaps(area) &&
                       cellOf(glm::max(entry.bounds.min, area.min), m_cellSize) == cell &&
                       holds(entry.index);
            });
        });
        return any;
    }

private:
    struct Entry {
        std::size_t index;
        Rect bounds;
    };

    float m_cellSize;
    std::unordered_map<std::uint64_t, std::vector<Entry>> m_cells;
};

} // namespace sf
