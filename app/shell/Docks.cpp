#include "shell/Docks.h"

#include "panels/GovernorPanel.h"
#include "panels/LightsPanel.h"
#include "panels/NetworkPanel.h"
#include "panels/PerformancePanel.h"
#include "panels/StreamingPanel.h"

#include <QBoxLayout>
#include <QDockWidget>
#include <QLabel>
#include <QMainWindow>
#include <QToolButton>

namespace sf {
namespace {

/// The style's own title bar has icons that ignore the palette.
QWidget* makeTitleBar(QDockWidget& dock)
{
    auto* close = new QToolButton;
    close->setText("×");
    close->setToolTip(Panel::tr("Close; the View menu brings it back"));
    close->setFocusPolicy(Qt::NoFocus);
    QObject::connect(close, &QToolButton::clicked, &dock, &QWidget::close);

    auto* bar = new QWidget;
    bar->setObjectName("title");
    auto* layout = new QHBoxLayout(bar);
    layout->setContentsMargins(8, 4, 4, 0);
    layout->addWidget(new QLabel(dock.windowTitle()), 1);
    layout->addWidget(close);
    return bar;
}

} // namespace

Docks::Docks(QMainWindow& window, Game& game, Session& session, Layout layout, Arrangements saved)
    : m_window(window),
      m_layout(layout),
      m_saved(std::move(saved)),
      m_performance(
          add("performance", Panel::tr("Performance"), new PerformancePanel(game.runtime()))),
      m_streaming(add("streaming", Panel::tr("Streaming"), new StreamingPanel(game.runtime()))),
      m_lights(add("lights", Panel::tr("Lights"), new LightsPanel(game.runtime()))),
      m_governor(add("governor", Panel::tr("Governor"), new GovernorPanel(game))),
      m_network(add("network", Panel::tr("Network"), new NetworkPanel(game.runtime(), session)))
{
    restore();
    QObject::connect(&session, &Session::changed, m_network, [this, &session] {
        if (session.state() == Session::State::Joining)
            m_network->raise();
    });
}

Docks::~Docks()
{
    for (QDockWidget* dock : all())
        delete dock;
}

void Docks::switchTo(Layout layout)
{
    if (layout == m_layout)
        return;
    m_saved = arrangements();
    m_layout = layout;
    restore();
}

void Docks::reset()
{
    for (QDockWidget* dock : all()) {
        dock->setFloating(false);
        m_window.removeDockWidget(dock);
    }
    const bool author = m_layout == Layout::Author;
    m_window.addDockWidget(author ? Qt::RightDockWidgetArea : Qt::LeftDockWidgetArea, m_streaming);
    m_window.addDockWidget(author ? Qt::LeftDockWidgetArea : Qt::RightDockWidgetArea, m_governor);
    m_window.tabifyDockWidget(m_governor, m_network);
    m_window.addDockWidget(Qt::BottomDockWidgetArea, m_performance);
    m_window.addDockWidget(Qt::BottomDockWidgetArea, m_lights);
    m_window.setCorner(Qt::BottomRightCorner,
                       author ? Qt::RightDockWidgetArea : Qt::BottomDockWidgetArea);

    m_performance->setVisible(m_layout == Layout::Qa);
    m_governor->setVisible(m_layout == Layout::Qa);
    m_network->setVisible(m_layout == Layout::Qa);
    m_governor->raise();
    m_streaming->setVisible(m_layout != Layout::Play);
    m_lights->setVisible(m_layout != Layout::Play);

    const int width = m_window.width();
    const int line = m_window.fontMetrics().height();
    const int side = std::max(width / 5, 20 * line);
    m_window.resizeDocks({m_streaming, m_governor}, {author ? width * 2 / 5 : side, side},
                         Qt::Horizontal);
    m_window.resizeDocks({m_performance, m_lights}, {width * 2 / 3, width / 3}, Qt::Horizontal);
    m_window.resizeDocks({m_lights}, {std::min(16 * line, m_window.height() * 2 / 5)},
                         Qt::Vertical);
}

Docks::Arrangements Docks::arrangements() const
{
    Arrangements arrangements = m_saved;
    arrangements[std::to_underlying(m_layout)] = m_window.saveState();
    return arrangements;
}

QDockWidget* Docks::add(const QString& name, const QString& title, Panel* panel)
{
    auto* dock = new QDockWidget(title, &m_window);
    dock->setObjectName(name);
    dock->setTitleBarWidget(makeTitleBar(*dock));
    dock->setWidget(panel);
    QObject::connect(dock, &QDockWidget::visibilityChanged, panel, &Panel::setInSight);
    return dock;
}

void Docks::restore()
{
    // The default comes first, to place any dock that the saved state does not know. Restoring
    // moves floating docks back onto a screen.
    reset();
    m_window.restoreState(m_saved[std::to_underlying(m_layout)]);
}

} // namespace sf
