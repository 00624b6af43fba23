#include "together/PlayersPage.h"

#include "text/PlainText.h"
#include "together/RoomDialogs.h"
#include "together/Session.h"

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
    return {{{Session::tr("Host a room…"),
              {},
              Session::tr("Let others join you, from this computer or your network. ") + apart},
             asking(askToHost)},
            {{Session::tr("Join a room…"),
              {},
              Session::tr("You need the address that its host sees. ") + apart},
             asking(askToJoin)}};
}

} // namespace

std::vector<Listed> listOthers(const Company& company)
{
    std::vector<Listed> others;
    for (const auto& [player, member] : company.members()) {
        if (player != company.self())
            others.push_back({player, member.account, plainLine(member.identity.name, kLongestName),
                              QColor(member.identity.look.dye(Look::Coat).hex),
                              company.muted(member.account)});
    }
    std::ranges::stable_sort(others, [](const Listed& a, const Listed& b) {
        return a.name.compare(b.name, Qt::CaseInsensitive) < 0;
    });
    return others;
}

std::vector<MenuItem> playersPage(Session& session, Runtime& runtime, Menu& menu, QWidget& window)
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
    for (const Listed& other : listOthers(runtime.company())) {
        items.push_back(
            {{other.name, other.muted ? Session::tr("Muted") : Session::tr("Heard"), hint,
              other.coat},
             [&, player = other.player] {
                 runtime.client().visit(player);
                 menu.close();
             },
             [&runtime, other](int) { runtime.company().setMuted(other.account, !other.muted); }});
    }
    return items;
}

} // namespace sf
