#pragma once

#include <QImage>
#include <QQuickItem>

namespace sf {

/// Shows an image that C++ has painted, stretched over the item.
class Picture : public QQuickItem {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(QImage image READ image WRITE setImage NOTIFY imageChanged)

public:
    explicit Picture(QQuickItem* parent = nullptr);

    const QImage& image() const { return m_image; }
    void setImage(const QImage& image);

signals:
    void imageChanged();

protected:
    QSGNode* updatePaintNode(QSGNode* old, UpdatePaintNodeData*) override;

private:
    QImage m_image;
    bool m_uploaded = false;
};

} // namespace sf
