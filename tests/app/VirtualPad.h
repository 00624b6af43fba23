#pragma once

#include <SDL3/SDL.h>

#include <initializer_list>

namespace sf::test {

/// A gamepad that exists only inside SDL, plugged in for as long as this does.
class VirtualPad {
public:
    VirtualPad()
    {
        SDL_VirtualJoystickDesc description{.version = sizeof description};
        description.type = SDL_JOYSTICK_TYPE_GAMEPAD;
        description.naxes = SDL_GAMEPAD_AXIS_COUNT;
        description.nbuttons = SDL_GAMEPAD_BUTTON_COUNT;
        description.name = "Test pad";
        m_id = SDL_AttachVirtualJoystick(&description);
        m_joystick = SDL_OpenJoystick(m_id);
    }

    ~VirtualPad()
    {
        SDL_CloseJoystick(m_joystick);
        SDL_DetachVirtualJoystick(m_id);
    }

    void push(SDL_GamepadAxis axis, float share) const
    {
        SDL_SetJoystickVirtualAxis(m_joystick, axis,
                                   static_cast<Sint16>(share * SDL_JOYSTICK_AXIS_MAX));
    }

    void tap(SDL_GamepadButton button) const
    {
        for (const bool down : {true, false}) {
            SDL_SetJoystickVirtualButton(m_joystick, button, down);
            SDL_UpdateJoysticks();
        }
    }

private:
    SDL_JoystickID m_id = 0;
    SDL_Joystick* m_joystick = nullptr;
};

} // namespace sf::test
