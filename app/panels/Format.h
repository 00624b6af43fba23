#pragma once

// How the panels write figures.

#include <QLocale>

#include <optional>

namespace sf {

inline QString formatCount(qint64 count)
{
    return QLocale(QLocale::English).toString(count);
}

inline QString formatMs(std::optional<float> ms)
{
    return ms ? QString("%1 ms").arg(*ms, 0, 'f', *ms < 10 ? 2 : 1) : "unknown";
}

inline QString formatMebibytes(std::size_t bytes)
{
    return QString::number(static_cast<double>(bytes) / (1 << 20), 'f', 2);
}

} // namespace sf
