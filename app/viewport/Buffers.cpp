#include "viewport/Buffers.h"

namespace sf {
namespace {

static_assert(sizeof(Instance) == sizeof(QQuick3DInstancing::InstanceTableEntry));

template <typename T>
QByteArray bytesOf(std::span<const T> items)
{
    return QByteArrayView(std::as_bytes(items)).toByteArray();
}

struct MappedVertex {
    Vertex vertex;
    Mapping mapping;
};

std::vector<MappedVertex> mappedVerticesOf(const Mesh& mesh)
{
    std::vector<MappedVertex> mapped(mesh.vertices.size());
    for (std::size_t index = 0; index < mapped.size(); ++index)
        mapped[index] = {mesh.vertices[index], mesh.mappingAt(index)};
    return mapped;
}

} // namespace

MeshBuffer::MeshBuffer(const Mesh& mesh, QQuick3DObject& scene)
{
    setParentItem(&scene);
    addAttribute(Attribute::PositionSemantic, offsetof(Vertex, position), Attribute::F32Type);
    addAttribute(Attribute::TexCoord0Semantic, offsetof(Vertex, colour), Attribute::F32Type);
    addAttribute(Attribute::IndexSemantic, 0, Attribute::U32Type);
    if (mesh.textured()) {
        // Quick3D has no attribute of our own naming, and the real normal is packed elsewhere.
        constexpr int kMapping = offsetof(MappedVertex, mapping);
        addAttribute(Attribute::TexCoord1Semantic, kMapping + offsetof(Mapping, uv),
                     Attribute::F32Type);
        addAttribute(Attribute::NormalSemantic, kMapping + offsetof(Mapping, tile),
                     Attribute::F32Type);
    }
    setStride(mesh.textured() ? sizeof(MappedVertex) : sizeof(Vertex));
    setVertexData(mesh.textured() ? bytesOf<MappedVertex>(mappedVerticesOf(mesh))
                                  : bytesOf<Vertex>(mesh.vertices));
    setIndexData(bytesOf<std::uint32_t>(mesh.indices));
    setBounds(toQt(mesh.bounds.min), toQt(mesh.bounds.max));
}

void InstanceBuffer::follow(const InstanceTable& table)
{
    if (std::exchange(m_revision, table.revision()) == table.revision())
        return;
    m_rows = bytesOf(table.rows());
    markDirty();
}

QByteArray InstanceBuffer::getInstanceBuffer(int* count)
{
    if (count)
        *count = static_cast<int>(m_rows.size() / sizeof(Instance));
    return m_rows;
}

} // namespace sf
