#pragma once

#include "client/RemotePlayers.h"
#include "game/LocalPlayer.h"

namespace sf {

/// Finds someone to say hello to: the nearest other player within reach and in plain sight who is
/// not muted, and has not been greeted.
class Greeter {
public:
    /// Null if there is nobody. It is valid until the next message.
    const RemotePlayers::Member* find(const LocalPlayer& player, const RemotePlayers& others) const
    {
        constexpr float kReach = 3.5F;

        const RemotePlayers::Member* nearest = nullptr;
        float least = player.pose().aboard ? 0 : kReach;
        for (const RemotePlayer& other : others.inSight()) {
            const float distance = glm::distance(other.avatar.feet, player.pose().avatar.feet);
            const auto* member = distance < least ? others.member(other.id) : nullptr;
            if (member && !m_greeted.contains(member->account) && !others.muted(member->account) &&
                !player.collisionScene().castRay(player.pose().avatar.feet + kUp * 1.4F,
                                                 other.avatar.feet + kUp * 1.4F)) {
                least = distance;
                nearest = member;
            }
        }
        return nearest;
    }

    void greeted(AccountId account) { m_greeted.insert(account); }

private:
    std::set<AccountId> m_greeted;
};

} // namespace sf
