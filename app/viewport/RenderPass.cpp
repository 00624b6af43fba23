#include "viewport/RenderPass.h"

#include <QtQuick3DRuntimeRender/private/qssgrhicontext_p.h>
#include <rhi/qrhi.h>
#include <ssg/qquick3dextensionhelpers.h>
#include <ssg/qssgrendercontextcore.h>
#include <ssg/qssgrenderextensions.h>
#include <ssg/qssgrenderhelpers.h>

namespace sf {
namespace {

QRhiTexture::Format formatOf(Pass pass)
{
    constexpr std::array kFormats{QRhiTexture::RGBA8, QRhiTexture::RGBA16F, QRhiTexture::RGBA32F,
                                  QRhiTexture::D16};
    return kFormats[std::to_underlying(specOf(pass).format)];
}

struct Target {
    std::unique_ptr<QRhiTexture> texture;
    std::unique_ptr<QRhiTexture> unreadColour;
    std::unique_ptr<QRhiRenderBuffer> depth;
    std::unique_ptr<QRhiRenderPassDescriptor> descriptor;
    std::unique_ptr<QRhiTextureRenderTarget> target;

    Target(QRhi& rhi, Pass pass, QSize size)
        : texture(rhi.newTexture(formatOf(pass), size, 1, QRhiTexture::RenderTarget))
    {
        texture->create();
        QRhiTextureRenderTargetDescription parts;
        if (specOf(pass).format == PassSpec::Format::Depth16)
            parts.setDepthTexture(texture.get());
        else
            parts.setColorAttachments({texture.get()});
        // Every Quick3D shader declares a colour, and Vulkan's validation wants somewhere for it.
        if (parts.depthTexture() && rhi.backend() == QRhi::Vulkan) {
            unreadColour.reset(rhi.newTexture(QRhiTexture::R8, size, 1, QRhiTexture::RenderTarget));
            unreadColour->create();
            parts.setColorAttachments({unreadColour.get()});
        }
        if (specOf(pass).depth) {
            depth.reset(rhi.newRenderBuffer(QRhiRenderBuffer::DepthStencil, size));
            depth->create();
            parts.setDepthStencilBuffer(depth.get());
        }
        target.reset(rhi.newTextureRenderTarget(parts));
        descriptor.reset(target->newCompatibleRenderPassDescriptor());
        target->setRenderPassDescriptor(descriptor.get());
        target->setName(QByteArray(specOf(pass).name));
        target->create();
    }
};

/// The render thread's half.
class PassRenderer final : public QSSGRenderExtension {
public:
    QSSGExtensionId id{};
    Pass pass = Pass::Main;
    QSize size;
    bool redraw = false;
    QSSGRenderHelpers::NodeList models;
    IndexSubsetBinder subsets;
    std::shared_ptr<std::atomic<int>> targetsMade;

    RenderMode mode() const override { return main() ? RenderMode::Main : RenderMode::Standalone; }
    RenderStage stage() const override
    {
        return main() ? RenderStage::PostColor : RenderStage::PreColor;
    }

    bool prepareData(QSSGFrameData& data) override
    {
        if (main() || size.isEmpty())
            return false;
        if (!m_target || m_target->texture->pixelSize() != size) {
            m_target.emplace(*data.contextInterface()->rhiContext()->rhi(), pass, size);
            ++*targetsMade;
        }
        QSSGRenderExtensionHelpers::registerRenderResult(data, id, m_target->texture.get());
        if (redraw && !models.isEmpty()) {
            const auto context =
                QSSGRenderHelpers::prepareForRender(data, *this, data.activeCamera());
            const auto renderables = QSSGRenderHelpers::createRenderables(
                data, context, models, QSSGRenderHelpers::CreateFlag::Steal);
            m_prepared = QSSGRenderHelpers::commit(data, context, renderables);
        }
        return redraw;
    }

    void prepareRender(QSSGFrameData& data) override
    {
        subsets.apply(data);
        if (redraw && m_target)
            draw(data);
    }

    void render(QSSGFrameData&) override { subsets.restore(); }
    void resetForFrame() override { m_prepared.reset(); }

private:
    bool main() const { return pass == Pass::Main; }

    void draw(QSSGFrameData& data)
    {
        if (m_prepared) {
            QSSGRhiGraphicsPipelineState state = data.getPipelineState();
            state.viewport = QRhiViewport(0, 0, size.width(), size.height());
            state.samples = 1;
            state.flags.setFlag(QSSGRhiGraphicsPipelineState::Flag::UsesScissor, false);
            QSSGRenderHelpers::prepareRenderables(data, *m_prepared, m_target->descriptor.get(),
                                                  state);
        }
        const auto& context = data.contextInterface()->rhiContext();
        context->commandBuffer()->beginPass(m_target->target.get(), Qt::transparent, {1, 0});
        QSSGRHICTX_STAT(context, beginRenderPass(m_target->target.get()));
        if (m_prepared)
            QSSGRenderHelpers::renderRenderables(data, *m_prepared);
        context->commandBuffer()->endPass();
        QSSGRHICTX_STAT(context, endRenderPass());
        subsets.restore();
    }

    std::optional<Target> m_target;
    std::optional<QSSGPrepResultId> m_prepared;
};

} // namespace

void RenderPass::setJob(Job job)
{
    const bool rests = !job.redraw && !m_job.redraw && job.size == m_job.size;
    m_job = std::move(job);
    if (!rests)
        update();
}

QSSGRenderGraphObject* RenderPass::updateSpatialNode(QSSGRenderGraphObject* node)
{
    auto* renderer = node ? static_cast<PassRenderer*>(node) : new PassRenderer;
    renderer->id = QQuick3DExtensionHelpers::getExtensionId(*this);
    renderer->pass = m_job.pass;
    renderer->size = m_job.size;
    renderer->redraw = m_job.redraw;
    renderer->targetsMade = m_targetsMade;
    renderer->subsets.take(m_job.subset);
    renderer->models.clear();
    for (const QQuick3DObject* model : std::as_const(m_job.models))
        renderer->models.append(QQuick3DExtensionHelpers::getNodeId(*model));
    return renderer;
}

} // namespace sf
