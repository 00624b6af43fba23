#pragma once

#include "input/InputSource.h"
#include "menu/Menu.h"

#include <QKeyEvent>
#include <QTimer>

namespace sf {

class KeyboardSource : public InputSource {
    Q_OBJECT

public:
    KeyboardSource(Menu& menu, const Bindings& bindings);

    bool take(QEvent& event) override;
    Controls held() const override;
    QString nameOf(Action action) const override;

    /// While the player types a line of chat, the keys are left to the HUD.
    void setTyping(bool typing);

private:
    bool onKey(const QKeyEvent& event);
    bool onMenuKey(const QKeyEvent& event, std::optional<Action> action);
    void releaseAll();

    Menu& m_menu;
    const Bindings& m_bindings;
    bool m_typing = false;
    std::map<quint32, Action> m_held; ///< By key code, since two keys may share an action.
    QTimer m_focusLoss;
};

} // namespace sf
