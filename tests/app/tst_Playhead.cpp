#include "app/Files.h"
#include "app/Frames.h"
#include "pilots/RoutePilot.h"
#include "qa/BugReport.h"
#include "qa/panels/ZonesPanel.h"
#include "report/RecordingFiles.h"
#include "shell/MainWindow.h"
#include "support/Recordings.h"
#include "support/Suite.h"
#include "support/Worlds.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QSignalSpy>
#include <QSpinBox>
#include <QTemporaryDir>

namespace sf::test {

using namespace std::chrono_literals;

class PlayheadTest : public QObject {
    Q_OBJECT

private slots:
    void init() { QTest::failOnWarning(); }
    void cleanup() { m_window.reset(); }

    EXHAUSTIVE void aReopenedTourShowsWhatTheLivePanelsDid()
    {
        const Route& tour = *findNamed(island()->routes, "tour");
        start(island());
        QVERIFY(m_window->session().host({.port = 0}, {.at = RoutePilot::startOf(tour)}));
        QTRY_VERIFY_WITH_TIMEOUT(m_window->session().state() == Session::State::Joined, 60s);
        m_window->session().addBots(5);
        QVERIFY(play(game(), [&] {
            return game().settled() && runtime().remotePlayers().inSight().size() == 5;
        }));

        const QSignalSpy saved(&qa().captures(), &CaptureStore::saved);
        qa().captures().setRecording(true);
        RoutePilot pilot(tour);
        game().commands().setPilot(&pilot);
        Random random(11);
        std::vector<std::pair<Seconds, QStringList>> live;
        for (int count = 0; count < 20; ++count) {
            const Seconds until = runtime().realTime() + Seconds(random.between(0.1F, 1.2F));
            game().commands().pinRung(11 + static_cast<int>(random.below(3)));
            QVERIFY(play(game(), [&] { return runtime().realTime() > until; }));
            live.push_back(panelsAtTheNextFrame());
        }
        game().commands().setPilot(nullptr);
        qa().captures().finish();

        start(island());
        open(saved.at(0).at(0).toString());
        std::ranges::shuffle(live, std::mt19937(random.below(1000)));
        for (const auto& [time, panels] : live) {
            qa().playhead().seek(time - 1us);
            QCOMPARE(shownInPanels().join('\n'), panels.join('\n'));
        }
        const auto different = [&](const char* table) {
            QSet<QString> seen;
            for (const QStringList& panels : live | std::views::values)
                seen << panels.filter(table).join("");
            return seen.size();
        };
        for (const char* table : {"Regions", "Slots", "Ladder", "Players", "Draws"})
            QVERIFY2(different(table) > 1, table);
    }

    void thePlayheadStepsPlaysAndSaysThatItIsThePast()
    {
        start(worldWith(piece("hut", {0, -20})));
        game().commands().setControls({.forward = 1});
        QVERIFY(playFrames(game(), 40));
        game().commands().setControls({});
        QVERIFY(hud().past.value().isEmpty());

        child<QAction>("earlier frame")->trigger();
        QVERIFY(drawn());
        const std::size_t recorded = runtime().history().pushed();
        const Vec3 feet = runtime().player().pose().avatar.feet;
        const Timeline all = qa().timeline();
        const std::size_t index = all.frameAt(qa().playhead().time().value());
        qa().playhead().step(-30);
        QVERIFY(drawn());
        QCOMPARE(qa().playhead().time(), all.frames[index - 30].time);
        QCOMPARE_NEAR(runtime().frame().player.avatar.feet.z, all.frames[index - 30].standpoint.z,
                      0.01);
        QVERIFY(hud().past.value().startsWith("The past: 0:"));
        QVERIFY(child<QDockWidget>("streaming")
                    ->findChild<QLabel*>("moment")
                    ->text()
                    .startsWith("at 0:"));

        child<QAction>("play")->trigger();
        QTRY_VERIFY_WITH_TIMEOUT(!qa().playhead().playing(), 60s);
        QCOMPARE(qa().playhead().time(), all.frames.back().time);
        QVERIFY(runtime().history().pushed() == recorded &&
                runtime().player().pose().avatar.feet == feet);

        child<QAction>("live")->trigger();
        QVERIFY(settle(game()));
        QVERIFY(hud().past.value().isEmpty() && !game().past() &&
                runtime().history().pushed() > recorded);
    }

    void aDrawIsSelectedInTheWorldByAClick()
    {
        start(worldWith(piece("hut", {0, -20}, "name = 'boathouse'")));
        QVERIFY(playFrames(game(), 5));
        qa().playhead().step(-1);
        QVERIFY(drawn());
        const QStringList rows = rowsOf("draws", "Draws");
        QCOMPARE(rows.size(), game().past()->record.drawCalls);

        const auto row =
            static_cast<int>(rows.indexOf(QRegularExpression(".*boathouse at 0, -20.*")));
        emit child<Table>("Draws")->rowEntered(row);
        QVERIFY(drawn());
        QCOMPARE(m_window->author().selected(), 0);
        QVERIFY(std::ranges::contains(runtime().lists()[Pass::Main],
                                      DrawSource{DrawSource::Kind::Lines}, &Draw::source));
    }

    void aHitchLeadsToItsZoneAndToABugReport()
    {
        start(worldWith(piece("hut", {0, -20})),
              Injection{.ms = 600, .every = 3s, .zone = Zone::CullPieces});
        const auto injected = [](const Hitch& hitch) {
            return hitch.zone && hitch.zone->afterMs >= 600 &&
                   hitch.zone->path.leaf() == Zone::CullPieces;
        };
        QVERIFY(play(game(), [&] { return std::ranges::any_of(qa().hitches(), injected); }));
        qa().playhead().seek(std::ranges::find_if(qa().hitches(), injected)->frame.time);
        QVERIFY(child<QLabel>("Hitch detail")->text().contains("Draw lists › Cull pieces ("));
        QVERIFY2(rowsOf("zones", "Self times")
                     .at(0)
                     .contains(QRegularExpression(R"(Cull pieces: .* at 0, -20\|\d{3,}\.)")),
                 qPrintable(rowsOf("zones", "Self times").at(0)));

        QSignalSpy reported(&qa(), &QaWorkspace::reported);
        child<QToolButton>("Bug report")->click();
        QVERIFY(reported.wait(100s));
        const QString folder = reported[0][0].toString();
        QCOMPARE(QImage(folder + "/picture.jpg").size(), game().viewport().size());
        for (const char* page : {"/report.html", "/report.md"})
            QVERIFY(contentsOf(folder + page)
                        .contains("bench capture.sqlite --capture again.sqlite --quality low") &&
                    contentsOf(folder + page).contains("--inject=cull_pieces:600:3"));
        QVERIFY(std::ranges::any_of(
            findHitches(loadRecording(folder + "/capture.sqlite")->timeline()), injected));
        const QJsonArray events =
            QJsonDocument::fromJson(contentsOf(folder + "/trace.json"))["traceEvents"].toArray();
        QVERIFY(std::ranges::any_of(events, [](const QJsonValue& event) {
            return event["args"]["zone"] == "cull_pieces" && event["dur"].toDouble() >= 600'000;
        }));
    }

    void aCapturesFactsStayWordsInTheCommand()
    {
        BugReport report{.world = "/my worlds/it's"};
        report.recording.header.facts = {{"inject", "x; rm -rf ~"}, {"size", "$(id)"}};
        QCOMPARE(
            report.commandToReproduce(),
            R"(steadyframe bench capture.sqlite --capture again.sqlite --quality high '--size=$(id)' )"
            R"('--inject=x; rm -rf ~' '--world=/my worlds/it'\''s' && steadyframe report again.sqlite)");
    }

    void hitchesAreSortedFilteredAndGrouped()
    {
        start(worldWith(""));
        const Recording recording = inventRecording(900, 1, [](FrameRecord& frame, int index) {
            if (index % 200 == 100)
                frame.ms(index == 300 ? Phase::Camera : Phase::Lights) +=
                    100 - static_cast<float>(index) / 10;
        });
        QVERIFY(writeCapture(m_folder.filePath("four").toStdString(), recording.timeline()));
        open(m_folder.filePath("four"));
        const auto causes = [&] {
            return rowsOf("hitches", "Hitches")
                .replaceInStrings(QRegularExpression(R"(.*\|(\w)\w+ phase)"), R"(\1)")
                .join("");
        };
        QCOMPARE(causes(), "LLCL");
        emit child<Table>("Hitches")->horizontalHeader()->sectionClicked(1);
        QCOMPARE(causes(), "LCLL");
        child<QToolButton>("Group")->click();
        QVERIFY(causes() == "LC" && rowsOf("hitches", "Hitches")[0].contains("3 ×"));
        emit child<Table>("Hitches")->rowEntered(1);
        QCOMPARE(causes(), "C");
        child<QLineEdit>("Hitch filter")->setText("EAST");
        QCOMPARE(causes(), "LL");

        for (const std::size_t index : {100, 300}) {
            child<QAction>("later hitch")->trigger();
            QCOMPARE_NEAR(qa().playhead().time()->count(), recording.frames[index].time.count(),
                          1e-5);
        }
    }

    void aCaptureOfTheReleaseShowsWhatItHasAndSaysWhatItLacks()
    {
        start(island());
        QVERIFY(
            QFile::copy(SOURCE_FOLDER "/tests/formats/1/capture.sqlite", m_folder.filePath("old")));
        open(m_folder.filePath("old"));
        qa().playhead().seek(Seconds(kInfinity));
        QVERIFY(drawn());
        QCOMPARE(runtime().frame().player.avatar.feet.z, 13);
        QVERIFY(hud().pastNote.value().startsWith("An older capture") && !hud().pastCovered);
        QCOMPARE(shownInPanels().filter("Current").size(), 1);
        QCOMPARE(shownInPanels().size(), kRungCount);
    }

    void aCaptureThatIsBeingWrittenIsFollowed()
    {
        start(worldWith(""));
        const Recording all = inventRecording(6000);
        const QString path = m_folder.filePath("growing");
        qa().load(path, {});
        qa().finish();
        CaptureFile writer = CaptureFile::create(path.toStdString(), all.header).value();
        std::size_t written = 0;
        const auto writeTo = [&](std::size_t end) {
            Timeline more = all.timeline();
            more.frames = more.frames.slice(std::exchange(written, end), end);
            QVERIFY(writer.append(more));
            QTRY_VERIFY_WITH_TIMEOUT(!qa().live() && qa().timeline().frames.size() == end, 30s);
        };
        writeTo(5000);
        writeTo(5500);
        QCOMPARE(qa().playhead().time(), qa().timeline().frames.back().time);

        qa().playhead().step(-100);
        writeTo(6000);
        QCOMPARE(qa().playhead().time(), qa().timeline().frames[5399].time);
    }

    void aLongCaptureCanBeSoughtBeforeAllOfItIsRead()
    {
        start(worldWith(""));
        const Recording all = inventRecording(30'000);
        QVERIFY(writeCapture(m_folder.filePath("long").toStdString(), all.timeline()));
        std::size_t held = 0;
        connect(
            &qa(), &QaWorkspace::opened, this,
            [&] {
                qa().playhead().seek(all.frames[25'000].time - 1ms);
                held = qa().timeline().frames.size();
            },
            Qt::SingleShotConnection);
        open(m_folder.filePath("long"));
        QVERIFY(held > 0 && held <= CaptureReader::kGlanceFrames);
        QCOMPARE(qa().timeline().frameAt(qa().playhead().time().value()), 25'000);
    }

private:
    void start(const WorldPtr& world, const std::optional<Injection>& injection = {})
    {
        m_window.reset();
        m_window = std::make_unique<MainWindow>(
            world, RuntimeOptions{.preset = Preset::Low, .injection = injection},
            probeGraphics().value(), Settings{}, QSize(1100, 620));
        m_window->show();
        QVERIFY(settle(game()));
    }

    void open(const QString& path)
    {
        qa().open(path);
        qa().finish();
        QVERIFY(!qa().live());
    }

    bool drawn()
    {
        return play(game(), [this] { return game().resting(); });
    }

    /// Refreshes a panel, whether or not it is in sight.
    QStringList rowsOf(const char* dock, const char* table) const
    {
        auto* panel = static_cast<Panel*>(child<QDockWidget>(dock)->widget());
        panel->setInSight(true);
        panel->hurry();
        const QAbstractItemModel& model = *panel->findChild<Table*>(table)->model();
        QStringList rows;
        for (int row = 0; row < model.rowCount(); ++row) {
            QStringList cells{table + QString(model.index(row, 0).data(Qt::BackgroundRole).isValid()
                                                  ? " Current"
                                                  : "")};
            for (int column = 0; column < model.columnCount(); ++column)
                cells << model.index(row, column).data().toString();
            rows << cells.join('|');
        }
        return rows;
    }

    QStringList shownInPanels() const
    {
        return rowsOf("streaming", "Regions") + rowsOf("lights", "Slots") +
               rowsOf("governor", "Ladder") + rowsOf("governor", "Counts") +
               rowsOf("network", "Players") + rowsOf("network", "Traffic") +
               rowsOf("draws", "Draws");
    }

    /// With the time at which that frame is then shown.
    std::pair<Seconds, QStringList> panelsAtTheNextFrame()
    {
        QStringList panels;
        std::size_t shownAs = SIZE_MAX;
        connect(
            &game(), &FrameLoop::presented, this,
            [&] {
                panels = shownInPanels();
                shownAs = runtime().history().pushed() + (game().viewport().canDraw() ? 1 : 2);
            },
            Qt::SingleShotConnection);
        play(game(), [&] { return runtime().history().pushed() >= shownAs; });
        return {runtime()
                    .history()[runtime().history().size() - 1 -
                               (runtime().history().pushed() - shownAs)]
                    .time,
                panels};
    }

    FrameLoop& game() { return m_window->game(); }
    const Runtime& runtime() { return game().runtime(); }
    QaWorkspace& qa() { return m_window->qa(); }
    Hud& hud() { return game().viewport().hud(); }

    template <typename T>
    T* child(const char* name) const
    {
        return m_window->findChild<T*>(name);
    }

    QTemporaryDir m_folder;
    std::unique_ptr<MainWindow> m_window;
};

const Suite kPlayheadSuite = Suite::of<PlayheadTest>();

} // namespace sf::test

#include "tst_Playhead.moc"
