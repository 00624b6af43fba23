#pragma once

#include "input/PlayerInput.h"
#include "viewport/Hud.h"

namespace sf {

/// Shows the touch screen's stick and buttons, while that is the device in use.
class TouchFeed : public QObject {
    Q_OBJECT

public:
    TouchFeed(Hud& hud, const Runtime& runtime, PlayerInput& input);

private:
    void refresh();

    Hud& m_hud;
    const Runtime& m_runtime;
    PlayerInput& m_input;
    QTimer m_refresh;
    QPropertyNotifier m_editing;
};

} // namespace sf
