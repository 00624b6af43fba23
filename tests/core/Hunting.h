#pragma once

#include "room/CombatSystem.h"
#include "support/Standard.h"
#include "support/Worlds.h"

namespace sf::test {

/// Old Thornback alone, at the origin of flat wilds.
inline WorldPtr arena(const std::string& more = {})
{
    return worldWith(more + "[[wilds]]\npoints = [[-50, -50], [50, -50], [50, 50], [-50, 50]]\n"
                            "gate = [0, 60]\nmonsters = 0\nlairs = [[0, 0]]");
}

/// A hunt with one player, who is wherever their posture is set to be.
struct Hunting {
    explicit Hunting(const WorldPtr& world, Vec3 feet) : combat(world)
    {
        posture.feet = feet;
        combat.join(combatant, 1);
    }

    void play(double seconds, double hertz = 100)
    {
        for (const Seconds end = now + Seconds(seconds); now < end;)
            combat.advance(now += Seconds(1 / hertz));
    }

    std::vector<message::Blow> blows(bool onPlayer = false) const
    {
        std::vector<message::ToClient> sections;
        decode(outbox.bytes(), sections).value();
        std::vector<message::Blow> found;
        for (const message::ToClient& section : sections) {
            if (const auto* blow = std::get_if<message::Blow>(&section);
                blow && blow->onPlayer == onPlayer)
                found.push_back(*blow);
        }
        return found;
    }

    const MonsterState& boss() const { return combat.monster(0).state(); }

    Hero hero;
    Posture posture;
    Packet outbox;
    Combatant combatant{0, standard(), hero, posture, outbox};
    CombatSystem combat;
    Seconds now{};
};

/// So far south of the boss's skin.
inline Vec3 southBy(float metres)
{
    const float radius = standard()[kThornback].radius;
    return {0, radius - 0.8F, radius + metres};
}

} // namespace sf::test
