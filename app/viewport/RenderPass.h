#pragma once

#include "viewport/PassTimer.h"
#include "viewport/Variants.h"

#include <QSize>
#include <QtQuick3D/QQuick3DRenderExtension>

#include <QColor>
#include <atomic>
#include <memory>

class QRhiTexture;

namespace sf {

/// Draws one pass into a target of its own, in the frames that ask for it, and keeps that for
/// those that do not. A Texture reads it by naming this as its provider.
class RenderPass : public QQuick3DRenderExtension {
    Q_OBJECT

public:
    struct Item {
        QQuick3DObject* model = nullptr;
        IndexRange trimmedTo; ///< In `Job::indices`; empty to draw all of its mesh.
    };

    struct Job {
        Pass pass = Pass::Main;
        QSize size;
        int samples = 1;
        bool redraw = false;
        QColor background = Qt::transparent;
        bool finish = false;     ///< Whether to wait until it has been drawn.
        std::vector<Item> items; ///< In the order of drawing.
        QByteArray indices;
        std::shared_ptr<PassTimer> timer;
    };

    /// What the render thread has done.
    struct Result {
        std::atomic<int> targetsMade = 0;
        std::atomic<std::int64_t> triangles = 0; ///< Given to the driver in the last frame.
        /// Of the first 64 items in the last frame, those whose shader did not build.
        std::atomic<std::uint64_t> unbuilt = 0;
        std::atomic<float> drawingMs = 0; ///< Of `Job::finish`, in the last frame.
        QRhiTexture* texture = nullptr;   ///< For the render thread alone.
    };

    /// The job for the next frame. The render thread takes a copy at sync.
    void setJob(Job job);
    const Job& job() const { return m_job; }
    std::shared_ptr<const Result> result() const { return m_result; }

protected:
    QSSGRenderGraphObject* updateSpatialNode(QSSGRenderGraphObject* node) override;

private:
    Job m_job;
    std::shared_ptr<Result> m_result = std::make_shared<Result>();
};

} // namespace sf
