#pragma once

#include "client/RemotePlayers.h"
#include "playback/FrameState.h"
#include "text/PlainText.h"

#include <QColor>

namespace sf {

/// Someone else in the room, as lists show them.
struct PlayerListEntry {
    PlayerId player = 0;
    AccountId account = 0;
    QString name;
    QColor coat;
    bool muted = false;
    bool elsewhere = false; ///< On another server, and so with no `player`.
};

inline std::vector<PlayerListEntry> sortedByName(std::vector<PlayerListEntry> entries)
{
    std::ranges::stable_sort(entries, [](const PlayerListEntry& a, const PlayerListEntry& b) {
        return a.name.compare(b.name, Qt::CaseInsensitive) < 0;
    });
    return entries;
}

/// Of a recorded frame, which knows no accounts.
inline std::vector<PlayerListEntry> listOthers(std::span<const RosterEntry> roster)
{
    std::vector<PlayerListEntry> others;
    for (const auto& [player, name, look, muted] : roster)
        others.push_back(
            {player, 0, plainLine(name, kLongestName), QColor(look.dye(Look::Coat).hex), muted});
    return sortedByName(std::move(others));
}

inline std::vector<PlayerListEntry> listOthers(const RemotePlayers& remotePlayers)
{
    std::vector<PlayerListEntry> others;
    for (const auto& [player, member] : remotePlayers.members()) {
        if (player != remotePlayers.self())
            others.push_back({player, member.account, plainLine(member.identity.name, kLongestName),
                              QColor(member.identity.look.dye(Look::Coat).hex),
                              remotePlayers.muted(member.account)});
    }
    return sortedByName(std::move(others));
}

/// With those on the room's other servers, who come last.
inline std::vector<PlayerListEntry> listEveryone(const RemotePlayers& remotePlayers)
{
    std::vector<PlayerListEntry> all = listOthers(remotePlayers);
    const auto here =
        all | std::views::transform(&PlayerListEntry::account) | std::ranges::to<std::set>();
    std::vector<PlayerListEntry> afar;
    for (const auto& [account, identity] : remotePlayers.elsewhere() | std::views::values) {
        if (!here.contains(account))
            afar.push_back({0, account, plainLine(identity.name, kLongestName), Qt::gray,
                            remotePlayers.muted(account), true});
    }
    all.append_range(sortedByName(std::move(afar)));
    return all;
}

} // namespace sf
