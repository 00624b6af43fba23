#pragma once

#include "world/World.h"

namespace sf {

/// Pieces that are built, uploaded and dropped together: one cell's pieces of one priority. Its
/// large pieces and its landmarks are batches of their own.
struct Batch {
    std::vector<std::size_t> pieces;
    Priority priority = Priority::Structure;
    bool landmark = false;
    StreamingOverrides own; ///< Of its pieces' region.
    Box bounds;
    Seed identity = 0; ///< The same in the world's next version.
    Seed digest = 0;   ///< Of its pieces.

    /// Whether it goes by another distance than the rest, and so does not fade with them.
    bool apart() const { return landmark || own.buildDistance; }

    /// The one with the most triangles in its merged mesh.
    std::size_t heaviestPiece(const World& world) const
    {
        return std::ranges::max(pieces, {}, [&](std::size_t piece) {
            const Prefab& prefab = world.prefabs[world.pieces[piece].prefab];
            return prefab.instanced ? 0 : prefab.triangles.near;
        });
    }
};

/// A world's pieces, sorted into batches. It never changes, so any thread may read it.
class BatchIndex {
public:
    /// Unless `merged`, every piece stands alone.
    explicit BatchIndex(WorldPtr world, bool merged = true);

    bool merged() const { return m_merged; }
    const World& world() const { return *m_world; }
    const WorldPtr& shared() const { return m_world; }
    std::size_t batches() const { return m_batches.size(); }
    const Batch& batch(std::size_t index) const { return m_batches[index]; }
    std::size_t batchOf(std::size_t piece) const { return m_batchOfPiece[piece]; }

    /// From the line to the nearest edge of any of the batch's pieces, horizontally.
    float distance(const Batch& batch, const Segment& line) const;

    /// Calls `visit(index)` for each batch near `area`: those that are apart, or all the others.
    void forEachBatchIn(const Rect& area, bool landmarks, const auto& visit) const
    {
        (landmarks ? m_landmarks : m_ordinary).forEachIn(area, visit);
    }

private:
    WorldPtr m_world;
    bool m_merged;
    std::vector<Batch> m_batches;
    std::vector<std::size_t> m_batchOfPiece;
    SpatialGrid m_ordinary{kCellSize * 2};
    SpatialGrid m_landmarks{kCellSize * 16};
};

} // namespace sf
