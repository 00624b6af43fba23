#pragma once

#include "streaming/Unit.h"
#include "view/DrawSource.h"
#include "view/RenderTable.h"

namespace sf {

/// Rows of instances, rewritten each frame in place. Its revision changes only when they do.
class InstanceTable {
public:
    /// Room for this many is made at the start, and more when it is needed.
    static constexpr std::size_t kUsualRows = 8192;

    InstanceTable() { m_rows.reserve(kUsualRows); }

    void add(const Instance& instance)
    {
        if (m_count == m_rows.size()) {
            m_rows.push_back(instance);
            ++m_revision;
        } else if (m_rows[m_count] != instance) {
            m_rows[m_count] = instance;
            ++m_revision;
        }
        ++m_count;
    }

    /// Makes the rows added since the last call the table's contents.
    void finish()
    {
        m_revision += m_rows.size() != m_count;
        m_rows.resize(std::exchange(m_count, 0));
    }

    std::span<const Instance> rows() const { return m_rows; }
    std::uint32_t revision() const { return m_revision; }

private:
    std::vector<Instance> m_rows;
    std::size_t m_count = 0;
    std::uint32_t m_revision = 0;
};

/// One draw call.
struct Draw {
    MeshId mesh;
    const InstanceTable* table = nullptr; ///< Lives as long as the view that lists it.
    Shading shading = Shading::Vertex;
    Layer layer = Layer::Pieces;

    // `DrawListBuilder` sets these.
    std::span<const IndexRange> ranges; ///< Of the mesh to draw, or empty for all of it.
    DrawSource source;
    bool textured = false;
    bool skinned = false;
    int triangles = 0; ///< Of one copy.

    int copies() const { return table ? static_cast<int>(table->rows().size()) : 1; }
    std::int64_t allTriangles() const { return std::int64_t{triangles} * copies(); }
};

/// Adds to a count, which stops at the most that it can hold.
inline void addCapped(int& count, std::int64_t more)
{
    count = static_cast<int>(std::min<std::int64_t>(count + more, std::numeric_limits<int>::max()));
}

struct DrawCounts {
    int triangles = 0; ///< Over all passes, instances multiplied.
    int things = 0;    ///< Pieces and scattered items in the field of view, without ground cover.
    int hidden = 0;    ///< Of those, the ones that are behind a house or a hill, and are not drawn.
    int groundCover = 0;
    int figures = 0;
    int monsters = 0;
    int animated = 0; ///< Entities in view whose pose changes with time.
    int bodies = 0;   ///< In view.
    int posed = 0;    ///< Skins whose joints were worked out anew.
    int others = 0;   ///< Other players in view.
    int unbuilt = 0;  ///< Units in view that are still to be built, at any distance.
    int popIns = 0;   ///< Things first seen this frame to be unbuilt inside the fade band.

    int moving() const { return animated + bodies; }
};

struct DrawLoad {
    int drawCalls = 0;
    int triangles = 0;
};

/// All that one frame draws. The shadow pass is empty when its map is not redrawn.
struct DrawLists : ByPass<std::vector<Draw>> {
    /// When `ranges` is full, meshes are drawn whole.
    static constexpr std::size_t kMostRanges = 16'384;
    /// A mesh with more clusters keeps their order.
    static constexpr std::size_t kMostSorted = 1024;

    std::vector<IndexRange> ranges;                    ///< What the draws' spans borrow.
    std::vector<std::pair<float, IndexRange>> sorting; ///< Room for `DrawListBuilder` to work in.
    DrawCounts counts;

    /// Three rows of a matrix for each joint of each skin. An instance says where its own begin.
    std::vector<Vec4> joints;
    std::uint32_t jointsRevision = 0;

    int drawCalls() const { return std::ranges::distance(*this | std::views::join); }

    /// The load of the colour and shadow passes, which a world's budget applies to.
    DrawLoad budgeted() const
    {
        DrawLoad load;
        for (const Pass pass : {Pass::Main, Pass::Shadow}) {
            load.drawCalls += static_cast<int>((*this)[pass].size());
            for (const Draw& draw : (*this)[pass])
                addCapped(load.triangles, draw.allTriangles());
        }
        return load;
    }
};

} // namespace sf
