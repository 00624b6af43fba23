#include "client/Greeter.h"

namespace sf {

const RemotePlayers::Member* Greeter::find(const LocalPlayer& player,
                                           const RemotePlayers& others) const
{
    constexpr float kReach = 3.5F;

    const RemotePlayers::Member* nearest = nullptr;
    float least = player.pose().aboard ? 0 : kReach;
    for (const RemotePlayer& other : others.inSight()) {
        const float distance = glm::distance(other.avatar.feet, player.pose().avatar.feet);
        const RemotePlayers::Member* member = distance < least ? others.member(other.id) : nullptr;
        if (member && !m_greeted.contains(member->account) && !others.muted(member->account) &&
            !player.collisionScene().castRay(player.pose().avatar.feet + kUp * 1.4F,
                                             other.avatar.feet + kUp * 1.4F)) {
            least = distance;
            nearest = member;
        }
    }
    return nearest;
}

} // namespace sf
