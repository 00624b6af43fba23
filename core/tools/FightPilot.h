#pragma once

#include "runtime/Runtime.h"

namespace sf {

/// Plays the wilds with what a player has: what is drawn, and the same commands. It fetches a
/// weapon, works its way up through the breeds, steps out of a boss's threats, and loots.
class FightPilot final : public Pilot {
public:
    /// With a `quarry` it goes straight for that breed. `runtime` must outlive it.
    explicit FightPilot(Runtime& runtime, std::optional<Breed> quarry = {});

    Intent steer(Player& player) override;
    float cameraHeading(float) const override { return m_heading; }

private:
    Breed breedToHunt() const;
    std::optional<Vec2> wayOutOfDanger(Vec2 here) const;
    const Foe* chooseFoe(Vec3 feet) const;
    Vec2 chooseDen();
    void strike(const Foe& foe);
    Intent runTo(Vec2 here, Vec2 goal);

    Runtime& m_runtime;
    std::optional<Breed> m_quarry;
    Random m_random{5};
    float m_heading = 0;
    std::optional<Vec2> m_den;
    int m_steps = 0;
    Vec2 m_lastSeenAt{};
    int m_detourLeft = 0; ///< In steps.
    Vec2 m_detour{};
};

} // namespace sf
