#pragma once

// How the panels and the menu write figures and names.

#include "quality/Ladder.h"
#include "streaming/Unit.h"
#include "text/Strings.h"

#include <QLocale>

namespace sf {

inline QString nameOf(Preset preset)
{
    return std::array{tr("Auto"), tr("High"), tr("Medium"), tr("Low")}[std::to_underlying(preset)];
}

inline QString nameOf(UnitState state)
{
    return std::array{tr("Unbuilt"), tr("Queued"), tr("Building"),
                      tr("Built")}[std::to_underlying(state)];
}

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

inline QString formatBytes(std::size_t bytes)
{
    if (bytes < 1024)
        return QString("%1 B").arg(bytes);
    return bytes < (1 << 20) ? QString("%1 KiB").arg(bytes / 1024.0, 0, 'f', 1)
                             : formatMebibytes(bytes) + " MiB";
}

inline QString formatMetres(float metres)
{
    return formatCount(qRound(metres)) + " m";
}

/// Such as 1:07.3.
inline QString formatRaceTime(Seconds time)
{
    const int tenths = qRound(std::max(time.count(), 0.0) * 10);
    return stringOf(formatted("{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10));
}

} // namespace sf
