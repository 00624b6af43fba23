#include "shell/FocusKeeper.h"

#include <QApplication>
#include <QWidget>
#include <QWindow>

namespace sf {

FocusKeeper::FocusKeeper(QWidget& container, QWindow& contained)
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

void FocusKeeper::handBack()
{
    const QWindow* focused = QApplication::focusWindow();
    if (!focused || focused != m_container.window()->windowHandle())
        return;
    if (QApplication::activePopupWidget() || QApplication::mouseButtons() != Qt::NoButton)
        m_wait.start();
    else if (!QApplication::focusWidget() || m_container.hasFocus())
        m_keyboard.giveToInner();
}

} // namespace sf
