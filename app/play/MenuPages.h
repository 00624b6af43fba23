#pragma once

#include "play/MenuCamera.h"
#include "play/hud/ItemPictures.h"
#include "session/PlayerList.h"
#include "session/Session.h"
#include "storage/Layout.h"
#include "storage/Preferences.h"

#include <QRandomGenerator>

class QWidget;

namespace sf {

/// What the pause menu's pages hold, and what their rows do.
class MenuPages : public QObject {
    Q_OBJECT

public:
    /// `window` is what full screen and quitting apply to.
    MenuPages(FrameLoop& game, Session& session, Preferences& preferences, QWidget& window);
    ~MenuPages() override { m_menu.setSource({}); }

signals:
    void whisperWanted(sf::AccountId account);
    void layoutWanted(sf::Layout layout);
    void welcomeWanted();

private:
    using Items = std::vector<MenuItem>;

    Items itemsOf(Menu::Page page);
    Items welcome();
    Items newcomer();
    Items game();
    Items map();
    Items journal();
    Items openQuests();
    Items doneQuests();
    Items goals();
    Items belongings();
    Items avatar();
    MenuItem dyeing(Look::Part part, const QString& label);
    void addWearing(Items& items, WearSlot slot, const QString& label);
    void dressAtRandom();
    Items shop();
    Items gestures();
    Items settings();
    Items comforts();
    Items controls();
    Items players();
    Items waysIn(); ///< The players' page while solo.
    Items aboutPlayer(const PlayerListEntry& other);
    Items aboutToBan(const PlayerListEntry& other);
    void choosePlayer(std::optional<AccountId> account);

    void travelTo(const Place& place);
    std::function<void()> leaveFor(Layout layout);
    void followMenu();
    void followShop();
    const Shop* openShop() const;
    void applyPreferences();

    FrameLoop& m_loop;
    Session& m_session;
    Commands m_commands = m_loop.commands();
    const Runtime& m_runtime = m_commands.runtime();
    Menu& m_menu = m_loop.viewport().menu();
    Preferences& m_preferences;
    QWidget& m_window;
    MenuCamera m_camera{m_loop, m_preferences};
    ItemPictures m_pictures{m_runtime};
    bool m_shopping = false;
    Random m_random{QRandomGenerator::global()->generate()};
    std::optional<AccountId> m_chosenPlayer; ///< The players' page is about them.
    bool m_banning = false;                  ///< It asks whether to ban them.
    QTimer m_refresh;
};

} // namespace sf
