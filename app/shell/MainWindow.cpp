#include "shell/MainWindow.h"

#include "author/EditorBar.h"
#include "author/EditorDialogs.h"
#include "qa/CaptureBar.h"
#include "qa/TransportBar.h"
#include "shell/FileMenu.h"
#include "shell/WorldBar.h"

#include <QScreen>
#include <QToolBar>

namespace sf {
namespace {

constexpr QSize kUsualSize{1500, 860};
constexpr QSize kWindowFrame{16, 40}; ///< About what a window manager adds.
constexpr QSize kSmallestViewport{240, 160};

/// Always gives a position. Left to itself, a window that holds a native one asks the desktop to
/// put its contents in the screen's corner, and so its title bar above the screen.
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
    : m_settings(settings), m_viewport(new Viewport(graphics)), m_loop(world, *m_viewport, options)
{
    applyTheme(settings.darkTheme);
    setWindowIcon(QIcon(":/steadyframe.svg"));
    setWindowTitle(stringOf(world->name));
    m_loop.setFrameCap(settings.frameCap);
    m_qa.captures().setSavingSpikes(settings.saveOnSpike);

    setCentralWidget(QWidget::createWindowContainer(m_viewport, this));
    centralWidget()->setAccessibleName(tr("The world"));
    centralWidget()->setMinimumSize(kSmallestViewport);
    centralWidget()->setFocusPolicy(Qt::StrongFocus);
    centralWidget()->setFocus();
    m_focusKeeper.emplace(*centralWidget(), *m_viewport);

    place(*this, pixels, settings.geometry);

    // In a maximised window Qt restores the docks later, and would drop a bar that came after them.
    QToolBar& bar = *addToolBar(tr("Toolbar"));
    bar.setObjectName("toolbar");
    bar.setMovable(false);
    bar.toggleViewAction()->setVisible(false);
    auto* editorBar = new EditorBar(m_author.editing(), *this);
    addToolBarBreak();
    addToolBar(m_editorBar = editorBar);
    editorBar->hide();
    m_captureBar = new CaptureBar(m_qa, *this);
    addToolBar(Qt::BottomToolBarArea, m_transport = new TransportBar(m_qa, *m_captureBar));
    m_docks.emplace(*this, m_author, m_session, m_qa, settings.layout, settings.docks);
    m_author.setPicking(settings.layout == Layout::Author);
    m_input.addTool(m_author);
    m_input.addSource(m_author.input());
    fillToolbar(bar);

    connectParts(*editorBar);
}

void MainWindow::connectParts(const EditorBar& editorBar)
{
    connect(&m_session, &Session::announced, this, &MainWindow::announce);
    connect(&m_qa, &QaWorkspace::announced, this, &MainWindow::announce);
    connect(&m_author, &AuthorWorkspace::announced, this, &MainWindow::announce);
    connect(&m_author.files(), &WorldReloader::openedWithErrors, this, [this] {
        if (m_docks->layout() != Layout::Author)
            switchTo(Layout::Author);
        auto* problems = findChild<QDockWidget*>("problems");
        problems->show();
        problems->raise();
    });
    connect(&m_loop, &FrameLoop::pastChanged, this, [this] {
        findChild<WorldBar*>()->setEnabled(!m_loop.past());
        if (m_loop.past() && m_docks->layout() != Layout::Qa)
            switchTo(Layout::Qa);
    });
    m_qa.worldPath = [this] {
        const QString path = m_author.files().latest().address.path;
        return path.isEmpty() ? path : QFileInfo(path).absoluteFilePath();
    };
    connect(&m_loop, &FrameLoop::worldReplaced, this, &MainWindow::showTitle);
    connect(&m_author.editing(), &EditSession::changed, this, &MainWindow::showTitle);
    connect(&m_author.editing(), &EditSession::wantsKeyboard, this, [this] { focusWorld(*this); });
    connect(&editorBar, &EditorBar::wanted, this, [this] { switchTo(Layout::Author); });
    connect(findChild<FileMenu*>(), &FileMenu::wantsEditor, &editorBar, &EditorBar::wanted);
    // The world's files are known only once the window has been made.
    QMetaObject::invokeMethod(
        this, [this] { m_author.editing().setEditing(m_docks->layout() == Layout::Author); },
        Qt::QueuedConnection);
    connect(&m_input, &PlayerInput::acted, &m_loop, &FrameLoop::noteInput);
    connect(&m_input, &PlayerInput::panelsWanted, this,
            [this] { switchTo(m_docks->layout() == Layout::Play ? Layout::Qa : Layout::Play); });
    connect(&m_pages, &MenuPages::whisperWanted, &m_chatFeed, &ChatFeed::startWhispering);
    connect(&m_pages, &MenuPages::layoutWanted, this, &MainWindow::switchTo);
    connect(&m_pages, &MenuPages::welcomeWanted, this, &MainWindow::showWelcome);
    connect(&m_viewport->menu(), &Menu::changed, this,
            [this] { m_settings.welcomeDue &= m_viewport->menu().welcoming(); });
    connect(&m_chatFeed, &ChatFeed::announced, this, &MainWindow::announce);
    connect(&m_input.gamepad(), &Gamepad::plugged, this,
            [this](const QString& name) { announce(tr("Gamepad: %1").arg(name)); });
    connect(&m_input.gamepad(), &Gamepad::unplugged, this,
            [this] { announce(tr("The gamepad was unplugged.")); });
}

void MainWindow::showTitle()
{
    WorldReloader& files = m_author.files();
    const QString state = files.latest().packed                     ? tr(" (packed, read-only)")
                          : files.documents().document().modified() ? " •"
                                                                    : "";
    setWindowTitle(stringOf(m_loop.world()->name) + state);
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
    m_viewport->removeEventFilter(&m_input);
    // These read members, which are destroyed before the child widgets are.
    delete m_transport;
    delete m_captureBar;
    delete findChild<WorldBar*>();
    delete m_editorBar;
    delete findChild<FileMenu*>();
}

void MainWindow::showWelcome()
{
    switchTo(Layout::Play);
    m_viewport->menu().open(Menu::Page::Welcome);
}

void MainWindow::switchTo(Layout layout)
{
    if (m_viewport->menu().welcoming())
        m_viewport->menu().close();
    if (layout != Layout::Qa)
        m_qa.backToLive();
    m_loop.commands().inspect([](Inspection& inspection) { inspection.outlined.reset(); });
    m_docks->switchTo(layout);
    m_author.setPicking(layout == Layout::Author);
    m_author.editing().setEditing(layout == Layout::Author);
    // A sweep would slow the frames that are played or measured.
    if (layout != Layout::Author)
        m_author.checker().postpone();
    if (layout == Layout::Play)
        m_author.stopInspecting();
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
        m_loop.runtime().governor().preset() != Preset::Auto ||
        std::exchange(m_settings.toldOfSoftwareRenderer, true))
        return;
    m_hudFeed.announce(tr("With no graphics card, the picture starts at Low quality."));
}

Settings MainWindow::settings() const
{
    Settings settings = m_settings;
    settings.layout = m_docks->layout();
    settings.docks = m_docks->arrangements();
    settings.geometry = saveGeometry();
    settings.preset = m_loop.runtime().governor().preset();
    settings.frameCap = m_loop.frameCap();
    settings.saveOnSpike = m_qa.captures().savingSpikes();
    return settings;
}

QImage MainWindow::picture()
{
    QImage image = grab().toImage();
    QPainter(&image).drawImage(centralWidget()->geometry(), m_viewport->grabWindow());
    return image;
}

bool MainWindow::event(QEvent* event)
{
    if (event->type() != QEvent::UpdateRequest)
        return QMainWindow::event(event);
    const ZoneScope zone(Zone::Paint);
    return QMainWindow::event(event);
}

void MainWindow::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::WindowStateChange && m_docks)
        fitToolbar();
    QMainWindow::changeEvent(event);
}

void MainWindow::fitToolbar()
{
    m_viewport->hud().forTools = m_docks->layout() != Layout::Play;
    findChild<QToolBar*>()->setVisible(m_docks->layout() != Layout::Play);
    // An arrangement that was saved without this bar puts it beside the other.
    if (!toolBarBreak(m_editorBar))
        insertToolBarBreak(m_editorBar);
    m_editorBar->setVisible(m_docks->layout() == Layout::Author);
    m_transport->setVisible(m_docks->layout() == Layout::Qa);
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    if (DocumentFiles& documents = m_author.files().documents();
        !m_mayClose && documents.document().modified()) {
        event->ignore();
        return askToSave(*this, documents, [this] {
            m_mayClose = true;
            close();
        });
    }
    emit closing();
    QMainWindow::closeEvent(event);
}

} // namespace sf
