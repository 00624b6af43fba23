#pragma once

#include "platform/Desktop.h"

#include <QApplication>
#include <QTimer>
#include <QWidget>
#include <QWindow>

namespace sf {

/// Hands the keyboard back to a window in a container whenever no widget wants it. Left alone, the
/// keyboard stays with the outer window after a click on the toolbar or a switch between programs.
class FocusKeeper : public QObject {
public:
    FocusKeeper(QWidget& container, QWindow& contained)
        : m_container(container), m_keyboard(contained)
    {
        // The click that moves the focus to a widget arrives a little after the change of window.
        m_wait.setInterval(std::chrono::milliseconds(80));
        m_wait.setSingleShot(true);
        connect(&m_wait, &QTimer::timeout, this, &FocusKeeper::handBack);
        connect(qApp, &QApplication::focusWindowChanged, &m_wait, qOverload<>(&QTimer::start));
        connect(qApp, &QApplication::focusChanged, this, [this](QWidget*, const QWidget* now) {
            if (now && now != &m_container && now->window() == m_container.window())
                m_keyboard.giveToOuter();
            m_wait.start();
        });
    }

private:
    void handBack()
    {
        const QWindow* focused = QApplication::focusWindow();
        if (!focused || focused != m_container.window()->windowHandle())
            return;
        if (QApplication::activePopupWidget() || QApplication::mouseButtons() != Qt::NoButton)
            m_wait.start();
        else if (!QApplication::focusWidget() || m_container.hasFocus())
            m_keyboard.giveToInner();
    }

    QWidget& m_container;
    InnerKeyboard m_keyboard;
    QTimer m_wait;
};

} // namespace sf
