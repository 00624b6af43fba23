#include "play/PlayersPage.h"

#include "play/RoomDialogs.h"
#include "session/PlayerList.h"
#include "session/Session.h"

#include <QClipboard>
#include <QGuiApplication>

namespace sf {
namespace {

std::vector<MenuItem> waysIn(Session& session, Menu& menu, QWidget& window)
{
    const auto asking = [&](void (*ask)(Session&, QWidget&)) {
        return [&, ask] {
            menu.close();
            ask(session, window);
        };
    };
    const QString apart = Session::tr("Your solo position and journal wait until you come back.");
    const QString host = Session::tr("Let others join you, from this computer or your network. ");
    const QString join = Session::tr("You need the address that its host sees. ");
    return {{{Session::tr("Host a room…"), {}, host + apart}, asking(askToHost)},
            {{Session::tr("Join a room…"), {}, join + apart}, asking(askToJoin)}};
}

} // namespace

std::vector<MenuItem> playersPage(Session& session, Commands commands, Menu& menu, QWidget& window)
{
    if (session.state() == Session::State::Solo)
        return waysIn(session, menu, window);
    const bool copied = QGuiApplication::clipboard()->ownsClipboard() &&
                        QGuiApplication::clipboard()->text() == session.address();
    std::vector<MenuItem> items{
        {{Session::tr("Copy the address"), copied ? Session::tr("Copied") : QString(),
          session.summary()},
         [&session] { QGuiApplication::clipboard()->setText(session.address()); }},
        {{session.hosting() ? Session::tr("Close the room") : Session::tr("Leave the room"),
          {},
          Session::tr("Go back to your solo game.")},
         [&] {
             menu.close();
             session.leave();
         }}};
    const QString hint =
        Session::tr("Choose a player to travel to them. Left or right mutes them.");
    for (const PlayerListEntry& other : listOthers(commands.runtime().remotePlayers())) {
        items.push_back(
            {{other.name, other.muted ? Session::tr("Muted") : Session::tr("Heard"), hint,
              other.coat},
             [&menu, commands, player = other.player] {
                 commands.visit(player);
                 menu.close();
             },
             [commands, other](int) { commands.setMuted(other.account, !other.muted); }});
    }
    return items;
}

} // namespace sf
