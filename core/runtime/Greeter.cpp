#include "runtime/Greeter.h"

namespace sf {

const Company::Member* Greeter::find(const Runtime& runtime) const
{
    constexpr float kReach = 3.5F;
    const Company& company = runtime.company();
    const Player& player = runtime.player();
    const Company::Member* nearest = nullptr;
    float least = player.pose().aboard ? 0 : kReach;
    for (const Other& other : company.inSight()) {
        const float distance = glm::distance(other.avatar.feet, player.pose().avatar.feet);
        const Company::Member* member = distance < least ? company.member(other.id) : nullptr;
        if (member && !m_greeted.contains(member->account) && !company.muted(member->account) &&
            !player.surroundings().castRay(player.pose().avatar.feet + kUp * 1.4F,
                                           other.avatar.feet + kUp * 1.4F)) {
            least = distance;
            nearest = member;
        }
    }
    return nearest;
}

} // namespace sf
