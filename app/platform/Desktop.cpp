#include "platform/Desktop.h"

#include <QFile>
#include <QGuiApplication>
#include <QWindow>
#include <qpa/qwindowsysteminterface.h>

namespace sf {

void chooseWindowSystem()
{
    // XWayland comes first, since Wayland does not let a program place its floating panels.
    if (qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM") && !qEnvironmentVariableIsEmpty("DISPLAY"))
        qputenv("QT_QPA_PLATFORM", "xcb;wayland");
}

void redirectShaderCaches(const QString& folder)
{
    // Of Qt, Mesa and Nvidia.
    for (const char* name :
         {"XDG_CACHE_HOME", "MESA_SHADER_CACHE_DIR", "__GL_SHADER_DISK_CACHE_PATH"})
        qputenv(name, QFile::encodeName(folder));
}

InnerKeyboard::InnerKeyboard(QWindow& inner)
    : m_inner(inner), m_byHand(QGuiApplication::platformName().startsWith("wayland"))
{
    if (m_byHand)
        qApp->installEventFilter(this);
}

void InnerKeyboard::giveToInner()
{
    if (m_byHand)
        QWindowSystemInterface::handleFocusWindowChanged(&m_inner);
    else
        m_inner.requestActivate();
}

void InnerKeyboard::giveToOuter()
{
    if (QGuiApplication::focusWindow() != &m_inner)
        return;
    if (m_byHand)
        QWindowSystemInterface::handleFocusWindowChanged(outer());
    else
        outer()->requestActivate();
}

bool InnerKeyboard::eventFilter(QObject* watched, QEvent* event)
{
    const QEvent::Type type = event->type();
    if (type == QEvent::MouseButtonPress && watched == &m_inner)
        giveToInner();
    if ((type != QEvent::KeyPress && type != QEvent::KeyRelease) || watched != outer() ||
        QGuiApplication::focusWindow() != &m_inner)
        return false;
    QCoreApplication::sendEvent(&m_inner, event);
    return true;
}

QWindow* InnerKeyboard::outer() const
{
    QWindow* window = &m_inner;
    while (window->parent())
        window = window->parent();
    return window == &m_inner ? nullptr : window;
}

} // namespace sf
