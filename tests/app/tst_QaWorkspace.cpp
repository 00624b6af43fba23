#include "app/Files.h"
#include "app/Frames.h"
#include "qa/panels/PerformancePanel.h"
#include "qa/panels/PlotView.h"
#include "report/RecordingFiles.h"
#include "shell/MainWindow.h"
#include "support/Recordings.h"
#include "support/Suite.h"
#include "support/Worlds.h"
#include "widgets/Table.h"

#include <QComboBox>
#include <QDockWidget>
#include <QInputDialog>
#include <QLabel>
#include <QSignalSpy>
#include <QTemporaryDir>
#include <QTextBrowser>
#include <QToolButton>

#include <csignal>
#include <sys/resource.h>

namespace sf::test {
namespace {

using namespace std::chrono_literals;

/// While it lives, no file of this process can grow past a size.
class SmallDisk {
public:
    explicit SmallDisk(rlim_t bytes)
    {
        std::signal(SIGXFSZ, SIG_IGN);
        getrlimit(RLIMIT_FSIZE, &m_usual);
        const rlimit small{bytes, m_usual.rlim_max};
        setrlimit(RLIMIT_FSIZE, &small);
    }
    ~SmallDisk() { setrlimit(RLIMIT_FSIZE, &m_usual); }

private:
    rlimit m_usual{};
};

} // namespace

class QaWorkspaceTest : public QObject {
    Q_OBJECT

private slots:
    void init()
    {
        QTest::failOnWarning();
        m_window =
            std::make_unique<MainWindow>(worldWith(""), RuntimeOptions{.preset = Preset::Low},
                                         probeGraphics().value(), Settings{}, QSize(1366, 700));
        m_window->show();
        QVERIFY(settle(game()));
        QVERIFY(playFrames(game(), 20));
    }

    void cleanup() { m_window.reset(); }

    void aRecordingHoldsEachFrameOnceWithItsMarkerAndFacts()
    {
        const QSignalSpy saved(&captures(), &CaptureStore::saved);
        child<QAction>("record")->trigger();
        const std::size_t first = game().runtime().history().pushed();
        QTest::keyClick(&game().viewport(), Qt::Key_Escape);
        QTest::keyClick(&game().viewport(), Qt::Key_Escape);
        QVERIFY(play(game(), [&] { return captures().writer()->length() > 1s; }));
        child<QAction>("marker")->trigger();
        m_window->findChild<QInputDialog*>()->setTextValue("it <b>stuck</b>");
        m_window->findChild<QInputDialog*>()->accept();
        QTRY_VERIFY(!captures().timeline().markers[0].picture.empty());
        captures().finish();
        const std::size_t frames = game().runtime().history().pushed() - first;

        const Recording capture = loadRecording(saved.at(0).at(0).toString()).value();
        QCOMPARE(capture.frames.size(), frames);
        QCOMPARE(capture.markers.at(0).note, "it <b>stuck</b>");
        QCOMPARE(QImage::fromData(capture.markers[0].picture).size(), game().viewport().size());
        for (const char* fact : {"cpu", "renderer", "driver", "build", "world", "size", "quality"})
            QVERIFY2(!capture.header.fact(fact).empty(), fact);
        QVERIFY(std::ranges::any_of(capture.frames, [](auto& frame) { return frame.inputMs > 0; }));
        QCOMPARE_GT(capture.frames.back().memoryMib, 20);
    }

    EXHAUSTIVE void aSpikeSavesItselfAndIsListed()
    {
        QSignalSpy saved(&captures(), &CaptureStore::saved);
        child<QAction>("spikes")->trigger();
        QVERIFY(m_window->settings().saveOnSpike);
        QThread::sleep(500ms);
        QVERIFY(saved.wait(20s));
        const Recording capture = loadRecording(saved[0][0].toString()).value();
        const std::vector<Hitch> hitches = findHitches(capture.timeline());
        QVERIFY(
            std::ranges::any_of(hitches, [](auto& hitch) { return hitch.frame.frameMs > 490; }));
        QTRY_VERIFY(child<Table>("Hitches")->model()->rowCount() > 0);
    }

    void aFullDiskStopsTheRecordingAndNotThePlay()
    {
        const QSignalSpy notices(&qa(), &QaWorkspace::announced);
        child<QAction>("record")->trigger();
        const QString path = captures().writer()->path();
        {
            const SmallDisk disk(60'000);
            QVERIFY(play(game(), [&] { return !captures().writer(); }));
            child<QAction>("last minute")->trigger();
            captures().finish();
        }
        QVERIFY(notices.at(0).at(0).toString().startsWith("Recording has stopped: cannot write"));
        QVERIFY(notices.at(1).at(0).toString().contains("could not be saved"));
        QVERIFY(playFrames(game(), 5));
        QVERIFY(readCapture(path.toStdString()));
    }

    void aCaptureOpensInThePanelsAndADoubleClickGoesToItsHitch()
    {
        open(invented());
        QCOMPARE(cell("Hitches", 0, 2), "Lights phase");
        QCOMPARE(cell("Totals", 0, 1), "2,000");
        const Table* table = child<Table>("Hitches");
        const QPoint row = table->visualRect(table->model()->index(0, 2)).center();
        QTest::mouseClick(table->viewport(), Qt::LeftButton, {}, row);
        QVERIFY(child<QLabel>("Hitch detail")
                    ->text()
                    .startsWith("Near east, at 21:30. Lights took 90.0 ms"));
        QCOMPARE(cell("Parts", 9, 1), "90.0 ms");
        QTest::mouseDClick(table->viewport(), Qt::LeftButton, {}, row);
        QVERIFY(settle(game()));
        const Standpoint now = game().runtime().history().newest().standpoint;
        QCOMPARE(qRound(now.x), 75);
        QCOMPARE(qRound(now.turn), 40);
        QCOMPARE(now.hour, 21.5F);

        QVERIFY(qa().live() && !game().past());
        QTRY_VERIFY(child<QLabel>("Verdict")->text().contains("in the last second"));
    }

    void anotherProcessOfALogCanBePicked()
    {
        auto* picker = child<QComboBox>("Process");
        QVERIFY(picker->isHidden());
        qa().open(written(m_folder.filePath("log.csv"),
                          "Application,ProcessID,MsBetweenPresents\n"
                          "dwm.exe,2,16\ngame.exe,1,5\ndwm.exe,2,17\ndwm.exe,2,17\n"));
        qa().finish();
        QVERIFY(picker->isVisible() && picker->currentText().startsWith("game.exe (1)"));
        QTest::keyClick(picker, Qt::Key_Down);
        qa().finish();
        QCOMPARE(picker->currentText(), "dwm.exe (2), 3 frames");
        QCOMPARE(cell("Totals", 0, 1), "3");
    }

    void theGraphsZoomPanAndMeasureARange()
    {
        open(invented());
        const auto* panel = m_window->findChild<PerformancePanel*>();
        auto* graph = panel->findChild<Graph*>();
        const QPoint middle = graph->rect().center();
        const Graph::Range whole = panel->view();
        QWheelEvent wheel(middle, graph->mapToGlobal(middle), {}, {0, 600}, {}, {}, {}, false);
        QCoreApplication::sendEvent(graph, &wheel);
        const Graph::Range near = panel->view();
        QVERIFY(near.first > whole.first + 5s && near.second < whole.second - 5s);

        const auto drag = [&](Qt::MouseButton button) {
            QTest::mousePress(graph, button, {}, middle);
            QTest::mouseMove(graph, middle + QPoint(graph->width() / 5, 0));
            QTest::mouseRelease(graph, button, {}, middle + QPoint(graph->width() / 5, 0));
        };
        drag(Qt::RightButton);
        QVERIFY(panel->view().first < near.first - 0.5s);
        drag(Qt::LeftButton);
        const auto [from, to] = qa().selection().value();
        QCOMPARE(cell("Totals", 0, 1).toULong(), qa().timeline().between(from, to).frames.size());
        QVERIFY(panel->findChild<PlotView*>()->isVisible());
        QVERIFY(!panel->findChild<PlotView*>()->plot().series.at(0).points.empty());
    }

    void anAnalysisAndAComparisonShowInTheirPanel()
    {
        Recording before =
            inventRecording(500, 1, [](FrameRecord& frame, int) { frame.swapMs -= 3; });
        QVERIFY(writeCapture(m_folder.filePath("before").toStdString(), before.timeline()));
        open(invented());
        const auto* browser = m_window->findChild<QTextBrowser*>();
        child<QAction>("analyse")->trigger();
        QTRY_VERIFY(browser->isVisible() && browser->toPlainText().contains("1% low"));
        qa().compareWith(m_folder.filePath("before"));
        QTRY_VERIFY(browser->toPlainText().contains("Slower: the mean frame is 4"));
    }

    void aFileLeftForLivePlayIsNotExportedOver()
    {
        const QString path = m_folder.filePath("left.sqlite");
        QVERIFY(writeCapture(path.toStdString(), invented().timeline()));
        qa().open(path);
        qa().finish();
        qa().backToLive();
        const QSignalSpy notices(&qa(), &QaWorkspace::announced);
        qa().exportTo(path);
        qa().finish();
        QCOMPARE(readCapture(path.toStdString()).value().frames.size(), invented().frames.size());
        QVERIFY(notices.at(0).at(0).toString().contains("would be lost"));
    }

    void aBadFileOrAnotherWorldGetsANotice()
    {
        const QSignalSpy notices(&qa(), &QaWorkspace::announced);
        qa().open(m_folder.filePath("missing"));
        qa().finish();
        QVERIFY(qa().live() && notices.at(0).at(0).toString().startsWith("Cannot read"));
        Recording elsewhere = invented();
        elsewhere.header.facts["world"] = "Atlantis";
        open(elsewhere);
        child<QAction>("replay")->trigger();
        QVERIFY(!qa().replaying() && notices.at(1).at(0).toString().contains("Atlantis"));
    }

    EXHAUSTIVE void playIsPlottedInTheHistory()
    {
        captures().keepHistory();
        child<QDockWidget>("history")->raise();
        const auto* plot = child<QDockWidget>("history")->findChild<PlotView*>();
        QVERIFY(play(game(), [&] { return !plot->plot().series.empty(); }));
        QCOMPARE(plot->plot().categories, std::vector<std::string>{"start"});
    }

private:
    FrameLoop& game() { return m_window->game(); }
    QaWorkspace& qa() { return m_window->qa(); }
    CaptureStore& captures() { return qa().captures(); }

    static Recording invented()
    {
        return inventRecording(2000, 1, [](FrameRecord& frame, int index) {
            frame.ms(Phase::Lights) = index == 1500 ? 90 : 0.2F;
            frame.standpoint.turn = 40;
            frame.standpoint.hour = 21.5F;
        });
    }

    void open(const Recording& recording)
    {
        QVERIFY(writeCapture(m_folder.filePath("capture").toStdString(), recording.timeline()));
        qa().open(m_folder.filePath("capture"));
        qa().finish();
        QVERIFY(!qa().live());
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

    QTemporaryDir m_folder;
    std::unique_ptr<MainWindow> m_window;
};

const Suite kWorkbenchSuite = Suite::of<QaWorkspaceTest>();

} // namespace sf::test

#include "tst_QaWorkspace.moc"
