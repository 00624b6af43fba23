#pragma once

#include <QImage>
#include <QQuickItem>

namespace sf {

/// Small pictures that follow things in the world. They share an atlas, and so one draw call, and
/// moving one runs no QML.
class LabelLayer : public QQuickItem {
    Q_OBJECT
    QML_ELEMENT

public:
    struct Label {
        QImage image; ///< Uploaded once for as long as it is the same object.
        QPointF topLeft;

        bool operator==(const Label& other) const
        {
            return image.cacheKey() == other.image.cacheKey() && topLeft == other.topLeft;
        }
    };

    explicit LabelLayer(QQuickItem* parent = nullptr);

    /// Later ones cover earlier ones.
    void setLabels(const std::vector<Label>& labels);
    const std::vector<Label>& labels() const { return m_labels; }

protected:
    QSGNode* updatePaintNode(QSGNode* old, UpdatePaintNodeData*) override;

private:
    std::vector<Label> m_labels;
};

} // namespace sf
