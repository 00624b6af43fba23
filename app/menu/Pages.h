#pragma once

#include "storage/Preferences.h"
#include "viewport/Game.h"

class QWidget;

namespace sf {

/// What the pause menu's pages hold, and what their rows do.
class Pages : public QObject {
    Q_OBJECT

public:
    /// `window` is what full screen and quitting apply to.
    Pages(Game& game, Preferences& preferences, QWidget& window);
    ~Pages() override;

private:
    using Items = std::vector<MenuItem>;

    Items game();
    Items map();
    Items journal();
    Items avatar();
    Items settings();
    Items controls();

    void travelTo(const Place& place);
    void followMenu();

    Game& m_game;
    Runtime& m_runtime;
    Menu& m_menu;
    Preferences& m_preferences;
    QWidget& m_window;
    std::optional<Orbit> m_orbitBeforePortrait;
    QTimer m_refresh;
};

} // namespace sf
