#pragma once

#include "play/hud/ItemPictures.h"
#include "viewport/FrameLoop.h"

#include <deque>

namespace sf {

/// Gives each win and each find its moment, one after another, and shows the purse.
class MomentFeed : public QObject {
    Q_OBJECT

public:
    explicit MomentFeed(FrameLoop& game);

private:
    struct Moment {
        QString kind;
        QString text;
        QString icon;
        QImage picture;
        bool grand = false; ///< A win, which has confetti and stays longer.
    };

    void refresh();
    void note(GameEvent event);
    void note(const StoryClient::Notice& notice);
    void noteGain(FlagId id, FlagValue value);
    void noteNewWeapons();
    void show();

    FrameLoop& m_loop;
    const Runtime& m_runtime = m_loop.runtime();
    Hud& m_hud;
    ItemPictures m_pictures{m_runtime};
    std::deque<Moment> m_moments; ///< The first is on show.
    Seconds m_age{};
    Seconds m_refreshedAt{};
    Hero m_hero;          ///< As of the last refresh.
    bool m_armed = false; ///< A weapon has been announced, and is yet to be named.
    QString m_foe;
    std::size_t m_eventsSeen = 0;
    std::size_t m_noticesSeen = 0;
    QTimer m_refresh;
};

} // namespace sf
