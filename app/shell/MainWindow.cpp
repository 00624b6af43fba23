#include "shell/MainWindow.h"

#include "panels/Theme.h"
#include "qa/CaptureBar.h"
#include "shell/FileMenu.h"
#include "shell/WorldBar.h"
#include "storage/Folders.h"
#include "together/RoomDialogs.h"

#include <QActionGroup>
#include <QDir>
#include <QDockWidget>
#include <QMenu>
#include <QPainter>
#include <QScreen>
#include <QToolBar>
#include <QToolButton>

namespace sf {
namespace {

constexpr QSize kUsualSize{1500, 860};
constexpr QSize kSmallestViewport{240, 160};

void addMenuButton(QToolBar& bar, const QString& text, QMenu* menu)
{
    auto* button = new QToolButton;
    button->setText(text);
    button->setMenu(menu);
    button->setPopupMode(QToolButton::InstantPopup);
    bar.addWidget(button);
}

} // namespace

MainWindow::MainWindow(const WorldPtr& world, const RuntimeOptions& options,
                       const Graphics& graphics, const Settings& settings,
                       std::optional<QSize> pixels)
    : m_settings(settings),
      m_viewport(new Viewport(graphics)),
      m_game(world, *m_viewport, options),
      m_session(m_game),
      m_hudFeed(m_game),
      m_input(*m_viewport, m_game.runtime(), m_viewport->menu(), m_settings.preferences),
      m_talk(m_game, m_input),
      m_prompter(m_viewport->hud(), m_game.runtime(), m_input, m_settings.preferences),
      m_fightFeed(m_viewport->hud(), m_game.runtime(), m_input),
      m_chessFeed(m_game, m_input),
      m_pages(m_game, m_session, m_settings.preferences, *this),
      m_speaker(m_game, m_settings.preferences),
      m_workbench(m_game, QDir::cleanPath(dataPath())),
      m_studio(m_game, m_session, m_settings.bookmarks),
      m_layouts(new QActionGroup(this)),
      m_diagnostics(new QAction(tr("Diagnostics"), this))
{
    applyTheme(settings.darkTheme);
    setWindowTitle(QString::fromStdString(world->name));
    m_game.setFrameCap(settings.frameCap);
    m_workbench.archive().setSavingSpikes(settings.saveOnSpike);

    setCentralWidget(QWidget::createWindowContainer(m_viewport, this));
    centralWidget()->setAccessibleName(tr("The world"));
    centralWidget()->setMinimumSize(kSmallestViewport);
    centralWidget()->setFocusPolicy(Qt::StrongFocus);
    centralWidget()->setFocus();
    m_focusKeeper.emplace(*centralWidget(), *m_viewport);

    // Restoring moves the window back onto a screen if its own has gone.
    if (pixels)
        resize(*pixels / devicePixelRatio());
    else if (!restoreGeometry(settings.geometry))
        resize(kUsualSize.boundedTo(screen()->availableSize() * 0.96));

    QToolBar& bar = *addToolBar(tr("Toolbar"));
    bar.setObjectName("toolbar");
    bar.setMovable(false);
    bar.toggleViewAction()->setVisible(false);
    m_docks.emplace(*this, m_studio, m_session, m_workbench, settings.layout, settings.docks);
    m_studio.setPicking(settings.layout == Layout::Author);
    addLayoutActions(bar);
    addMenuButton(bar, tr("File ▾"),
                  new FileMenu(m_studio, m_workbench, m_settings.recentWorlds, *this));
    addViewActions(bar);
    addTogetherActions(bar);
    bar.addWidget(new CaptureBar(m_workbench, *this));
    addGameActions(bar);
    bar.addWidget(new WorldBar(m_game.runtime()));
    // Shortcuts must work while the toolbar is hidden.
    addActions(m_layouts->actions());
    fitToolbar();

    connect(&m_session, &Session::announced, this, &MainWindow::announce);
    connect(&m_workbench, &Workbench::announced, this, &MainWindow::announce);
    connect(&m_studio, &Studio::announced, this, &MainWindow::announce);
    connect(&m_game, &Game::worldReplaced, this,
            [this] { setWindowTitle(QString::fromStdString(m_game.world()->name)); });
    connect(&m_input, &PlayerInput::acted, &m_game, &Game::noteInput);
    connect(&m_talk, &Talk::announced, this, &MainWindow::announce);
    connect(&m_input.gamepad(), &Gamepad::plugged, this,
            [this](const QString& name) { announce(tr("Gamepad: %1").arg(name)); });
    connect(&m_input.gamepad(), &Gamepad::unplugged, this,
            [this] { announce(tr("The gamepad was unplugged.")); });
}

void MainWindow::holdViewportAt(QSize pixels, bool allPanels)
{
    centralWidget()->setFixedSize(pixels / devicePixelRatio());
    if (allPanels)
        m_docks->spreadOut();
    layout()->setSizeConstraint(QLayout::SetFixedSize);
}

MainWindow::~MainWindow()
{
    // They read members, which go before the child widgets do.
    delete findChild<CaptureBar*>();
    delete findChild<WorldBar*>();
    delete findChild<FileMenu*>();
}

void MainWindow::switchTo(Layout layout)
{
    m_docks->switchTo(layout);
    m_studio.setPicking(layout == Layout::Author);
    // A sweep would slow the frames that are played or measured.
    if (layout != Layout::Author)
        m_studio.checker().postpone();
    if (layout == Layout::Play)
        m_studio.stopInspecting();
    m_layouts->actions()[std::to_underlying(layout)]->setChecked(true);
    fitToolbar();
    centralWidget()->setFocus();
}

void MainWindow::showDiagnostics(bool shown)
{
    m_diagnostics->setChecked(shown);
}

void MainWindow::mentionSoftwareRenderer()
{
    if (m_viewport->graphics().machine != Machine::Software ||
        m_game.runtime().governor().preset() != Preset::Auto ||
        std::exchange(m_settings.toldOfSoftwareRenderer, true))
        return;
    m_hudFeed.announce(
        tr("There is no graphics card in use, so Auto starts at the lowest quality."));
}

Settings MainWindow::settings() const
{
    Settings settings = m_settings;
    settings.layout = m_docks->layout();
    settings.docks = m_docks->arrangements();
    settings.geometry = saveGeometry();
    settings.preset = m_game.runtime().governor().preset();
    settings.frameCap = m_game.frameCap();
    settings.saveOnSpike = m_workbench.archive().savingSpikes();
    return settings;
}

QImage MainWindow::picture()
{
    QImage image = grab().toImage();
    QPainter(&image).drawImage(centralWidget()->geometry(), m_viewport->grabWindow());
    return image;
}

void MainWindow::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::WindowStateChange && m_docks)
        fitToolbar();
    QMainWindow::changeEvent(event);
}

void MainWindow::fitToolbar()
{
    findChild<QToolBar*>()->setVisible(!isFullScreen() || m_docks->layout() != Layout::Play);
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    emit closing();
    QMainWindow::closeEvent(event);
}

void MainWindow::addLayoutActions(QToolBar& bar)
{
    const std::array names{tr("Play"), tr("QA"), tr("Author")};
    for (const Layout layout : kLayouts) {
        const int index = std::to_underlying(layout);
        const QKeySequence keys(Qt::CTRL | static_cast<Qt::Key>(Qt::Key_1 + index));
        QAction* action =
            bar.addAction(names[index], keys, this, [this, layout] { switchTo(layout); });
        action->setToolTip(tr("The %1 layout (%2)").arg(names[index], keys.toString()));
        action->setCheckable(true);
        action->setChecked(layout == m_docks->layout());
        m_layouts->addAction(action);
    }
    bar.addSeparator();
}

void MainWindow::addViewActions(QToolBar& bar)
{
    auto* menu = new QMenu(this);
    for (QDockWidget* dock : m_docks->all())
        menu->addAction(dock->toggleViewAction());
    menu->addSeparator();
    menu->addAction(tr("Reset this layout"), this, [this] { m_docks->reset(); })
        ->setObjectName("reset");
    QAction* dark = menu->addAction(tr("Dark theme"), this, [this](bool chosen) {
        m_settings.darkTheme = chosen;
        applyTheme(chosen);
    });
    dark->setCheckable(true);
    dark->setChecked(m_settings.darkTheme);
    addAction(menu->addAction(tr("Full screen"), Qt::Key_F11, this,
                              [this] { setWindowState(windowState() ^ Qt::WindowFullScreen); }));
    menu->addSeparator();
    addCameraActions(*menu);

    addMenuButton(bar, tr("View ▾"), menu);
}

void MainWindow::addCameraActions(QMenu& menu)
{
    const Inspection& inspection = m_game.runtime().inspection();
    QAction* free = menu.addAction(tr("Free camera"), Qt::Key_F2, this,
                                   [&] { m_studio.setFreeCamera(!inspection.freeCamera); });
    QAction* held = menu.addAction(tr("Hold culling"), Qt::SHIFT | Qt::Key_F2, this,
                                   [&] { m_studio.setHeld(!inspection.held); });
    free->setCheckable(true);
    held->setCheckable(true);
    addActions({free, held});
    connect(&menu, &QMenu::aboutToShow, this, [=, &inspection] {
        free->setChecked(inspection.freeCamera.has_value());
        held->setChecked(inspection.held);
    });
}

void MainWindow::addTogetherActions(QToolBar& bar)
{
    auto* menu = new QMenu(this);
    QAction* host =
        menu->addAction(tr("Host a room…"), this, [this] { askToHost(m_session, *this); });
    menu->addAction(tr("Join a room…"), this, [this] { askToJoin(m_session, *this); });
    QAction* players = menu->addAction(tr("Players"), this,
                                       [this] { m_viewport->menu().open(Menu::Page::Players); });
    QAction* leave = menu->addAction(tr("Back to solo play"), &m_session, &Session::leave);
    connect(menu, &QMenu::aboutToShow, this, [=, this] {
        host->setEnabled(!m_session.hosting());
        for (QAction* action : {players, leave})
            action->setEnabled(m_session.state() != Session::State::Solo);
    });
    addMenuButton(bar, tr("Together ▾"), menu);
}

void MainWindow::addGameActions(QToolBar& bar)
{
    m_diagnostics->setCheckable(true);
    m_diagnostics->setShortcut(Qt::Key_F3);
    m_diagnostics->setToolTip(tr("Show a few live figures over the world (F3)"));
    connect(m_diagnostics, &QAction::toggled, this,
            [this](bool shown) { m_viewport->hud().diagnosticsShown = shown; });
    bar.addAction(m_diagnostics);

    QAction* freeze = bar.addAction(tr("Freeze"), Qt::Key_F4, &m_game, &Game::setFrozen);
    freeze->setObjectName("freeze");
    freeze->setCheckable(true);
    freeze->setToolTip(tr("Stop the world, and draw only what changes (F4)"));
    addActions({m_diagnostics, freeze});
}

} // namespace sf
