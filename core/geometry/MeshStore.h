#pragma once

#include "geometry/Mesh.h"

namespace sf {

/// Names a mesh in a MeshStore. An index is reused, but never with the same generation.
struct MeshId {
    std::uint32_t index = 0;
    std::uint32_t generation = 0; ///< 0 names no mesh.

    explicit operator bool() const { return generation != 0; }
    bool operator==(const MeshId&) const = default;
};

/// Every mesh that may be drawn now. The renderer mirrors it; without one it is the census.
/// Belongs to the thread that presents frames. Removing a mesh allocates nothing.
class MeshStore {
public:
    struct Entry {
        MeshId id;  ///< Empty while the entry is free.
        Box bounds; ///< In the world, if the mesh has an origin there.
        int triangles = 0;
        std::size_t bytes = 0;
        bool textured = false;
        bool skinned = false;
        std::vector<Cluster> clusters;
        std::optional<Vec3> origin;
    };

    /// An empty mesh is not stored, and gives an empty id.
    MeshId add(Mesh mesh);
    void remove(MeshId id);

    /// Gives up a mesh's vertices and indices, once, to the renderer that keeps them from then on.
    Mesh takeContents(MeshId id);

    const Entry& operator[](MeshId id) const;
    std::span<const Entry> entries() const { return m_entries; }
    int count() const { return static_cast<int>(m_entries.size() - m_free.size()); }

    /// Changes with every addition and removal.
    std::uint32_t revision() const { return m_revision; }

private:
    std::vector<Entry> m_entries;
    std::vector<Mesh> m_contents;
    std::vector<std::uint32_t> m_free;
    std::uint32_t m_revision = 0;
};

} // namespace sf
