#pragma once

#include "client/RemotePlayers.h"
#include "game/LocalPlayer.h"

#include <set>

namespace sf {

/// Finds someone to say hello to: the nearest other player within reach and in plain sight who is
/// not muted, and has not been greeted.
class Greeter {
public:
    /// Null if there is nobody. It is valid until the next message.
    const RemotePlayers::Member* find(const LocalPlayer& player, const RemotePlayers& others) const;

    void greeted(AccountId account) { m_greeted.insert(account); }

private:
    std::set<AccountId> m_greeted;
};

} // namespace sf
