// The menu's page for hosting, joining and leaving, and for what can be done about each player.

#include "play/AccountsDialog.h"
#include "play/MenuPages.h"
#include "play/RoomDialogs.h"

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
    const QString host =
        tr("Let others join your game, from this computer or your network. You keep "
           "your progress, and they are sent your world.");
    const QString join =
        tr("You need the address that its host sees. Your solo game waits until you "
           "come back.");
    return {{{tr("Host a room…"), {}, host}, asking(askToHost)},
            {{tr("Join a room…"), {}, join}, asking(askToJoin)}};
}

MenuPages::Items MenuPages::players()
{
    if (m_session.state() == Session::State::Solo)
        return waysIn();
    const std::vector<PlayerListEntry> others = listEveryone(m_runtime.remotePlayers());
    if (const auto chosen = std::ranges::find(others, m_chosenPlayer, &PlayerListEntry::account);
        chosen != others.end())
        return m_banning ? aboutToBan(*chosen) : aboutPlayer(*chosen);
    m_chosenPlayer.reset();
    const bool copied = QGuiApplication::clipboard()->ownsClipboard() &&
                        QGuiApplication::clipboard()->text() == m_session.address();
    Items items{{{tr("Copy the address"), copied ? tr("Copied") : QString(), m_session.summary()},
                 [this] { QGuiApplication::clipboard()->setText(m_session.address()); }},
                {{m_session.hosting() ? tr("Close the room") : tr("Leave the room"),
                  {},
                  m_session.hosting() ? tr("Play on alone, from where you are.")
                                      : tr("Go back to your solo game.")},
                 [this] {
                     m_menu.close();
                     m_session.leave();
                 }}};
    if (m_runtime.client().standing().role != AccountRole::Player) {
        items.push_back(
            {{tr("Accounts…"),
              {},
              tr("Everyone who has been here: bans, moderators, the allow-list and lost tokens.")},
             [this] { (new AccountsDialog(m_commands, m_window))->open(); }});
    }
    const QString hint = tr(
        "Choose a player to travel to them, whisper, and more. Left or right mutes them for you.");
    for (const PlayerListEntry& other : others) {
        const QString state = other.muted       ? tr("Muted")
                              : other.elsewhere ? tr("Other server")
                                                : tr("Heard");
        items.push_back({{other.name, state, hint, other.coat},
                         [this, account = other.account] { choosePlayer(account); },
                         [this, other](int) { m_commands.setMuted(other.account, !other.muted); }});
    }
    return items;
}

void MenuPages::choosePlayer(std::optional<AccountId> account)
{
    m_chosenPlayer = account;
    m_banning = false;
    m_menu.select(0);
}

MenuPages::Items MenuPages::aboutPlayer(const PlayerListEntry& other)
{
    using Verb = message::Order::Verb;
    const AccountId account = other.account;
    Items items{{{tr("Travel to %1").arg(other.name),
                  {},
                  other.elsewhere ? tr("This moves you to their server.") : QString(),
                  other.coat},
                 [this, other] {
                     other.elsewhere ? m_commands.follow(other.account)
                                     : m_commands.visit(other.player);
                     m_menu.close();
                 }},
                {{tr("Whisper"), {}, tr("Say something that only they hear.")},
                 [this, account] {
                     m_menu.close();
                     QTimer::singleShot(0, this, [this, account] { emit whisperWanted(account); });
                 }},
                {{tr("Hear them"), other.muted ? tr("No") : tr("Yes"),
                  tr("For you alone, until you leave.")},
                 {},
                 [this, other](int) { m_commands.setMuted(other.account, !other.muted); }}};
    const auto addOrder = [&](AccountRole least, const QString& label, const QString& detail,
                              Verb verb, std::uint16_t days = 0) {
        if (m_runtime.client().standing().role >= least)
            items.push_back({{label, {}, detail}, [=, this] {
                                 m_commands.order({verb, formatted("#{}", account), {}, days});
                                 m_menu.close();
                             }});
    };
    const QString undo = tr("Undo it under Accounts.");
    addOrder(AccountRole::Moderator, tr("Mute for everyone"), undo, Verb::Mute);
    addOrder(AccountRole::Moderator, tr("Kick"), tr("Send them out. They may come back."),
             Verb::Kick);
    addOrder(AccountRole::Moderator, tr("Ban for a day"), undo, Verb::Ban, 1);
    if (m_runtime.client().standing().role >= AccountRole::Moderator)
        items.push_back({{tr("Ban for good…")}, [this] {
                             m_banning = true;
                             m_menu.select(0);
                         }});
    addOrder(AccountRole::Host, tr("Make a moderator"),
             tr("They can then kick, ban and mute players."), Verb::Promote);
    items.push_back({{tr("Back to the list")}, [this] { choosePlayer({}); }});
    return items;
}

MenuPages::Items MenuPages::aboutToBan(const PlayerListEntry& other)
{
    const AccountId account = other.account;
    const QString detail =
        tr("A ban also keeps out anyone new from their address. Undo it under Accounts.");
    return {
        {{tr("Do not ban %1").arg(other.name), {}, detail}, [=, this] { choosePlayer(account); }},
        {{tr("Ban %1 for good").arg(other.name), {}, detail}, [=, this] {
             m_commands.order({message::Order::Verb::Ban, formatted("#{}", account)});
             m_menu.close();
         }}};
}

} // namespace sf
