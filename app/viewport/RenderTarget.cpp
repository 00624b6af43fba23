#include "viewport/RenderTarget.h"

#include <rhi/qrhi.h>

namespace sf {
namespace {

QRhiTexture::Format formatOf(const PassSpec& spec, const QRhi& rhi)
{
    if (spec.format == PassSpec::Format::Depth16)
        return QRhiTexture::D16;
    // llvmpipe has a fast path for copying and scaling this one into a window.
    const bool forWindow =
        spec.pass == Pass::Main && rhi.isTextureFormatSupported(QRhiTexture::BGRA8);
    return forWindow ? QRhiTexture::BGRA8 : QRhiTexture::RGBA8;
}

template <typename Resource>
std::unique_ptr<Resource> created(Resource* resource)
{
    resource->create();
    return std::unique_ptr<Resource>(resource);
}

} // namespace

RenderTarget::RenderTarget(QRhi& rhi, Pass pass)
    : m_rhi(rhi),
      m_spec(specOf(pass)),
      m_texture(rhi.newTexture(formatOf(m_spec, rhi), QSize(), 1, QRhiTexture::RenderTarget))
{
}

RenderTarget::~RenderTarget() = default;

bool RenderTarget::fit(QSize size, int samples)
{
    if (std::exchange(m_samples, samples) == samples && m_texture->pixelSize() == size)
        return false;
    m_texture->setPixelSize(size);
    m_texture->create();

    QRhiTextureRenderTargetDescription parts;
    m_multisampled.reset();
    if (m_spec.format == PassSpec::Format::Depth16) {
        parts.setDepthTexture(m_texture.get());
    } else if (samples > 1) {
        m_multisampled = created(
            m_rhi.newRenderBuffer(QRhiRenderBuffer::Color, size, samples, {}, m_texture->format()));
        QRhiColorAttachment colour(m_multisampled.get());
        colour.setResolveTexture(m_texture.get());
        parts.setColorAttachments({colour});
    } else {
        parts.setColorAttachments({m_texture.get()});
    }
    // Every Quick3D shader declares a colour, and Vulkan's validation wants somewhere for it.
    if (parts.depthTexture() && m_rhi.backend() == QRhi::Vulkan) {
        m_unreadColour =
            created(m_rhi.newTexture(QRhiTexture::R8, size, 1, QRhiTexture::RenderTarget));
        parts.setColorAttachments({m_unreadColour.get()});
    }
    if (m_spec.depth) {
        m_depth = created(m_rhi.newRenderBuffer(QRhiRenderBuffer::DepthStencil, size, samples));
        parts.setDepthStencilBuffer(m_depth.get());
    }
    m_target.reset(m_rhi.newTextureRenderTarget(parts));
    m_descriptor.reset(m_target->newCompatibleRenderPassDescriptor());
    m_target->setRenderPassDescriptor(m_descriptor.get());
    m_target->setName(QByteArray(m_spec.name));
    m_target->create();
    return true;
}

} // namespace sf
