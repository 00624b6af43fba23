#pragma once

#include "streaming/Unit.h"

#include <utility>

namespace sf {

/// Which shader draws something. With `Draw::table` and `Draw::textured`, it names one material.
enum class Shading : std::uint8_t {
    Vertex,      ///< Sun and sky, per vertex.
    VertexLamps, ///< The same with the eight slots.
    Pixel,       ///< Sun with its shadow map, per pixel.
    PixelLamps,  ///< The same with the eight slots.
    Distant,     ///< As Vertex, fading out towards the build distance.
    Depth,       ///< Into the shadow map.
    Sky,
    Sea,
    Blob,
    Halo,
};

/// The order of drawing. What usually hides most comes first, so fewer pixels are shaded; what
/// blends comes last.
enum class Layer : std::uint8_t {
    Figures,
    Pieces,
    Scatter,
    Terrain,
    Sky,
    Sea,
    Distant,
    Blobs,
    Halos
};

/// Rows of instances, rewritten each frame in place. Its revision changes only when they do.
class InstanceTable {
public:
    /// Rows beyond this many are not drawn, and are counted as left out.
    static constexpr std::size_t kCapacity = 8192;

    InstanceTable() { m_rows.reserve(kCapacity); }

    void add(const Instance& instance)
    {
        if (m_count == kCapacity) {
            ++m_leftOut;
            return;
        }
        if (m_count == m_rows.size()) {
            m_rows.push_back(instance);
            ++m_revision;
        } else if (m_rows[m_count] != instance) {
            m_rows[m_count] = instance;
            ++m_revision;
        }
        ++m_count;
    }

    /// Makes the rows added since the last call the table's contents. Returns how many did not fit.
    int finish()
    {
        m_revision += m_rows.size() != m_count;
        m_rows.resize(std::exchange(m_count, 0));
        return std::exchange(m_leftOut, 0);
    }

    std::span<const Instance> rows() const { return m_rows; }
    std::uint32_t revision() const { return m_revision; }

private:
    std::vector<Instance> m_rows;
    std::size_t m_count = 0;
    int m_leftOut = 0;
    std::uint32_t m_revision = 0;
};

/// One draw call. Meshes that are not instanced are in world coordinates.
struct Draw {
    MeshId mesh;
    const InstanceTable* table = nullptr; ///< Lives as long as the view that lists it.
    Shading shading = Shading::Vertex;
    Layer layer = Layer::Pieces;
    bool textured = false; ///< `Listing` sets it from the mesh.
};

/// With its instances multiplied.
inline std::int64_t trianglesOf(const Draw& draw, const MeshStore& meshes)
{
    return meshes[draw.mesh].triangles * (draw.table ? std::ssize(draw.table->rows()) : 1);
}

/// Adds to a count, which stops at the most that it can hold.
inline void addCapped(int& count, std::int64_t more)
{
    count = static_cast<int>(std::min<std::int64_t>(count + more, std::numeric_limits<int>::max()));
}

struct DrawCounts {
    int triangles = 0; ///< Over both passes, instances multiplied.
    int things = 0;    ///< Pieces and scattered items in view, without ground cover.
    int groundCover = 0;
    int figures = 0;
    int others = 0;  ///< Other players in view.
    int unbuilt = 0; ///< Units in view that are still to be built, at any distance.
    int popIns = 0;  ///< Things first seen this frame to be unbuilt inside the fade band.
    int leftOut = 0; ///< Instances that did not fit their table.
};

/// All that one frame draws.
struct DrawLists {
    std::vector<Draw> colour;
    std::vector<Draw> shadow; ///< Empty when the shadow map is not redrawn.
    DrawCounts counts;

    int drawCalls() const { return static_cast<int>(colour.size() + shadow.size()); }
};

} // namespace sf
