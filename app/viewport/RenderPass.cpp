#include "viewport/RenderPass.h"

#include "viewport/RenderTarget.h"

#include <QtQuick3D/private/qquick3dobject_p.h>
#include <QtQuick3DRuntimeRender/private/qssglayerrenderdata_p.h>
#include <QtQuick3DRuntimeRender/private/qssgrhicontext_p.h>
#include <rhi/qrhi.h>
#include <ssg/qquick3dextensionhelpers.h>
#include <ssg/qssgrendercontextcore.h>
#include <ssg/qssgrenderextensions.h>
#include <ssg/qssgrenderhelpers.h>

#include <bit>

namespace sf {
namespace {

/// The render thread's half. Quick3D makes the pipelines and uniforms. The draws are issued here,
/// since it can draw only whole meshes, in an order of its own, with pipelines for one size.
class PassRenderer final : public QSSGRenderExtension {
public:
    explicit PassRenderer(std::shared_ptr<RenderPass::Result> result) : m_result(std::move(result))
    {
    }
    ~PassRenderer() override { m_result->texture = nullptr; }

    /// Call at sync.
    void take(const RenderPass& pass)
    {
        m_id = QQuick3DExtensionHelpers::getExtensionId(pass);
        m_uploaded = m_uploaded && m_job.indices == pass.job().indices;
        m_job = pass.job();
        m_nodes.clear();
        m_itemOf.clear();
        for (const RenderPass::Item& item : m_job.items) {
            m_itemOf.insert(QQuick3DObjectPrivate::get(item.model)->spatialNode, m_nodes.size());
            m_nodes.append(QQuick3DExtensionHelpers::getNodeId(*item.model));
        }
    }

    RenderMode mode() const override { return RenderMode::Standalone; }
    RenderStage stage() const override { return RenderStage::PreColor; }

    bool prepareData(QSSGFrameData& data) override
    {
        m_result->triangles = 0;
        if (m_job.size.isEmpty())
            return false;
        const ZoneScope zone(Zone::Pass, specOf(m_job.pass).name);
        if (!m_target)
            m_target.emplace(*data.contextInterface()->rhiContext()->rhi(), m_job.pass);
        m_result->targetsMade += m_target->fit(m_job.size, m_job.samples);
        m_result->texture = &m_target->texture();
        QSSGRenderExtensionHelpers::registerRenderResult(data, m_id, m_result->texture);
        if (m_job.redraw && !m_nodes.isEmpty()) {
            const auto context =
                QSSGRenderHelpers::prepareForRender(data, *this, data.activeCamera());
            const auto renderables = QSSGRenderHelpers::createRenderables(
                data, context, m_nodes, QSSGRenderHelpers::CreateFlag::Steal);
            m_prepared = QSSGRenderHelpers::commit(data, context, renderables);
        }
        return m_job.redraw;
    }

    void prepareRender(QSSGFrameData& data) override
    {
        if (!m_job.redraw || !m_target)
            return;
        const ZoneScope zone(Zone::Pass, specOf(m_job.pass).name);
        QSSGRhiContext& context = *data.contextInterface()->rhiContext();
        m_renderables.assign(m_job.items.size(), nullptr);
        if (m_prepared)
            prepareRenderables(data);

        if (m_job.timer)
            m_job.timer->mark(*context.commandBuffer(), m_job.pass);
        record(context);
        if (m_job.timer)
            m_job.timer->mark(*context.commandBuffer(), m_job.pass);

        if (m_job.finish) {
            const ZoneScope waiting(Zone::Finish);
            const auto began = std::chrono::steady_clock::now();
            context.rhi()->finish();
            m_result->drawingMs = FloatMs(std::chrono::steady_clock::now() - began).count();
        }
    }

    void render(QSSGFrameData&) override {}
    void resetForFrame() override { m_prepared.reset(); }

private:
    void record(QSSGRhiContext& context)
    {
        const ZoneScope zone(Zone::Draws);
        QRhiCommandBuffer& commands = *context.commandBuffer();

        commands.beginPass(&m_target->target(), m_job.background, {1, 0}, upload(*context.rhi()));
        QSSGRHICTX_STAT(&context, beginRenderPass(&m_target->target()));
        std::uint64_t unbuilt = 0;
        for (std::size_t index = 0; index < m_renderables.size(); ++index) {
            if (m_renderables[index])
                draw(context, *m_renderables[index], m_job.items[index].trimmedTo);
            else if (index < 64)
                unbuilt |= std::uint64_t{1} << index;
        }
        m_result->unbuilt = unbuilt;
        commands.endPass();
        QSSGRHICTX_STAT(&context, endRenderPass());
    }

    void prepareRenderables(QSSGFrameData& data)
    {
        const ZoneScope zone(Zone::Pipelines);
        using Flag = QSSGRhiGraphicsPipelineState::Flag;
        // Quick3D would make a pipeline for each viewport, though none depends on it.
        QSSGRhiGraphicsPipelineState state;
        state.viewport = QRhiViewport(0, 0, 1, 1);
        state.samples = m_job.samples;
        state.flags = Flag::DepthTestEnabled;
        QSSGRenderHelpers::prepareRenderables(data, *m_prepared, &m_target->descriptor(), state);

        // The low bits of a result's id say which of the layer's lists are its own.
        const auto lists = static_cast<std::uint16_t>(*m_prepared);
        auto& layer = *QSSGLayerRenderData::getCurrent(*data.contextInterface()->renderer());
        const QSSGRenderCamera& camera = *layer.renderedCameras.first();
        for (const auto* list : {&layer.getSortedOpaqueRenderableObjects(camera, lists),
                                 &layer.getSortedTransparentRenderableObjects(camera, lists)}) {
            for (const QSSGRenderableObjectHandle& handle : *list) {
                const auto* renderable = static_cast<const QSSGSubsetRenderable*>(handle.obj);
                if (renderable->rhiRenderData.mainPass.pipeline)
                    m_renderables[m_itemOf.value(&renderable->modelContext.model)] = renderable;
            }
        }
    }

    QRhiResourceUpdateBatch* upload(QRhi& rhi)
    {
        const auto size = static_cast<quint32>(m_job.indices.size());
        if (std::exchange(m_uploaded, true) || size == 0)
            return nullptr;
        if (!m_indices || m_indices->size() < size) {
            m_indices.reset(
                rhi.newBuffer(QRhiBuffer::Dynamic, QRhiBuffer::IndexBuffer, std::bit_ceil(size)));
            m_indices->create();
        }
        QRhiResourceUpdateBatch* batch = rhi.nextResourceUpdateBatch();
        batch->updateDynamicBuffer(m_indices.get(), 0, m_job.indices);
        return batch;
    }

    void draw(QSSGRhiContext& context, const QSSGSubsetRenderable& renderable, IndexRange trimmedTo)
    {
        const QSSGRenderModel& model = renderable.modelContext.model;
        const auto& mesh = renderable.subset;
        const bool trimmed = trimmedTo.count > 0;
        const IndexRange range = trimmed ? trimmedTo : IndexRange{mesh.offset, mesh.count};
        const int copies = model.instancing() ? model.instanceCount() : 1;
        const std::array<QRhiCommandBuffer::VertexInput, 2> inputs{
            {{mesh.rhi.vertexBuffer->buffer(), 0}, {renderable.instanceBuffer, 0}}};

        QRhiCommandBuffer& commands = *context.commandBuffer();
        commands.setGraphicsPipeline(renderable.rhiRenderData.mainPass.pipeline);
        commands.setShaderResources(renderable.rhiRenderData.mainPass.srb);
        commands.setViewport(QRhiViewport(0, 0, m_job.size.width(), m_job.size.height()));
        commands.setVertexInput(0, model.instancing() ? 2 : 1, inputs.data(),
                                trimmed ? m_indices.get() : mesh.rhi.indexBuffer->buffer(), 0,
                                QRhiCommandBuffer::IndexUInt32);
        commands.drawIndexed(range.count, copies, range.first);
        QSSGRHICTX_STAT(&context, drawIndexed(range.count, copies));
        m_result->triangles += std::int64_t{range.count / 3} * copies;
    }

    std::shared_ptr<RenderPass::Result> m_result;
    QSSGExtensionId m_id{};
    RenderPass::Job m_job; ///< Its models belong to the GUI thread, and are not read here.
    QSSGRenderHelpers::NodeList m_nodes;
    QHash<const QSSGRenderGraphObject*, qsizetype> m_itemOf;
    std::optional<RenderTarget> m_target;
    std::unique_ptr<QRhiBuffer> m_indices;
    bool m_uploaded = false;
    std::optional<QSSGPrepResultId> m_prepared;
    std::vector<const QSSGSubsetRenderable*> m_renderables; ///< By item.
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
    auto* renderer = node ? static_cast<PassRenderer*>(node) : new PassRenderer(m_result);
    renderer->take(*this);
    return renderer;
}

} // namespace sf
