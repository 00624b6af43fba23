#pragma once

#include "runtime/Commands.h"

namespace sf {

/// Plays the wilds with what a player has: what is drawn, and the same commands. It fetches a
/// weapon, works its way up through the breeds, steps out of a boss's threats, and loots.
class CombatPilot final : public Pilot {
public:
    /// With a `target` it goes straight for that breed. The runtime must outlive it.
    explicit CombatPilot(Commands commands, std::optional<Breed> target = {})
        : m_commands(commands), m_targetBreed(target)
    {
    }

    MoveInput steer(LocalPlayer& player) override;
    float cameraHeading(float) const override { return m_heading; }

private:
    const Content& content() const { return *m_runtime.world().content; }
    Breed targetBreed() const;
    std::optional<Vec2> wayOutOfDanger(Vec2 here) const;
    const MonsterView* chooseMonster(Vec3 feet) const;
    Vec2 chooseDen();
    void strike(const MonsterView& monster);
    MoveInput runTo(Vec2 here, Vec2 goal);

    Commands m_commands;
    const Runtime& m_runtime = m_commands.runtime();
    std::optional<Breed> m_targetBreed;
    Random m_random{5};
    float m_heading = 0;
    std::optional<Vec2> m_den;
    int m_steps = 0;
    Vec2 m_lastSeenAt{};
    int m_detourLeft = 0; ///< In steps.
    Vec2 m_detour{};
};

} // namespace sf
