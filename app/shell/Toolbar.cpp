// The main window's toolbar and its menus. Every action is in a menu, and has a shortcut.

#include "play/RoomDialogs.h"

#include "shell/FileMenu.h"
#include "shell/MainWindow.h"
#include "shell/WorldBar.h"
#include "widgets/Actions.h"
#include "widgets/Dialogs.h"

#include <QMessageBox>
#include <QToolBar>

namespace sf {
namespace {

void showOnBar(QToolBar& bar, QAction* action, const QString& tip)
{
    action->setToolTip(QString("%1 (%2)").arg(tip, action->shortcut().toString()));
    bar.addAction(action);
}

} // namespace

void MainWindow::fillToolbar(QToolBar& bar)
{

    auto* view = new QMenu(this);
    auto* panels = new QMenu(this);
    auto* worldBar = new WorldBar(m_loop.commands());
    addLayoutActions(*panels, bar);
    m_docks->addActions(*panels);
    bar.addWidget(makeMenuButton(tr("&File ▾"),
                                 new FileMenu(m_author, m_qa, m_settings.recentWorlds, *this)));
    bar.addWidget(makeMenuButton(tr("&View ▾"), view));
    bar.addWidget(makeMenuButton(tr("&Panels ▾"), panels));
    bar.addWidget(makeMenuButton(tr("&Together ▾"), makeTogetherMenu()));
    bar.addWidget(m_captureBar);
    bar.addSeparator();
    addGameActions(*view, bar);
    addCameraActions(*view);
    worldBar->addClockActions(*view);
    addWindowActions(*view);
    bar.addWidget(worldBar);

    // Shortcuts must work while the toolbar is hidden.
    for (const QMenu* menu : findChildren<QMenu*>()) {
        for (QAction* action : menu->actions()) {
            action->setAutoRepeat(false);
            if (!action->shortcut().isEmpty())
                addAction(action);
        }
    }
    fitToolbar();
}

void MainWindow::addLayoutActions(QMenu& menu, QToolBar& bar)
{
    const std::array names{tr("Play"), tr("QA"), tr("Author")};
    const std::array tips{tr("The world alone"), tr("The panels that explain a slow frame"),
                          tr("The panels for building a world")};
    for (const Layout layout : kLayouts) {
        const int index = std::to_underlying(layout);
        QAction* action = addSwitch(menu, tr("%1 layout").arg(names[index]),
                                    Qt::CTRL | static_cast<Qt::Key>(Qt::Key_1 + index),
                                    [this, layout](bool) { switchTo(layout); });
        action->setIconText(names[index]);
        action->setChecked(layout == m_docks->layout());
        m_layouts->addAction(action);
        showOnBar(bar, action, tips[index]);
    }
    menu.addAction(tr("Reset this layout"), Qt::CTRL | Qt::Key_0, this,
                   [this] { m_docks->reset(); })
        ->setObjectName("reset");
    menu.addSeparator();
    bar.addSeparator();
}

void MainWindow::addGameActions(QMenu& menu, QToolBar& bar)
{
    m_diagnostics = addSwitch(menu, tr("Diagnostics"), Qt::Key_F3,
                              [this](bool shown) { showDiagnostics(shown); });
    showOnBar(bar, m_diagnostics, tr("Show a few live figures over the world"));
    QAction* freeze = addSwitch(menu, tr("Freeze"), Qt::Key_F4,
                                [this](bool frozen) { m_loop.setFrozen(frozen); });
    freeze->setObjectName("freeze");
    showOnBar(bar, freeze, tr("Stop the world, and draw only what changes"));
    menu.addSeparator();
}

void MainWindow::addCameraActions(QMenu& menu)
{
    const Inspection& inspection = m_loop.runtime().inspection();
    QAction* free = addSwitch(menu, tr("Free camera"), Qt::Key_F2,
                              [&](bool) { m_author.setFreeCamera(!inspection.freeCamera); });
    QAction* held = addSwitch(menu, tr("Hold culling"), Qt::SHIFT | Qt::Key_F2,
                              [&](bool) { m_author.setHeld(!inspection.held); });
    connect(&menu, &QMenu::aboutToShow, this, [=, &inspection] {
        free->setChecked(inspection.freeCamera.has_value());
        held->setChecked(inspection.held);
    });
    menu.addSeparator();
}

void MainWindow::addWindowActions(QMenu& menu)
{
    menu.addSeparator();
    addSwitch(menu, tr("Dark theme"), Qt::CTRL | Qt::Key_T, [this](bool dark) {
        m_settings.darkTheme = dark;
        applyTheme(dark);
    })->setChecked(m_settings.darkTheme);
    menu.addAction(tr("Full screen"), Qt::Key_F11, this,
                   [this] { setWindowState(windowState() ^ Qt::WindowFullScreen); });
    menu.addSeparator();
    menu.addAction(tr("The game's controls"), Qt::Key_F1, this, [this] {
        m_viewport->menu().open(Menu::Page::Controls);
        focusWorld(*this);
    });
    menu.addAction(tr("The welcome"), Qt::CTRL | Qt::Key_F1, this, &MainWindow::showWelcome);
    menu.addAction(tr("About Steadyframe"), Qt::SHIFT | Qt::Key_F1, this, &MainWindow::showAbout);
}

void MainWindow::showAbout()
{
    auto* box = makeMessageBox(*this, tr("About"));
    box->setIconPixmap(windowIcon().pixmap(64));
    box->setTextInteractionFlags(Qt::TextSelectableByMouse);
    box->setText(tr("Steadyframe %1, with Qt %2\nDrawing on %3\n\nFree software under the GNU "
                    "General Public License, version 3, with no warranty.")
                     .arg(kBuild, qVersion(), m_viewport->graphics().renderer));
    box->open();
}

QMenu* MainWindow::makeTogetherMenu()
{
    auto* menu = new QMenu(this);
    QAction* host = menu->addAction(tr("Host a room…"), Qt::CTRL | Qt::Key_H, this,
                                    [this] { askToHost(m_session, *this); });
    menu->addAction(tr("Join a room…"), Qt::CTRL | Qt::Key_J, this,
                    [this] { askToJoin(m_session, *this); });
    QAction* players = menu->addAction(tr("Players"), Qt::CTRL | Qt::Key_P, this, [this] {
        m_viewport->menu().open(Menu::Page::Players);
        focusWorld(*this);
    });
    QAction* leave = menu->addAction(tr("Back to solo play"), Qt::CTRL | Qt::SHIFT | Qt::Key_J,
                                     &m_session, &Session::leave);
    const auto follow = [=, this] {
        host->setEnabled(!m_session.hosting());
        for (QAction* action : {players, leave})
            action->setEnabled(m_session.state() != Session::State::Solo);
    };
    connect(&m_session, &Session::changed, menu, follow);
    follow();
    return menu;
}

} // namespace sf
