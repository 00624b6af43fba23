#pragma once

#include "viewport/Picture.h"

#include <QPainter>
#include <QSvgRenderer>

namespace sf {

/// An icon: an SVG path in a square of 24 units, stroked in one colour at the screen's own pixels.
class Drawing : public Picture {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(QString path MEMBER m_path NOTIFY restyled)
    Q_PROPERTY(QColor ink MEMBER m_ink NOTIFY restyled)

public:
    explicit Drawing(QQuickItem* parent = nullptr) : Picture(parent)
    {
        connect(this, &Drawing::restyled, this, &QQuickItem::polish);
        connect(this, &QQuickItem::widthChanged, this, &QQuickItem::polish);
        connect(this, &QQuickItem::visibleChanged, this, &QQuickItem::polish);
    }

signals:
    void restyled();

protected:
    void updatePolish() override
    {
        int side = qRound(width() * window()->effectiveDevicePixelRatio());
        if (const std::tuple wanted(m_path, m_ink, side);
            !isVisible() || std::exchange(m_drawn, wanted) == wanted)
            return;
        if (m_path.isEmpty() || side <= 0)
            return setImage({});
        // llvmpipe would compile another shader for a power of two.
        side += int{std::has_single_bit(static_cast<unsigned>(side))};
        QImage image(side, side, QImage::Format_ARGB32_Premultiplied);
        image.fill(Qt::transparent);
        QPainter painter(&image);
        QSvgRenderer(
            QString("<svg viewBox='0 0 24 24'><path d='%1' stroke='%2' fill='none' "
                    "stroke-width='2' stroke-linecap='round' stroke-linejoin='round'/></svg>")
                .arg(m_path, m_ink.name())
                .toUtf8())
            .render(&painter);
        painter.end();
        setImage(image);
    }

private:
    QString m_path;
    QColor m_ink;
    std::tuple<QString, QColor, int> m_drawn;
};

} // namespace sf
