#pragma once

#include <QImage>
#include <QQuickItem>
#include <QQuickWindow>
#include <QSGImageNode>

namespace sf {

/// Shows an image that C++ has painted, stretched over the item.
class Picture : public QQuickItem {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(QImage image READ image WRITE setImage NOTIFY imageChanged)
    Q_PROPERTY(bool empty READ empty NOTIFY imageChanged)

public:
    explicit Picture(QQuickItem* parent = nullptr) : QQuickItem(parent)
    {
        setFlag(ItemHasContents);
        connect(this, &QQuickItem::widthChanged, this, &QQuickItem::update);
        connect(this, &QQuickItem::heightChanged, this, &QQuickItem::update);
    }

    const QImage& image() const { return m_image; }
    bool empty() const { return m_image.isNull(); }
    void setImage(const QImage& image)
    {
        m_image = image;
        m_uploaded = false;
        update();
        emit imageChanged();
    }

signals:
    void imageChanged();

protected:
    QSGNode* updatePaintNode(QSGNode* old, UpdatePaintNodeData*) override
    {
        if (empty()) {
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

private:
    QImage m_image;
    bool m_uploaded = false;
};

} // namespace sf
