#pragma once

#include "input/Doing.h"
#include "storage/Preferences.h"

namespace sf {

/// For a player who would rather not hold anything down: one press turns a control on, and the
/// next turns it off. All go off when the player does something else.
class Latches {
public:
    /// What the game should take to be held.
    Controls apply(Controls held, Doing doing, const Preferences& preferences)
    {
        const bool aboard = doing == Doing::Driving || doing == Doing::Flying;
        const bool toggles = aboard ? preferences.togglesVehicles : preferences.togglesRun;
        const Controls before = std::exchange(m_before, held);
        if (std::exchange(m_doing, doing) != doing || !toggles)
            m_on = {};
        if (!toggles || doing == Doing::Watching)
            return held;
        // A bottle of nitro needs only a press.
        if (doing != Doing::Driving) {
            if (held.run && !before.run)
                m_on = {.run = !m_on.run, .throttle = m_on.throttle};
            held.run = m_on.run;
        }
        if (!aboard)
            return held;
        if (held.jump && !before.jump)
            m_on = {.jump = !m_on.jump, .throttle = m_on.throttle};
        if (pedalOf(held) > kPressed && pedalOf(before) <= kPressed)
            m_on.throttle = 1 - m_on.throttle;
        if (pedalOf(held) < -kPressed)
            m_on.throttle = 0;
        held.run = doing == Doing::Driving ? held.run : m_on.run;
        held.jump = m_on.jump;
        held.throttle = m_on.throttle > 0 ? 1 : held.throttle;
        return held;
    }

    const Controls& on() const { return m_on; }

private:
    static constexpr float kPressed = 0.6F;

    static float pedalOf(const Controls& controls) { return controls.forward + controls.throttle; }

    Doing m_doing{};
    Controls m_before;
    Controls m_on;
};

} // namespace sf
