#include "game/AttackController.h"

namespace sf {

/// A press this soon after a hit has ended still goes on with the combo.
constexpr float kComboGrace = 0.45F;

void AttackController::press(Attack wanted)
{
    if (wanted > Attack::Dive) {
        if (cooldownOf(wanted) == 0)
            m_skill = wanted;
        return;
    }
    // A flurry of presses finishes this combo, and begins at most one more hit.
    const int left =
        m_arms.attack ? std::to_underlying(Attack::Spin) - std::to_underlying(*m_arms.attack) : 4;
    m_presses = std::min(m_presses + 1, std::max(left, 1));
}

std::optional<Attack> AttackController::step(const Content& content, float seconds, bool airborne,
                                             int mana)
{
    if (m_skill && content[*m_skill].mana > mana)
        m_skill.reset();
    for (float& left : m_cooldowns)
        left = std::max(left - seconds, 0.0F);
    m_lag = m_pauseLeft > 0 ? m_lag + seconds : std::max(m_lag - seconds, 0.0F);
    m_pauseLeft -= seconds;
    m_arms.advance(content, seconds);
    const std::optional<Attack> begun = m_arms.attack ? std::nullopt : next(content, airborne);
    if (begun) {
        m_arms = {.attack = m_last = begun};
        m_cooldowns[std::to_underlying(*begun)] = content[*begun].cooldown;
        m_pauseLeft = m_lag = 0;
    }
    return begun;
}

std::optional<Attack> AttackController::next(const Content& content, bool airborne)
{
    if (m_skill) {
        m_presses = 0;
        return std::exchange(m_skill, {});
    }
    if (m_presses == 0)
        return std::nullopt;
    --m_presses;
    if (airborne)
        return cooldownOf(Attack::Dive) == 0 ? std::optional(Attack::Dive) : std::nullopt;
    const bool goesOn =
        m_last && *m_last < Attack::Spin && m_arms.time < content[*m_last].seconds + kComboGrace;
    return goesOn ? static_cast<Attack>(std::to_underlying(*m_last) + 1) : Attack::Thrust;
}

void AttackController::takeBack()
{
    if (m_arms.attack)
        m_cooldowns[std::to_underlying(*m_arms.attack)] = 0;
    stop();
}

void AttackController::stop()
{
    m_arms = {};
    m_last = m_skill = std::nullopt;
    m_presses = 0;
}

} // namespace sf
