#include "viewport/ShadowPass.h"

#include <QtQuick3DRuntimeRender/private/qssgrhicontext_p.h>
#include <rhi/qrhi.h>
#include <ssg/qquick3dextensionhelpers.h>
#include <ssg/qssgrendercontextcore.h>
#include <ssg/qssgrenderextensions.h>
#include <ssg/qssgrenderhelpers.h>

namespace sf {
namespace {

/// Depth goes into a colour texture, since materials cannot sample a depth attachment.
struct Target {
    std::unique_ptr<QRhiTexture> texture;
    std::unique_ptr<QRhiRenderBuffer> depth;
    std::unique_ptr<QRhiRenderPassDescriptor> pass;
    std::unique_ptr<QRhiTextureRenderTarget> target;

    Target(QRhi& rhi, QSize size)
        : texture(rhi.newTexture(QRhiTexture::R32F, size, 1, QRhiTexture::RenderTarget)),
          depth(rhi.newRenderBuffer(QRhiRenderBuffer::DepthStencil, size))
    {
        texture->create();
        depth->create();
        target.reset(rhi.newTextureRenderTarget({QRhiColorAttachment(texture.get()), depth.get()}));
        pass.reset(target->newCompatibleRenderPassDescriptor());
        target->setRenderPassDescriptor(pass.get());
        target->setName("Sun shadow");
        target->create();
    }
};

/// The render thread's half.
class ShadowRenderer final : public QSSGRenderExtension {
public:
    QSSGExtensionId id{};
    QSize size;
    bool redraw = false;
    QSSGRenderHelpers::NodeList casters;
    std::shared_ptr<std::atomic<int>> targetsMade;

    RenderMode mode() const override { return RenderMode::Standalone; }
    RenderStage stage() const override { return RenderStage::PreColor; }

    bool prepareData(QSSGFrameData& data) override
    {
        if (size.isEmpty())
            return false;
        if (!m_target || m_target->texture->pixelSize() != size) {
            m_target.emplace(*data.contextInterface()->rhiContext()->rhi(), size);
            ++*targetsMade;
        }
        QSSGRenderExtensionHelpers::registerRenderResult(data, id, m_target->texture.get());
        if (redraw && !casters.isEmpty()) {
            // The depth materials ignore the camera, and use the sun's matrix.
            const auto context =
                QSSGRenderHelpers::prepareForRender(data, *this, data.activeCamera());
            const auto renderables = QSSGRenderHelpers::createRenderables(
                data, context, casters, QSSGRenderHelpers::CreateFlag::Steal);
            m_prepared = QSSGRenderHelpers::commit(data, context, renderables);
        }
        return redraw;
    }

    void prepareRender(QSSGFrameData& data) override
    {
        if (!redraw || !m_target)
            return;
        if (m_prepared) {
            QSSGRhiGraphicsPipelineState state = data.getPipelineState();
            state.viewport = QRhiViewport(0, 0, size.width(), size.height());
            state.samples = 1;
            state.flags.setFlag(QSSGRhiGraphicsPipelineState::Flag::UsesScissor, false);
            QSSGRenderHelpers::prepareRenderables(data, *m_prepared, m_target->pass.get(), state);
        }
        const auto& context = data.contextInterface()->rhiContext();
        context->commandBuffer()->beginPass(m_target->target.get(), Qt::white, {1, 0});
        QSSGRHICTX_STAT(context, beginRenderPass(m_target->target.get()));
        if (m_prepared)
            QSSGRenderHelpers::renderRenderables(data, *m_prepared);
        context->commandBuffer()->endPass();
        QSSGRHICTX_STAT(context, endRenderPass());
    }

    void render(QSSGFrameData&) override {}
    void resetForFrame() override { m_prepared.reset(); }

private:
    std::optional<Target> m_target;
    std::optional<QSSGPrepResultId> m_prepared;
};

} // namespace

void ShadowPass::setJob(const Job& job)
{
    m_job = job;
    update();
}

QSSGRenderGraphObject* ShadowPass::updateSpatialNode(QSSGRenderGraphObject* node)
{
    auto* renderer = node ? static_cast<ShadowRenderer*>(node) : new ShadowRenderer;
    renderer->id = QQuick3DExtensionHelpers::getExtensionId(*this);
    renderer->size = {m_job.size, m_job.size};
    renderer->redraw = m_job.redraw;
    renderer->targetsMade = m_targetsMade;
    renderer->casters.clear();
    for (const QQuick3DObject* caster : std::as_const(m_job.casters))
        renderer->casters.append(QQuick3DExtensionHelpers::getNodeId(*caster));
    return renderer;
}

} // namespace sf
