#pragma once

#include "play/hud/LabelFeed.h"
#include "play/hud/NavigationFeed.h"

namespace sf {

/// Keeps the HUD's values up to date from a game, on timers of its own.
class HudFeed : public QObject {
    Q_OBJECT

public:
    explicit HudFeed(FrameLoop& game);

    /// Shows a line of text, for longer the longer it is.
    /// It replaces an earlier one on the same `topic`.
    void announce(const QString& notice, const QString& topic = {});

private:
    struct Notice {
        QString text;
        std::chrono::milliseconds left;
        QString topic;
    };

    void refresh();
    void refreshGauges();
    void refreshRoom();
    void refreshLoading();
    void refreshDiagnostics();
    QString noticeOf(GameEvent event) const;
    void showNotices(std::chrono::milliseconds elapsed);

    FrameLoop& m_loop;
    Hud& m_hud;
    NavigationFeed m_navigation;
    LabelFeed m_labelFeed;
    QTimer m_refresh;
    QTimer m_diagnostics;
    QList<Notice> m_notices;
    std::size_t m_framesSeen = 0;
    std::size_t m_eventsSeen = 0;
    qsizetype m_failuresAnnounced = 0;
};

} // namespace sf
