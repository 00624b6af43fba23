#pragma once

#include <QCache>
#include <QStaticText>

namespace sf {

/// Draws single lines of plain text in one font. Shaping text is most of what a panel's paint
/// costs, and most of its text is what it was the last time.
class TextCache {
public:
    /// Text that is wider than `rect` ends in an ellipsis.
    void draw(QPainter& painter, const QRect& rect, Qt::Alignment alignment, const QString& text);

private:
    static constexpr int kCapacity = 256;

    QCache<std::pair<QString, int>, QStaticText> m_shaped{kCapacity};
};

} // namespace sf
