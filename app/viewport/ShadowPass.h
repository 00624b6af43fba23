#pragma once

#include <QtQuick3D/QQuick3DRenderExtension>

#include <atomic>
#include <memory>

namespace sf {

/// Draws the sun's shadow map before the colour pass, in the frames that ask for it, and keeps it
/// for those that do not. A Texture reads it by naming this as its provider.
class ShadowPass : public QQuick3DRenderExtension {
    Q_OBJECT
    QML_ELEMENT

public:
    struct Job {
        int size = 0;
        bool redraw = false;
        QList<QQuick3DObject*> casters; ///< With a depth material. The colour pass loses them.
    };

    /// The job for the next frame. The render thread takes a copy at sync.
    void setJob(const Job& job);

    /// How many times the map's render target has been made. Safe on any thread.
    int targetsMade() const { return *m_targetsMade; }

protected:
    QSSGRenderGraphObject* updateSpatialNode(QSSGRenderGraphObject* node) override;

private:
    Job m_job;
    std::shared_ptr<std::atomic<int>> m_targetsMade = std::make_shared<std::atomic<int>>(0);
};

} // namespace sf
