#include "viewport/Buffers.h"

namespace sf {
namespace {

static_assert(sizeof(Instance) == sizeof(QQuick3DInstancing::InstanceTableEntry));

template <typename T>
QByteArray bytesOf(std::span<const T> items)
{
    return QByteArrayView(std::as_bytes(items)).toByteArray();
}

QVector3D toQt(Vec3 point)
{
    return {point.x, point.y, point.z};
}

} // namespace

MeshBuffer::MeshBuffer(const Mesh& mesh, QQuick3DObject& scene)
{
    setParentItem(&scene);
    setStride(sizeof(Vertex));
    addAttribute(Attribute::PositionSemantic, offsetof(Vertex, position), Attribute::F32Type);
    addAttribute(Attribute::TexCoord0Semantic, offsetof(Vertex, colour), Attribute::F32Type);
    addAttribute(Attribute::IndexSemantic, 0, Attribute::U32Type);
    setVertexData(bytesOf<Vertex>(mesh.vertices));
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
