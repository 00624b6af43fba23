#include "widgets/TextCache.h"

#include <QPainter>
#include <QStyle>

namespace sf {

void TextCache::draw(QPainter& painter, const QRect& rect, Qt::Alignment alignment,
                     const QString& text)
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

} // namespace sf
