#pragma once

#include "combat/WeaponState.h"

namespace sf {

/// The player's own attacks, which begin at a key press without waiting for the room.
class AttackController {
public:
    /// Any hit of the combo asks for the next one, or in the air for a dive. Presses are queued.
    void press(Attack wanted);

    /// Returns the attack that begins now, if one does.
    std::optional<Attack> step(const Content& content, float seconds, bool airborne,
                               int mana = std::numeric_limits<int>::max());

    /// Breaks off the attack, and forgets the queue.
    void stop();

    /// As `stop`, for an attack that the room has not granted, and so has no cooldown.
    void takeBack();

    /// Holds the drawn attack still for a moment. The rules go on, and it catches up with them.
    void pause(float seconds) { m_pauseLeft = seconds; }

    std::optional<Attack> attack() const { return m_arms.attack; }
    float time() const { return m_arms.time; }
    float drawnTime() const { return std::max(m_arms.time - m_lag, 0.0F); }
    float cooldownOf(Attack attack) const { return m_cooldowns[std::to_underlying(attack)]; }

private:
    std::optional<Attack> next(const Content& content, bool airborne);

    WeaponState m_arms;
    std::optional<Attack> m_last;
    int m_presses = 0;
    std::optional<Attack> m_skill;
    std::array<float, kAttackNames.size()> m_cooldowns{};
    float m_pauseLeft = 0;
    float m_lag = 0;
};

} // namespace sf
