#pragma once

#include "perf/Hitch.h"

#include <QImage>
#include <QString>

namespace sf {

/// All that someone else needs to see one hitch, and to make it happen again.
struct BugReport {
    /// How much is kept on each side of it.
    static constexpr Seconds kBefore{8};
    static constexpr Seconds kAfter{3};

    Hitch hitch;
    Recording recording; ///< The seconds round it.
    QImage picture;      ///< Null if the world is not at hand.
    QString world;       ///< As --world takes it; empty for the island.

    /// For a shell in the report's folder. It replays those seconds with the same settings.
    QString commandToReproduce() const;

    /// Makes `folder`, with a page, the same as Markdown, the picture, a capture and a trace. Safe
    /// on any thread.
    Result<> write(const QString& folder) const;
};

} // namespace sf
