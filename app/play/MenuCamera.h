#pragma once

#include "storage/Preferences.h"
#include "viewport/FrameLoop.h"

namespace sf {

/// Gives each page of the menu its view, and then puts the camera back: the welcome looks over the
/// land, and the pages about the player's look face them.
class MenuCamera : public QObject {
    Q_OBJECT

public:
    MenuCamera(FrameLoop& game, const Preferences& preferences);

private:
    void followMenu();
    Orbit portraitOrbit() const;
    void overlook();

    Commands m_commands;
    const Runtime& m_runtime = m_commands.runtime();
    const Menu& m_menu;
    const Preferences& m_preferences;
    std::optional<Orbit> m_orbitBeforePortrait;
    bool m_overlooking = false;
};

} // namespace sf
