#pragma once

#include "viewport/Game.h"

namespace sf {

/// Keeps the HUD's values up to date from a game, on timers of its own.
class HudFeed : public QObject {
    Q_OBJECT

public:
    explicit HudFeed(Game& game);

    /// Shows a line of text for some seconds.
    void announce(const QString& notice);

private:
    void refresh();
    void refreshLoading();
    void refreshDiagnostics();

    Game& m_game;
    Hud& m_hud;
    QTimer m_refresh;
    QTimer m_noticeEnd;
    std::size_t m_framesSeen = 0;
    float m_metresWalked = 0;
    qsizetype m_failuresAnnounced = 0;
};

} // namespace sf
