#include "geometry/MeshStore.h"

#include <cassert>

namespace sf {

MeshId MeshStore::add(Mesh mesh)
{
    if (mesh.empty())
        return {};
    if (m_free.empty()) {
        m_free.push_back(static_cast<std::uint32_t>(m_entries.size()));
        m_entries.emplace_back();
        m_contents.emplace_back();
        m_free.reserve(m_entries.capacity());
    }
    const MeshId id{m_free.back(), ++m_revision};
    m_free.pop_back();
    const Vec3 origin = mesh.origin.value_or(Vec3(0));
    const Box bounds{mesh.bounds.min + origin, mesh.bounds.max + origin};
    m_entries[id.index] = {id,
                           bounds,
                           mesh.triangles(),
                           mesh.bytes(),
                           mesh.textured(),
                           mesh.skinned(),
                           mesh.clusters,
                           mesh.origin};
    m_contents[id.index] = std::move(mesh);
    return id;
}

void MeshStore::remove(MeshId id)
{
    if (!id)
        return;
    takeContents(id);
    m_entries[id.index] = {};
    m_free.push_back(id.index);
    ++m_revision;
}

Mesh MeshStore::takeContents(MeshId id)
{
    assert(m_entries[id.index].id == id);
    return std::exchange(m_contents[id.index], {});
}

const MeshStore::Entry& MeshStore::operator[](MeshId id) const
{
    assert(id && m_entries[id.index].id == id);
    return m_entries[id.index];
}

} // namespace sf
