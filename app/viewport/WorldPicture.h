#pragma once

#include "viewport/RenderPass.h"

#include <QQuickItem>

namespace sf {

/// Shows what the main pass drew, stretched over the item.
class WorldPicture : public QQuickItem {
    Q_OBJECT
    QML_ELEMENT

public:
    explicit WorldPicture(QQuickItem* parent = nullptr);

    /// Call it once, before the first frame.
    void setSource(const RenderPass& pass) { m_source = pass.result(); }

protected:
    QSGNode* updatePaintNode(QSGNode* old, UpdatePaintNodeData*) override;

private:
    std::shared_ptr<const RenderPass::Result> m_source;
};

} // namespace sf
