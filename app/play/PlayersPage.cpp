// The menu's page for hosting, joining and leaving, and for travelling to others or muting them.

#include "play/MenuPages.h"
#include "play/RoomDialogs.h"
#include "session/PlayerList.h"

#include <QClipboard>
#include <QGuiApplication>

namespace sf {

MenuPages::Items MenuPages::waysIn()
{
    const auto asking = [&](void (*ask)(Session&, QWidget&)) {
        return [this, ask] {
            m_menu.close();
            ask(m_session, m_window);
        };
    };
    const QString apart = tr("Your solo position and journal wait until you come back.");
    const QString host = tr("Let others join you, from this computer or your network. ");
    const QString join = tr("You need the address that its host sees. ");
    return {{{tr("Host a room…"), {}, host + apart}, asking(askToHost)},
            {{tr("Join a room…"), {}, join + apart}, asking(askToJoin)}};
}

MenuPages::Items MenuPages::players()
{
    if (m_session.state() == Session::State::Solo)
        return waysIn();
    const bool copied = QGuiApplication::clipboard()->ownsClipboard() &&
                        QGuiApplication::clipboard()->text() == m_session.address();
    Items items{{{tr("Copy the address"), copied ? tr("Copied") : QString(), m_session.summary()},
                 [this] { QGuiApplication::clipboard()->setText(m_session.address()); }},
                {{m_session.hosting() ? tr("Close the room") : tr("Leave the room"),
                  {},
                  tr("Go back to your solo game.")},
                 [this] {
                     m_menu.close();
                     m_session.leave();
                 }}};
    const QString hint = tr("Choose a player to travel to them. Left or right mutes them.");
    for (const PlayerListEntry& other : listOthers(m_runtime.remotePlayers())) {
        items.push_back({{other.name, other.muted ? tr("Muted") : tr("Heard"), hint, other.coat},
                         [this, player = other.player] {
                             m_commands.visit(player);
                             m_menu.close();
                         },
                         [this, other](int) { m_commands.setMuted(other.account, !other.muted); }});
    }
    return items;
}

} // namespace sf
