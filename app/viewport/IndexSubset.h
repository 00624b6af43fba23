#pragma once

#include <QByteArray>
#include <QList>

#include <memory>
#include <vector>

class QQuick3DObject;
class QSSGFrameData;
class QSSGRhiBuffer;
struct QSSGRenderModel;
struct QSSGRenderSubset;

namespace sf {

/// The models of a pass that draw only some of their triangles, and the indices of those.
struct IndexSubset {
    struct Cut {
        QQuick3DObject* model = nullptr;
        quint32 first = 0; ///< In `indices`.
        quint32 count = 0;
    };

    std::vector<Cut> cuts;
    QByteArray indices;
};

/// Lends Quick3D's meshes another index buffer while a pass is recorded. Quick3D itself can draw
/// only a whole geometry, and uploads all of one that is edited. Belongs to the render thread.
class IndexSubsetBinder {
public:
    /// Call at sync.
    void take(const IndexSubset& wanted);

    /// Call outside a render pass, before the models are drawn.
    void apply(const QSSGFrameData& frame);

    /// Call in the same frame, after they are drawn.
    void restore();

private:
    struct Slice {
        const QSSGRenderModel* model = nullptr;
        quint32 first = 0;
        quint32 count = 0;
    };

    struct Loan {
        QSSGRenderSubset* subset = nullptr;
        std::shared_ptr<QSSGRhiBuffer> buffer;
        quint32 first = 0;
        quint32 count = 0;

        void swap();
    };

    void upload(const QSSGFrameData& frame);

    std::vector<Slice> m_slices;
    QByteArray m_indices;
    bool m_uploaded = false;
    std::shared_ptr<QSSGRhiBuffer> m_buffer;
    std::vector<Loan> m_loans;
};

} // namespace sf
