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

struct SkinnedVertex {
    MappedVertex mapped;
    Vec3 influences;
};

/// The vertices, with their mappings and influences beside them if the mesh has any.
QByteArray verticesOf(const Mesh& mesh, std::size_t stride)
{
    if (stride == sizeof(Vertex))
        return bytesOf<Vertex>(mesh.vertices);
    QByteArray bytes;
    bytes.reserve(static_cast<qsizetype>(stride) * std::ssize(mesh.vertices));
    for (std::size_t index = 0; index < mesh.vertices.size(); ++index) {
        const SkinnedVertex whole{{mesh.vertices[index], mesh.mappingAt(index)},
                                  mesh.skinned() ? mesh.influences[index].packed() : Vec3()};
        bytes.append(QByteArrayView(std::as_bytes(std::span(&whole, 1)).first(stride)));
    }
    return bytes;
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
    std::size_t stride = mesh.textured() ? sizeof(MappedVertex) : sizeof(Vertex);
    if (mesh.skinned()) {
        addAttribute(Attribute::TangentSemantic, offsetof(SkinnedVertex, influences),
                     Attribute::F32Type);
        stride = sizeof(SkinnedVertex);
    }
    setStride(static_cast<int>(stride));
    setVertexData(verticesOf(mesh, stride));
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
