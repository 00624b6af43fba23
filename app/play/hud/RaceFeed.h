#pragma once

#include "viewport/FrameLoop.h"

namespace sf {

/// How the player did in the latest race, or null if they are not done.
const message::RaceResult* ownResultIn(const Runtime& runtime);

/// Shows a race's countdown, its clock and then for a while its results.
class RaceFeed : public QObject {
    Q_OBJECT

public:
    RaceFeed(Hud& hud, const Runtime& runtime);

private:
    void refresh();
    QString progressIn(std::size_t goal) const;
    QStringList results() const;

    Hud& m_hud;
    const Runtime& m_runtime;
    std::size_t m_resultsSeen = 0;
    Seconds m_resultAt{};
    QTimer m_refresh;
};

} // namespace sf
