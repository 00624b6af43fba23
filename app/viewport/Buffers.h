#pragma once

// Core's meshes and instance tables in the form that Quick3D uploads.

#include "view/DrawLists.h"

#include <QQuick3DGeometry>
#include <QQuick3DInstancing>

namespace sf {

inline QVector3D toQt(Vec3 point)
{
    return {point.x, point.y, point.z};
}

class MeshBuffer final : public QQuick3DGeometry {
public:
    MeshBuffer(const Mesh& mesh, QQuick3DObject& scene);
};

class InstanceBuffer final : public QQuick3DInstancing {
public:
    explicit InstanceBuffer(QQuick3DObject& scene) { setParentItem(&scene); }

    /// Copies the table if it has changed. The render thread reads only the copy.
    void follow(const InstanceTable& table);

protected:
    QByteArray getInstanceBuffer(int* count) override;

private:
    QByteArray m_rows;
    std::optional<std::uint32_t> m_revision;
};

} // namespace sf
