#pragma once

#include "view/RenderTable.h"

#include <QSize>

#include <memory>

class QRhi;
class QRhiRenderBuffer;
class QRhiRenderPassDescriptor;
class QRhiTexture;
class QRhiTextureRenderTarget;

namespace sf {

/// The texture that a pass draws into, with its depth buffer. Belongs to the render thread.
class RenderTarget {
public:
    RenderTarget(QRhi& rhi, Pass pass);
    ~RenderTarget();

    /// Returns whether it had to be made anew. The texture stays the same object.
    bool fit(QSize size, int samples);

    QRhiTexture& texture() const { return *m_texture; }
    QRhiTextureRenderTarget& target() const { return *m_target; }
    QRhiRenderPassDescriptor& descriptor() const { return *m_descriptor; }

private:
    QRhi& m_rhi;
    const PassSpec& m_spec;
    int m_samples = 0;
    std::unique_ptr<QRhiTexture> m_texture;
    std::unique_ptr<QRhiTexture> m_unreadColour;
    std::unique_ptr<QRhiRenderBuffer> m_multisampled;
    std::unique_ptr<QRhiRenderBuffer> m_depth;
    std::unique_ptr<QRhiRenderPassDescriptor> m_descriptor;
    std::unique_ptr<QRhiTextureRenderTarget> m_target;
};

} // namespace sf
