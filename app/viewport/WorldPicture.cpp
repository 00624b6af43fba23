#include "viewport/WorldPicture.h"

#include <QQuickWindow>
#include <QSGGeometryNode>
#include <QtQuick/private/qsgtexturematerial_p.h>
#include <rhi/qrhi.h>

namespace sf {
namespace {

/// The pass makes its texture only after the sync, so it is looked up when it is drawn.
class PassTexture final : public QSGTexture {
public:
    explicit PassTexture(std::shared_ptr<const RenderPass::Result> source)
        : m_source(std::move(source))
    {
    }

    QRhiTexture* rhiTexture() const override { return m_source->texture; }
    qint64 comparisonKey() const override { return reinterpret_cast<qint64>(m_source.get()); }
    QSize textureSize() const override
    {
        return rhiTexture() ? rhiTexture()->pixelSize() : QSize(1, 1);
    }
    bool hasAlphaChannel() const override { return false; }
    bool hasMipmaps() const override { return false; }

private:
    std::shared_ptr<const RenderPass::Result> m_source;
};

/// Without a depth buffer, Qt Quick would blend even what is opaque.
class CopyMaterial final : public QSGOpaqueTextureMaterial {
public:
    QSGMaterialType* type() const override
    {
        static QSGMaterialType type;
        return &type;
    }

    QSGMaterialShader* createShader(QSGRendererInterface::RenderMode) const override
    {
        struct Shader final : QSGOpaqueTextureMaterialRhiShader {
            Shader() : QSGOpaqueTextureMaterialRhiShader(1)
            {
                setFlag(UpdatesGraphicsPipelineState);
            }
            bool updateGraphicsPipelineState(RenderState&, GraphicsPipelineState* state,
                                             QSGMaterial*, QSGMaterial*) override
            {
                state->blendEnable = false;
                return true;
            }
        };
        return new Shader;
    }
};

struct PictureNode final : QSGGeometryNode {
    explicit PictureNode(std::shared_ptr<const RenderPass::Result> source)
        : texture(std::move(source))
    {
        copy.setTexture(&texture);
        setMaterial(&copy);
        setGeometry(&corners);
    }

    PassTexture texture;
    CopyMaterial copy;
    QSGGeometry corners{QSGGeometry::defaultAttributes_TexturedPoint2D(), 4};
};

} // namespace

WorldPicture::WorldPicture(QQuickItem* parent) : QQuickItem(parent)
{
    setFlag(ItemHasContents);
    for (const auto changed : {&QQuickItem::widthChanged, &QQuickItem::heightChanged})
        connect(this, changed, this, &QQuickItem::update);
    connect(this, &QQuickItem::smoothChanged, this, &QQuickItem::update);
}

QSGNode* WorldPicture::updatePaintNode(QSGNode* old, UpdatePaintNodeData*)
{
    auto* node = old ? static_cast<PictureNode*>(old) : new PictureNode(m_source);
    const bool upwards = window()->rhi()->isYUpInFramebuffer();
    QSGGeometry::updateTexturedRectGeometry(&node->corners, boundingRect(),
                                            upwards ? QRectF(0, 1, 1, -1) : QRectF(0, 0, 1, 1));
    node->copy.setFiltering(smooth() ? QSGTexture::Linear : QSGTexture::Nearest);
    node->markDirty(QSGNode::DirtyGeometry | QSGNode::DirtyMaterial);
    return node;
}

} // namespace sf
