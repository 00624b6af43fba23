#pragma once

#include "input/PlayerInput.h"
#include "viewport/Hud.h"

namespace sf {

/// Feeds the parts of the HUD that follow the device in use: the prompt beside things to use, what
/// is latched on, and the menu's footer.
class PromptFeed : public QObject {
    Q_OBJECT

public:
    PromptFeed(Hud& hud, const Runtime& runtime, PlayerInput& input);

private:
    void refresh();
    QString driverOf(const Offer& offer) const;
    void showPrompt();
    void showLatches();

    Hud& m_hud;
    const Runtime& m_runtime;
    const PlayerInput& m_input;
    QTimer m_refresh;
};

} // namespace sf
