#include "shell/Dock.h"

#include <QKeyEvent>
#include <QMainWindow>
#include <QPainter>

namespace sf {

void focusWorld(QMainWindow& window)
{
    window.activateWindow();
    window.centralWidget()->setFocus();
}

Dock::Dock(const QString& name, const QString& title, Panel* panel, QMainWindow& window)
    : QDockWidget(title, &window), m_window(window)
{
    setObjectName(name);
    setTitleBarWidget(makeTitleBar());
    panel->setAccessibleName(title);
    setWidget(panel);
    connect(this, &QDockWidget::visibilityChanged, panel, [this, panel](bool visible) {
        m_inSight = visible;
        panel->setInSight(visible);
    });
}

void Dock::enter()
{
    show();
    raise();
    activateWindow();
    for (QWidget* next = nextInFocusChain(); next != this; next = next->nextInFocusChain()) {
        if (widget()->isAncestorOf(next) && next->isVisible() && next->isEnabled() &&
            (next->focusPolicy() & Qt::TabFocus) != 0)
            return next->setFocus(Qt::TabFocusReason);
    }
}

void Dock::setMoment(const QString& text)
{
    m_moment->setText(text);
}

void Dock::keyPressEvent(QKeyEvent* event)
{
    if (event->key() != Qt::Key_Escape)
        return QDockWidget::keyPressEvent(event);
    focusWorld(m_window);
}

/// With a title bar of our own, a floating dock gets no frame, and would blend into the window.
void Dock::paintEvent(QPaintEvent*)
{
    if (!isFloating())
        return;
    QPainter painter(this);
    painter.setPen(theme().faint);
    painter.drawRect(rect().adjusted(0, 0, -1, -1));
}

/// The style's own title bar has icons that ignore the palette.
QWidget* Dock::makeTitleBar()
{
    auto* close = new QToolButton;
    close->setText("×");
    close->setAccessibleName(tr("Close"));
    close->setToolTip(tr("Close; the Panels menu brings it back"));
    close->setFocusPolicy(Qt::NoFocus);
    connect(close, &QToolButton::clicked, this, &QWidget::close);

    auto* bar = new QWidget;
    bar->setObjectName("title");
    m_moment->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    makeRow({new QLabel(windowTitle()), {m_moment, 1}, close}, bar)->setContentsMargins(8, 4, 4, 0);
    return bar;
}

} // namespace sf
