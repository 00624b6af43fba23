#pragma once

#include "input/PlayerInput.h"
#include "play/hud/ItemPictures.h"
#include "viewport/Hud.h"

namespace sf {

/// Fills the HUD's vitals and skills, while the player is among monsters.
class CombatFeed : public QObject {
    Q_OBJECT

public:
    CombatFeed(Hud& hud, const Runtime& runtime, const PlayerInput& input);

private:
    void refresh();
    void showSkills();

    Hud& m_hud;
    const Runtime& m_runtime;
    const PlayerInput& m_input;
    ItemPictures m_pictures{m_runtime};
    QTimer m_refresh;
};

} // namespace sf
