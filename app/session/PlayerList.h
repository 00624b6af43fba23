#pragma once

#include "client/RemotePlayers.h"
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
};

/// Sorted by name.
inline std::vector<PlayerListEntry> listOthers(const RemotePlayers& remotePlayers)
{
    std::vector<PlayerListEntry> others;
    for (const auto& [player, member] : remotePlayers.members()) {
        if (player != remotePlayers.self())
            others.push_back({player, member.account, plainLine(member.identity.name, kLongestName),
                              QColor(member.identity.look.dye(Look::Coat).hex),
                              remotePlayers.muted(member.account)});
    }
    std::ranges::stable_sort(others, [](const PlayerListEntry& a, const PlayerListEntry& b) {
        return a.name.compare(b.name, Qt::CaseInsensitive) < 0;
    });
    return others;
}

} // namespace sf
