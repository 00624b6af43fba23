#pragma once

#include "storage/Preferences.h"
#include "together/Session.h"

class QWidget;

namespace sf {

/// What the pause menu's pages hold, and what their rows do.
class Pages : public QObject {
    Q_OBJECT

public:
    /// `window` is what full screen and quitting apply to.
    Pages(Game& game, Session& session, Preferences& preferences, QWidget& window);
    ~Pages() override;

private:
    using Items = std::vector<MenuItem>;

    Items game();
    Items map();
    Items journal();
    Items avatar();
    Items settings();
    Items controls();
    Items players();

    void travelTo(const Place& place);
    void followMenu();

    Game& m_game;
    Session& m_session;
    Runtime& m_runtime;
    Menu& m_menu;
    Preferences& m_preferences;
    QWidget& m_window;
    std::optional<Orbit> m_orbitBeforePortrait;
    QTimer m_refresh;
};

} // namespace sf
