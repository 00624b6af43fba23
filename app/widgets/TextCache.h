#pragma once

#include <QCache>
#include <QPainter>
#include <QStaticText>
#include <QStyle>

namespace sf {

/// Draws single lines of plain text in one font. Shaping text is most of what a panel's paint
/// costs, and most of its text is what it was the last time.
class TextCache {
public:
    /// Text that is wider than `rect` ends in an ellipsis.
    void draw(QPainter& painter, const QRect& rect, Qt::Alignment alignment, const QString& text)
    {
        const std::pair key(text, rect.width());
        if (!m_shaped.contains(key)) {
            auto* shaped = new QStaticText(text.simplified());
            shaped->setTextFormat(Qt::PlainText);
            shaped->prepare({}, painter.font());
            if (shaped->size().width() > rect.width()) {
                shaped->setText(
                    painter.fontMetrics().elidedText(shaped->text(), Qt::ElideRight, rect.width()));
                shaped->prepare({}, painter.font());
            }
            m_shaped.insert(key, shaped);
        }
        const QStaticText& shaped = *m_shaped.object(key);
        const QRect place =
            QStyle::alignedRect(Qt::LeftToRight, alignment, shaped.size().toSize(), rect);
        painter.drawStaticText(place.topLeft(), shaped);
    }

private:
    static constexpr int kCapacity = 256;

    QCache<std::pair<QString, int>, QStaticText> m_shaped{kCapacity};
};

} // namespace sf
