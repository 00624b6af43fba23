#include "app/Frames.h"
#include "qa/panels/Graph.h"
#include "shell/MainWindow.h"
#include "support/Suite.h"
#include "support/Worlds.h"
#include "text/Format.h"
#include "widgets/Panel.h"
#include "widgets/Table.h"

#include <QAbstractItemModelTester>
#include <QComboBox>
#include <QDockWidget>
#include <QLabel>
#include <QPlainTextEdit>
#include <QScreen>
#include <QSignalSpy>
#include <QThread>
#include <QToolBar>
#include <QToolButton>

namespace sf::test {
namespace {

using namespace std::chrono_literals;

constexpr QSize kLaptop{1366, 700};

} // namespace

class WindowTest : public QObject {
    Q_OBJECT

private slots:
    void init()
    {
        QTest::failOnWarning();
        open({});
    }

    void cleanup() { m_window.reset(); }

    void theFirstStartShowsThePanelsUnclipped()
    {
        open({}, kLaptop, island());
        QCOMPARE(docksShown(), (QStringList{"draws", "governor", "history", "hitches", "lights",
                                            "network", "performance", "streaming", "zones"}));
        QCOMPARE(m_window->size(), kLaptop);
        QCOMPARE_GT(m_window->centralWidget()->width(), 700);
        for (const Panel* panel : m_window->findChildren<Panel*>())
            QCOMPARE(panel->size().expandedTo(panel->minimumSizeHint()), panel->size());
    }

    void eachLayoutFitsWithItsViewLargestAndNoCaptionCut_data()
    {
        QTest::addColumn<Layout>("layout");
        QTest::addColumn<QSize>("size");
        for (const Layout layout : {Layout::Qa, Layout::Author}) {
            // The second is a full HD screen at 200%.
            for (const QSize size : {kLaptop, QSize(960, 510)})
                QTest::addRow("%s %d", layout == Layout::Qa ? "qa" : "author", size.width())
                    << layout << size;
        }
    }

    void eachLayoutFitsWithItsViewLargestAndNoCaptionCut()
    {
        QFETCH(Layout, layout);
        QFETCH(QSize, size);
        open({.layout = layout}, size);
        const auto areaOf = [](const QWidget* it) { return it->width() * it->height(); };
        for (const QString& name : docksShown()) {
            auto* dock = m_window->findChild<QDockWidget*>(name);
            dock->raise();
            QTest::qWait(400);
            QCOMPARE(m_window->size(), size);
            QVERIFY2(areaOf(dock) < areaOf(m_window->centralWidget()), qPrintable(name));
            for (const QLabel* label : dock->findChildren<QLabel*>()) {
                const QRect room = label->contentsRect();
                const QSize needed =
                    label->fontMetrics()
                        .boundingRect(room, label->wordWrap() ? Qt::TextWordWrap : 0, label->text())
                        .size();
                QVERIFY2(!label->isVisible() || label->text().isEmpty() ||
                             label->textFormat() == Qt::RichText ||
                             needed.boundedTo(room.size()) == needed,
                         qPrintable(name + ": " + label->text()));
            }
        }
    }

    void layoutsAreKeptAndCanBeReset()
    {
        child<QDockWidget>("lights")->close();
        m_window->switchTo(Layout::Play);
        QCOMPARE(docksShown(), QStringList{});
        m_window->switchTo(Layout::Author);
        open(m_window->settings());
        QCOMPARE(docksShown(), (QStringList{"budget", "camera", "inspector", "library", "pieces",
                                            "problems", "streaming"}));
        m_window->switchTo(Layout::Qa);
        QCOMPARE(docksShown(), (QStringList{"draws", "governor", "history", "hitches", "network",
                                            "performance", "streaming", "zones"}));
        child<QAction>("reset")->trigger();
        QCOMPARE(docksShown().size(), 9);
    }

    void aStartInFullScreenKeepsTheToolbar()
    {
        m_window->showFullScreen();
        open(m_window->settings(), std::nullopt);
        QVERIFY(m_window->isFullScreen());
        m_window->resize(m_window->size() + QSize(50, 50));
        QVERIFY(settle(m_window->game()));
        const QToolBar& bar = *child<QToolBar>("toolbar");
        QCOMPARE(bar.width(), m_window->width());
        QCOMPARE_GE(m_window->centralWidget()->y(), bar.height());
    }

    void whatWasLeftOffScreenComesBackOnIt()
    {
        child<QDockWidget>("governor")->setFloating(true);
        child<QDockWidget>("governor")->move(5000, 4000);
        m_window->move(-6000, 3000);
        open(m_window->settings(), std::nullopt);
        const QRect screen = m_window->screen()->geometry();
        QVERIFY(child<QDockWidget>("governor")->isFloating());
        QVERIFY(screen.contains(child<QDockWidget>("governor")->geometry().center()));
        QVERIFY(screen.contains(m_window->geometry().center()));
    }

    void panelsAndSimulationRunThroughSlowRenders()
    {
        FrameLoop& game = m_window->game();
        // Each render lasts at least 200 ms, and until the GUI thread has shown that it is free.
        std::atomic<bool> rendering = false;
        std::atomic<bool> released = false;
        const auto slow = connect(
            &game.viewport(), &QQuickWindow::afterRendering, this,
            [&] {
                rendering = true;
                const QDeadlineTimer limit(20s);
                do {
                    QThread::sleep(200ms);
                } while (!released && !limit.hasExpired());
                rendering = false;
            },
            Qt::DirectConnection);
        const auto finish = qScopeGuard([&] {
            released = true;
            disconnect(slow);
            playFrames(game, 2);
        });
        QTRY_VERIFY(rendering);
        const std::size_t frames = game.runtime().history().pushed();
        const float from = game.runtime().player().pose().avatar.feet.z;
        game.commands().setControls({.forward = 1});
        for (const Panel* panel : m_window->findChildren<Panel*>())
            QVERIFY(panel->visibleRegion().isEmpty() ||
                    QSignalSpy(panel, &Panel::refreshed).wait(2s));
        QTRY_VERIFY(game.runtime().player().pose().avatar.feet.z < from - 1);
        QCOMPARE(game.runtime().history().pushed(), frames);
    }

    void hiddenPanelsRest()
    {
        m_window->switchTo(Layout::Author);
        const QSignalSpy hidden(child<QDockWidget>("performance")->findChild<Panel*>(),
                                &Panel::refreshed);
        const QSignalSpy shown(child<QDockWidget>("streaming")->findChild<Panel*>(),
                               &Panel::refreshed);
        QTRY_VERIFY(shown.size() >= 3);
        QCOMPARE(hidden.size(), 0);
    }

    void thePanelsShowTheGamesOwnFigures()
    {
        open({}, kLaptop, island());
        for (const Table* table : m_window->findChildren<Table*>())
            new QAbstractItemModelTester(table->model(), m_window.get());
        const Commands commands = m_window->game().commands();
        const Runtime& runtime = commands.runtime();
        commands.travelTo(island()->places.back());
        QVERIFY(settle(m_window->game()));
        QTRY_COMPARE(cell("Regions", 0, 1),
                     QString("%1 / %2")
                         .arg(formatCount(runtime.streamer().counters().piecesBuilt))
                         .arg(formatCount(island()->pieces.size())));
        QTRY_COMPARE(cell("Totals", 6, 1), QString::number(runtime.lists().drawCalls()));
        QCOMPARE(cell("Totals", 2, 1), "unknown");
        child<QDockWidget>("lights")->raise();
        QTRY_VERIFY(cell("Slots", 0, 1)
                        .startsWith(QString("#%1 ").arg(
                            runtime.lights().lightSlots()[0].lamp.value() + 1)));
        QCOMPARE(cell("Slots", 7, 1), "free");
    }

    void theGraphsPauseAndNameTheFrameUnderThePointer()
    {
        QTRY_VERIFY(child<QLabel>("Verdict")->text().contains("fps in the last second"));
        child<QDockWidget>("performance")->findChild<QToolButton*>("Hold")->click();
        auto* graph = child<QDockWidget>("performance")->findChild<Graph*>();
        const QImage paused = graph->grab().toImage();
        QSignalSpy refreshes(child<QDockWidget>("performance")->findChild<Panel*>(),
                             &Panel::refreshed);
        QTRY_VERIFY(refreshes.size() >= 2);
        QCOMPARE(graph->grab().toImage(), paused);

        const QPointF right(graph->width() - 1, 30);
        QMouseEvent move(QEvent::MouseMove, right, graph->mapToGlobal(right), {}, {}, {});
        QCoreApplication::sendEvent(graph, &move);
        QVERIFY(child<QLabel>("Verdict")->text().startsWith("The frame at 0:"));
        QCOMPARE(cell("Totals", 0, 1), cell("Totals", 4, 1));
    }

    void theGovernorPanelPinsAndSetsPresets()
    {
        child<QDockWidget>("governor")->raise();
        const Governor& governor = m_window->game().runtime().governor();
        const Table* ladder = child<Table>("Ladder");
        QTest::mouseClick(ladder->viewport(), Qt::LeftButton, {},
                          ladder->visualRect(ladder->model()->index(11, 1)).center());
        QCOMPARE(governor.rung(), 11);
        QVERIFY(child<QToolButton>("Pin")->isChecked());
        QVERIFY(child<QPlainTextEdit>("Log")->toPlainText().contains("Holding “Vertex lighting”"));
        QTest::keyClick(child<QComboBox>("Preset"), Qt::Key_Down);
        QCOMPARE(governor.preset(), Preset::High);
        QCOMPARE(governor.rung(), 0);
        QCOMPARE(m_window->settings().preset, Preset::High);
    }

    void anExperimentRunsFromThePanelAndLeavesNoTrace()
    {
        open({}, kLaptop, worldWith(piece("hut", {0, -20})));
        const Commands commands = m_window->game().commands();
        const Runtime& runtime = commands.runtime();
        const int culling = std::to_underlying(Feature::Culling);
        child<QToolButton>("Experiments")->click();
        QTRY_VERIFY(child<Table>("Heaviest")->model()->rowCount() > 3);
        const Table* table = child<Table>("Findings");
        const auto run = [&](int row) {
            emit child<Table>("Findings")->doubleClicked(table->model()->index(row, 0));
        };
        run(std::to_underlying(Feature::Shadow));
        QCOMPARE(cell("Findings", 0, 1), "off at this quality");
        run(culling);
        QCOMPARE(cell("Findings", culling, 1), "running");
        QVERIFY(play(m_window->game(), [&] { return !runtime.experimenting(); }));
        QVERIFY(cell("Findings", culling, 2).startsWith("±"));

        run(culling);
        QVERIFY(runtime.experimenting());
        child<QDockWidget>("performance")->close();
        QVERIFY(!runtime.experimenting());
        QCOMPARE(runtime.quality(), runtime.usualQuality());
    }

    void mentionsASoftwareRendererOnlyOnce()
    {
        m_window->mentionSoftwareRenderer();
        QVERIFY(m_window->game().viewport().hud().notice.value().contains("no graphics card"));
        open(m_window->settings());
        m_window->mentionSoftwareRenderer();
        QCOMPARE(m_window->game().viewport().hud().notice.value(), "");
    }

private:
    void open(const Settings& settings, std::optional<QSize> size = kLaptop,
              const WorldPtr& world = worldWith(piece("hut", {9, -20})))
    {
        m_window.reset();
        m_window = std::make_unique<MainWindow>(world, RuntimeOptions{}, probeGraphics().value(),
                                                settings, size);
        m_window->show();
        QVERIFY(settle(m_window->game()));
    }

    template <typename T>
    T* child(const char* name) const
    {
        return m_window->findChild<T*>(name);
    }

    QString cell(const char* table, int row, int column) const
    {
        return child<Table>(table)->model()->index(row, column).data().toString();
    }

    QStringList docksShown() const
    {
        QStringList names;
        for (const QDockWidget* dock : m_window->findChildren<QDockWidget*>()) {
            if (dock->isVisible())
                names << dock->objectName();
        }
        names.sort();
        return names;
    }

    std::unique_ptr<MainWindow> m_window;
};

const Suite kWindowSuite = Suite::of<WindowTest>();

} // namespace sf::test

#include "tst_Window.moc"
