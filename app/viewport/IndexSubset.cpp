#include "viewport/IndexSubset.h"

#include <QtQuick3D/private/qquick3dobject_p.h>
#include <QtQuick3DRuntimeRender/private/qssgrenderbuffermanager_p.h>
#include <QtQuick3DRuntimeRender/private/qssgrendermesh_p.h>
#include <QtQuick3DRuntimeRender/private/qssgrendermodel_p.h>
#include <ssg/qssgrendercontextcore.h>
#include <ssg/qssgrenderextensions.h>

#include <bit>

namespace sf {

void IndexSubsetBinder::take(const IndexSubset& wanted)
{
    m_slices.clear();
    for (const auto& [model, first, count] : wanted.cuts) {
        const QSSGRenderGraphObject* node = QQuick3DObjectPrivate::get(model)->spatialNode;
        m_slices.push_back({static_cast<const QSSGRenderModel*>(node), first, count});
    }
    m_uploaded = m_uploaded && m_indices == wanted.indices;
    m_indices = wanted.indices;
}

void IndexSubsetBinder::apply(const QSSGFrameData& frame)
{
    if (m_slices.empty())
        return;
    if (!std::exchange(m_uploaded, true))
        upload(frame);
    const QSSGBufferManager& meshes = *frame.contextInterface()->bufferManager();
    for (const auto& [model, first, count] : m_slices) {
        if (QSSGRenderMesh* mesh = meshes.getMeshForPicking(*model))
            m_loans.emplace_back(mesh->subsets.data(), m_buffer, first, count).swap();
    }
}

void IndexSubsetBinder::restore()
{
    for (Loan& loan : m_loans)
        loan.swap();
    m_loans.clear();
}

void IndexSubsetBinder::upload(const QSSGFrameData& frame)
{
    QSSGRhiContext& context = *frame.contextInterface()->rhiContext();
    const auto size = static_cast<quint32>(m_indices.size());
    if (!m_buffer || m_buffer->buffer()->size() < size) {
        m_buffer =
            std::make_shared<QSSGRhiBuffer>(context, QRhiBuffer::Dynamic, QRhiBuffer::IndexBuffer,
                                            0, std::bit_ceil(size), QRhiCommandBuffer::IndexUInt32);
    }
    QRhiResourceUpdateBatch* batch = context.rhi()->nextResourceUpdateBatch();
    batch->updateDynamicBuffer(m_buffer->buffer(), 0, m_indices);
    context.commandBuffer()->resourceUpdate(batch);
}

void IndexSubsetBinder::Loan::swap()
{
    std::swap(subset->rhi.indexBuffer, buffer);
    std::swap(subset->offset, first);
    std::swap(subset->count, count);
}

} // namespace sf
