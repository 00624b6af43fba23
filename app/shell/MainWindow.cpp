#include "shell/MainWindow.h"

#include "qa/CaptureBar.h"
#include "shell/FileMenu.h"
#include "shell/WorldBar.h"
#include "storage/Folders.h"
#include "widgets/Theme.h"

#include <QActionGroup>
#include <QDir>
#include <QPainter>
#include <QScreen>
#include <QToolBar>

namespace sf {
namespace {

constexpr QSize kUsualSize{1500, 860};
constexpr QSize kWindowFrame{16, 40}; ///< About what a window manager adds.
constexpr QSize kSmallestViewport{240, 160};

/// Always gives a position. Left to itself, a window that holds a native one asks X11 to put its
/// contents in the screen's corner, and so its title bar above the screen.
void place(QWidget& window, std::optional<QSize> pixels, const QByteArray& saved)
{
    const QRect available = window.screen()->availableGeometry();
    if (pixels) {
        window.resize(*pixels / window.devicePixelRatio());
        window.move(available.topLeft());
    } else if (!window.restoreGeometry(saved)) { // Which copes with a screen that has gone.
        const QSize largest = available.size() - kWindowFrame;
        window.resize(kUsualSize.boundedTo(largest));
        const QSize margin = (largest - window.size()) / 2;
        window.move(available.topLeft() + QPoint(margin.width(), margin.height()));
    }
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
      m_layouts(new QActionGroup(this))
{
    applyTheme(settings.darkTheme);
    setWindowIcon(QIcon(":/steadyframe.svg"));
    setWindowTitle(QString::fromStdString(world->name));
    m_game.setFrameCap(settings.frameCap);
    m_workbench.archive().setSavingSpikes(settings.saveOnSpike);

    setCentralWidget(QWidget::createWindowContainer(m_viewport, this));
    centralWidget()->setAccessibleName(tr("The world"));
    centralWidget()->setMinimumSize(kSmallestViewport);
    centralWidget()->setFocusPolicy(Qt::StrongFocus);
    centralWidget()->setFocus();
    m_focusKeeper.emplace(*centralWidget(), *m_viewport);

    place(*this, pixels, settings.geometry);

    m_docks.emplace(*this, m_studio, m_session, m_workbench, settings.layout, settings.docks);
    m_studio.setPicking(settings.layout == Layout::Author);
    makeToolbar();

    connect(&m_session, &Session::announced, this, &MainWindow::announce);
    connect(&m_workbench, &Workbench::announced, this, &MainWindow::announce);
    connect(&m_studio, &Studio::announced, this, &MainWindow::announce);
    connect(&m_studio.files(), &LiveWorld::openedWithErrors, this, [this] {
        if (m_docks->layout() != Layout::Author)
            switchTo(Layout::Author);
        auto* problems = findChild<QDockWidget*>("problems");
        problems->show();
        problems->raise();
    });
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
    focusWorld(*this);
}

void MainWindow::showDiagnostics(bool shown)
{
    m_diagnostics->setChecked(shown);
    m_viewport->hud().diagnosticsShown = shown;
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

} // namespace sf
