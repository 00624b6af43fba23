#include "shell/Docks.h"

#include "author/panels/BudgetPanel.h"
#include "author/panels/CameraPanel.h"
#include "author/panels/InspectorPanel.h"
#include "author/panels/LibraryPanel.h"
#include "author/panels/PiecesPanel.h"
#include "author/panels/ProblemsPanel.h"
#include "author/panels/StreamingPanel.h"
#include "qa/panels/AnalysisPanel.h"
#include "qa/panels/DrawsPanel.h"
#include "qa/panels/GovernorPanel.h"
#include "qa/panels/HistoryPanel.h"
#include "qa/panels/HitchesPanel.h"
#include "qa/panels/LightsPanel.h"
#include "qa/panels/NetworkPanel.h"
#include "qa/panels/PerformancePanel.h"
#include "qa/panels/ZonesPanel.h"
#include "report/Report.h"
#include "widgets/Actions.h"

#include <QApplication>
#include <QMainWindow>

namespace sf {

Docks::Docks(QMainWindow& window, AuthorWorkspace& author, Session& session, QaWorkspace& qa,
             Layout layout, Arrangements saved)
    : m_window(window),
      m_layout(layout),
      m_saved(std::move(saved)),
      m_performance(add("performance", tr("Performance"), Qt::Key_P, new PerformancePanel(qa))),
      m_hitches(add("hitches", tr("Hitches"), Qt::Key_H, new HitchesPanel(qa))),
      m_zones(add("zones", tr("Zones"), Qt::Key_T, new ZonesPanel(qa))),
      m_draws(add("draws", tr("Draws"), Qt::Key_W, new DrawsPanel(author.game()))),
      m_history(add("history", tr("History"), Qt::Key_Y, new HistoryPanel(qa.captures()))),
      m_analysis(add("analysis", tr("Analysis"), Qt::Key_A, new AnalysisPanel(qa))),
      m_streaming(add("streaming", tr("Streaming"), Qt::Key_S, new StreamingPanel(author))),
      m_lights(add("lights", tr("Lights"), Qt::Key_L, new LightsPanel(author.runtime()))),
      m_governor(add("governor", tr("Governor"), Qt::Key_G, new GovernorPanel(author.game()))),
      m_network(add("network", tr("Network"), Qt::Key_N, new NetworkPanel(qa, session))),
      m_pieces(add("pieces", tr("Pieces"), Qt::Key_E, new PiecesPanel(author))),
      m_inspector(add("inspector", tr("Inspector"), Qt::Key_I, new InspectorPanel(author))),
      m_camera(add("camera", tr("Camera"), Qt::Key_C, new CameraPanel(author))),
      m_budget(add("budget", tr("Budget"), Qt::Key_B, new BudgetPanel(author))),
      m_problems(add("problems", tr("Problems"), Qt::Key_M, new ProblemsPanel(author))),
      m_library(add("library", tr("Library"), Qt::Key_R, new LibraryPanel(author)))
{
    QObject::connect(&author.editing(), &EditSession::wantsLibrary, m_library, &Dock::enter);
    restore();
    QObject::connect(&session, &Session::changed, m_network, [this, &session] {
        if (session.state() == Session::State::Joining)
            m_network->raise();
    });
    QObject::connect(&author, &AuthorWorkspace::selectionChanged, m_inspector, [this, &author] {
        if (author.selected())
            m_inspector->raise();
    });
    QObject::connect(&author, &AuthorWorkspace::sourceChosen, m_inspector, &QWidget::raise);
    QObject::connect(&qa, &QaWorkspace::pageChanged, m_analysis, [this] { showAnalysis(); });
    QObject::connect(&qa, &QaWorkspace::opened, m_performance, [this, &qa] {
        for (Dock* dock : {m_performance, m_hitches}) {
            if (!qa.live()) {
                dock->show();
                dock->raise();
            }
        }
    });
    QObject::connect(&qa.playhead(), &Playhead::changed, m_zones,
                     [this, &qa] { followPlayhead(qa.playhead()); });
    QObject::connect(&author.game(), &FrameLoop::pastChanged, m_draws, [&author] {
        if (!author.game().past())
            author.select({});
    });
    QObject::connect(static_cast<DrawsPanel*>(m_draws->widget()), &DrawsPanel::pieceChosen, &author,
                     &AuthorWorkspace::select);
}

void Docks::followPlayhead(const Playhead& playhead)
{
    const QString moment =
        playhead.time() ? tr("at %1").arg(stringOf(formatInstant(*playhead.time()))) : QString();
    for (Dock* dock : {m_streaming, m_lights, m_governor, m_network, m_zones, m_draws}) {
        // While it plays, each panel refreshes at its own pace, so its title names no moment.
        auto* panel = static_cast<Panel*>(dock->widget());
        if (!playhead.playing())
            panel->hurry();
        dock->setMoment(playhead.playing() ? tr("playing the past") : moment);
    }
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
    for (Dock* dock : m_all) {
        dock->setFloating(false);
        m_window.removeDockWidget(dock);
    }
    // Long lists get the window's whole height.
    const bool authoring = m_layout == Layout::Author;
    m_window.setCorner(Qt::BottomLeftCorner,
                       authoring ? Qt::LeftDockWidgetArea : Qt::BottomDockWidgetArea);
    m_window.setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    m_window.addDockWidget(Qt::RightDockWidgetArea, m_analysis);
    authoring ? arrangeForAuthoring() : arrangeForTesting();
    m_analysis->hide();
    static_cast<StreamingPanel*>(m_streaming->widget())->showTotals(!authoring);
}

bool Docks::narrow() const
{
    return m_window.width() < 80 * m_window.fontMetrics().height();
}

void Docks::spreadOut()
{
    constexpr QSize kUsualSize{380, 235};
    for (Dock* dock : m_all)
        m_window.removeDockWidget(dock);
    const auto place = [&](Qt::DockWidgetArea area, std::initializer_list<Dock*> docks) {
        for (Dock* dock : docks) {
            m_window.addDockWidget(area, dock);
            dock->setFixedSize(dock->minimumSizeHint().expandedTo(
                dock == m_performance ? QSize(2 * kUsualSize.width(), kUsualSize.height())
                                      : kUsualSize));
            dock->show();
        }
    };
    place(Qt::LeftDockWidgetArea, {m_streaming, m_camera, m_lights});
    place(Qt::RightDockWidgetArea, {m_governor, m_network, m_draws});
    place(Qt::TopDockWidgetArea, {m_pieces, m_inspector, m_budget, m_problems, m_analysis});
    place(Qt::BottomDockWidgetArea, {m_performance, m_hitches, m_zones, m_history, m_library});
}

/// The Play layout puts the docks in the same places, but hides them all.
void Docks::arrangeForTesting()
{
    const int line = m_window.fontMetrics().height();
    m_window.addDockWidget(Qt::RightDockWidgetArea, m_hitches);
    // There, two columns of panels would leave the view smaller than they are.
    if (narrow())
        m_window.tabifyDockWidget(m_hitches, m_streaming);
    else
        m_window.addDockWidget(Qt::LeftDockWidgetArea, m_streaming);
    m_window.addDockWidget(Qt::BottomDockWidgetArea, m_performance);
    for (const auto& [first, next] : {std::pair(m_streaming, m_lights),
                                      {m_hitches, m_governor},
                                      {m_hitches, m_network},
                                      {m_performance, m_zones},
                                      {m_performance, m_draws},
                                      {m_performance, m_history}})
        m_window.tabifyDockWidget(first, next);
    for (Dock* dock : m_all)
        dock->setVisible(m_layout == Layout::Qa &&
                         m_window.dockWidgetArea(dock) != Qt::NoDockWidgetArea &&
                         dock != m_analysis && (dock != m_lights || !narrow()));
    for (const auto& [shown, hidden] : {std::pair(m_performance, m_pieces),
                                        {m_governor, m_inspector},
                                        {m_governor, m_camera},
                                        {m_streaming, m_budget},
                                        {m_streaming, m_library},
                                        {m_performance, m_problems}}) {
        m_window.tabifyDockWidget(shown, hidden);
        hidden->hide();
    }
    for (Dock* dock : {m_performance, m_streaming, m_hitches})
        dock->raise();

    const int side = std::max(m_window.width() / 5, 19 * line);
    m_window.resizeDocks({m_streaming, m_hitches}, {side, side + 2 * line}, Qt::Horizontal);
    m_window.resizeDocks({m_performance}, {std::min(20 * line, m_window.height() / 3)},
                         Qt::Vertical);
}

void Docks::arrangeForAuthoring()
{
    m_window.addDockWidget(Qt::LeftDockWidgetArea, m_library);
    m_window.addDockWidget(Qt::LeftDockWidgetArea, m_streaming);
    m_window.addDockWidget(Qt::RightDockWidgetArea, m_inspector);
    m_window.addDockWidget(Qt::BottomDockWidgetArea, m_problems);
    for (const auto& [first, second] :
         {std::pair(m_library, m_camera), {m_streaming, m_budget}, {m_problems, m_pieces}}) {
        m_window.tabifyDockWidget(first, second);
        first->show();
        second->show();
    }
    m_inspector->show();
    for (Dock* wide : {m_camera, m_budget})
        wide->setVisible(!narrow());
    for (const auto& [shown, hidden] : {std::pair(m_problems, m_performance),
                                        {m_problems, m_history},
                                        {m_problems, m_hitches},
                                        {m_problems, m_zones},
                                        {m_problems, m_draws},
                                        {m_streaming, m_lights},
                                        {m_inspector, m_governor},
                                        {m_inspector, m_network}}) {
        m_window.tabifyDockWidget(shown, hidden);
        hidden->hide();
    }
    for (Dock* dock : {m_library, m_streaming, m_inspector, m_problems})
        dock->raise();
    const int height = m_window.height();
    const int line = m_window.fontMetrics().height();
    m_window.resizeDocks({m_library, m_inspector},
                         {(narrow() ? 14 : 19) * line, (narrow() ? 19 : 21) * line},
                         Qt::Horizontal);
    m_window.resizeDocks({m_library, m_streaming}, {height * 3 / 5, height * 2 / 5}, Qt::Vertical);
    m_window.resizeDocks({m_problems}, {std::min(11 * line, height / 5)}, Qt::Vertical);
}

void Docks::showAnalysis()
{
    // A page needs more room than the other docks leave, and must not resize what it measures.
    if (m_analysis->isHidden()) {
        QRect area({}, m_analysis->widget()->sizeHint().boundedTo(m_window.size() * 0.9));
        area.moveCenter(m_window.geometry().center());
        m_analysis->setFloating(true);
        m_analysis->setGeometry(area);
        m_analysis->show();
    }
    m_analysis->raise();
}

Docks::Arrangements Docks::arrangements() const
{
    Arrangements arrangements = m_saved;
    arrangements[std::to_underlying(m_layout)] = m_window.saveState();
    return arrangements;
}

Dock* Docks::add(const QString& name, const QString& title, Qt::Key key, Panel* panel)
{
    m_keys.push_back(key);
    return m_all.emplace_back(new Dock(name, title, panel, m_window));
}

void Docks::addActions(QMenu& menu)
{
    for (const auto [dock, key] : std::views::zip(m_all, m_keys)) {
        QAction* action =
            addSwitch(menu, dock->windowTitle(), Qt::CTRL | Qt::SHIFT | key,
                      [dock](bool) { dock->inSight() ? dock->hide() : dock->enter(); });
        QObject::connect(&menu, &QMenu::aboutToShow, dock,
                         [=] { action->setChecked(dock->inSight()); });
    }
    menu.addSeparator();
    menu.addAction(tr("Keyboard to the next panel"), Qt::CTRL | Qt::Key_Tab, &menu,
                   [this] { enterNext(); });
    menu.addAction(tr("Float or dock that panel"), Qt::CTRL | Qt::Key_F, &menu, [this] {
        if (const auto dock = focused(); dock != m_all.end()) {
            (*dock)->setFloating(!(*dock)->isFloating());
            (*dock)->enter();
        }
    });
}

std::vector<Dock*>::const_iterator Docks::focused() const
{
    return std::ranges::find_if(
        m_all, [](const Dock* dock) { return dock->isAncestorOf(QApplication::focusWidget()); });
}

void Docks::enterNext()
{
    const auto now = focused();
    const auto next = std::ranges::find_if(now == m_all.end() ? m_all.cbegin() : now + 1,
                                           m_all.cend(), &Dock::inSight);
    if (next != m_all.end())
        return (*next)->enter();
    focusWorld(m_window);
}

void Docks::restore()
{
    // The default comes first, to place any dock that the saved state does not know. Restoring
    // moves floating docks back onto a screen.
    reset();
    m_window.restoreState(m_saved[std::to_underlying(m_layout)]);
}

} // namespace sf
