#pragma once

#include "view/RenderTable.h"
#include "viewport/IndexSubset.h"

#include <QtQuick3D/QQuick3DRenderExtension>

#include <atomic>

namespace sf {

/// Draws one pass into a target of its own, in the frames that ask for it, and keeps that for
/// those that do not. A Texture reads it by naming this as its provider. Quick3D draws the main
/// pass itself, so for that one this only trims the meshes.
class RenderPass : public QQuick3DRenderExtension {
    Q_OBJECT

public:
    struct Job {
        Pass pass = Pass::Main;
        QSize size;
        bool redraw = false;
        QList<QQuick3DObject*> models; ///< The main pass loses them.
        IndexSubset subset;
    };

    /// The job for the next frame. The render thread takes a copy at sync.
    void setJob(Job job);
    const Job& job() const { return m_job; }

    /// How many times its render target has been made. Safe on any thread.
    int targetsMade() const { return *m_targetsMade; }

protected:
    QSSGRenderGraphObject* updateSpatialNode(QSSGRenderGraphObject* node) override;

private:
    Job m_job;
    std::shared_ptr<std::atomic<int>> m_targetsMade = std::make_shared<std::atomic<int>>(0);
};

} // namespace sf
