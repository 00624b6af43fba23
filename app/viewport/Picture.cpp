#include "viewport/Picture.h"

#include <QQuickWindow>
#include <QSGImageNode>

namespace sf {

Picture::Picture(QQuickItem* parent) : QQuickItem(parent)
{
    setFlag(ItemHasContents);
    connect(this, &QQuickItem::widthChanged, this, &QQuickItem::update);
    connect(this, &QQuickItem::heightChanged, this, &QQuickItem::update);
}

void Picture::setImage(const QImage& image)
{
    m_image = image;
    m_uploaded = false;
    update();
    emit imageChanged();
}

QSGNode* Picture::updatePaintNode(QSGNode* old, UpdatePaintNodeData*)
{
    if (m_image.isNull()) {
        delete old;
        return nullptr;
    }
    auto* node = old ? static_cast<QSGImageNode*>(old) : window()->createImageNode();
    if (!std::exchange(m_uploaded, true) || !old) {
        node->setOwnsTexture(true);
        node->setTexture(window()->createTextureFromImage(m_image));
    }
    node->setFiltering(QSGTexture::Linear);
    node->setRect(boundingRect());
    return node;
}

} // namespace sf
