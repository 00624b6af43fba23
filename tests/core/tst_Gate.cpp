#include "capture/CaptureFile.h"
#include "gate/BuildHistory.h"
#include "support/Recordings.h"
#include "support/Suite.h"

#include <QTemporaryDir>

namespace sf::test {
namespace {

gate::PlannedRun runPlannedAs(const std::string& keys)
{
    return gate::readPlan("format = 1\n[[run]]\nroute = 'lane'\n" + keys, "plan.toml")->runs.at(0);
}

/// 1000 frames of 10 ms, but for those in the east, of 15, and three stalls in the west. Only two
/// of the stalls are the program's own.
Recording slowInTheEast()
{
    return inventRecording(1000, 1, [](FrameRecord& frame, int index) {
        frame.swapMs = index > 500 ? 12 : 7;
        frame.ms(Phase::Physics) += index == 100 ? 50 : index == 200 ? 90 : 0;
        frame.frameMs = frame.awayMs = index == 300 ? 70 : 0;
        frame.newPipelines = index % 400 == 0;
    });
}

} // namespace

class GateTest : public QObject {
    Q_OBJECT

private slots:
    void aRunLaysItsKeysOverTheDefaults()
    {
        const gate::Plan plan = gate::readPlan(R"(
            format = 1
            baseline = "kept"
            [defaults]
            route = "tour"
            quality = "low"
            repeats = 3
            limits = { frame_ms_p99 = 33, avg_fps = 30 }
            [[run]]
            [[run]]
            without = ["bloom", "shadows"]
            limits.frame_ms_p99 = 16.7
            places.harbour.hitches = 0
        )",
                                               "ci/nightly.toml")
                                    .value();
        QCOMPARE(plan.name, "nightly");
        QCOMPARE(plan.baseline.text(), "ci/kept");
        QCOMPARE(plan.runs.at(0).name, "tour low");
        const gate::PlannedRun& second = plan.runs.at(1);
        QCOMPARE(second.folderName(), "tour-low-2");
        QCOMPARE(second.repeats, 3);
        QCOMPARE(second.setup(), "route tour, quality low, without bloom, shadows");
        const auto described = [](const gate::Limit& limit) {
            return formatted("{}@{} {}", limit.metric.key(), limit.place, limit.bound);
        };
        QCOMPARE(listed(second.limits, described),
                 "avg_fps@ 30, frame_ms_p99@ 16.7, hitches@harbour 0");
        QCOMPARE(runPlannedAs("name = '../../up'").folderName(), "up");
    }

    void aMistakeInAPlanIsNamedWithItsLine_data()
    {
        QTest::addColumn<QString>("text");
        const auto whole = [](const char* message, const QString& text) {
            QTest::newRow(message) << text;
        };
        const auto row = [&](const char* message, const QString& keys) {
            whole(message, "format = 1\n[[run]]\nroute = 'lane'\n" + keys);
        };
        whole("p:1: a plan needs 'format = 1'", "");
        whole("p:1: it has format 2, and this", "format = 2\nnovelty = 1");
        whole("needs at least one [[run]]", "format = 1");
        whole("p:2: a plan has no key 'runs'; did you mean 'run'?", "format = 1\n[[runs]]");
        whole("p:2: a run needs 'route'", "format = 1\n[[run]]\nseconds = 1");
        whole("p:2: 'run' must be a list of tables", "format = 1\n[run]\nroute = 'a'");
        row("p:4: Error while parsing", "time = ");
        row("p:4: a run has no key 'limit'; did you mean 'limits'?", "limit = {}");
        row("p:4: 'seconds' needs a number", "seconds = '10'");
        row("p:4: 'repeats' must be a whole number", "repeats = 0");
        row("p:4: there is no limit named 'frame_p99'", "limits.frame_p99 = 1");
        row("did you mean 'frame_ms_p99'?", "limits.frame_ms_99 = 1");
        row("did you mean 'draw_calls_max' or", "limits.draw_calls = 1");
        row("no limit named 'frame_ms_p100'", "limits.frame_ms_p100 = 1");
        row("write 'frame_ms_p99_9'", "limits = { frame_ms_p99.9 = 1 }");
        row("go in places.harbour", "limits.harbour.hitches = 1");
        row("'hitches' has -1", "limits.hitches = -1");
        row("'avg_fps' has nan", "places.harbour.avg_fps = nan");
        row("'hitches' must be a table", "places.hitches = 1");
        row("p:6: there is already a run named \"lane\"", "[[run]]\nroute = 'b'\nname = 'Lane!'");
    }

    void aMistakeInAPlanIsNamedWithItsLine()
    {
        QFETCH(QString, text);
        const std::string error = gate::readPlan(text.toStdString(), "p").error_or("accepted");
        QVERIFY2(error.contains(QTest::currentDataTag()), error.c_str());
    }

    void eachFigureIsAsDefined_data()
    {
        QTest::addColumn<double>("value");
        QTest::newRow("limits.frame_ms_p50") << 15.0;
        QTest::newRow("limits.frame_ms_p49") << 10.0;
        QTest::newRow("limits.frame_ms_p99_9") << 80.0;
        QTest::newRow("limits.frame_ms_max") << 100.0;
        QTest::newRow("limits.frame_ms_mean") << 12.705;
        QTest::newRow("limits.new_pipelines_total") << 3.0;
        QTest::newRow("limits.avg_fps") << 78.7092;
        QTest::newRow("limits.low_1_percent_fps") << 28.9855;
        QTest::newRow("limits.hitches") << 2.0;
        QTest::newRow("limits.hitches_per_minute") << 9.4451;
        QTest::newRow("limits.hitch_ms_per_s") << 11.0193;
        QTest::newRow("places.East.frame_ms_max") << 15.0;
        QTest::newRow("places.east.hitches") << 0.0;
        QTest::newRow("places.west.hitches") << 2.0;
    }

    void eachFigureIsAsDefined()
    {
        QFETCH(double, value);
        const Recording run = slowInTheEast();
        const auto judged = [&](double bound) {
            const std::string limit = formatted("{} = {}", QTest::currentDataTag(), bound);
            return gate::judge(runPlannedAs(limit), {&run, 1});
        };
        const gate::LimitResult result = judged(value).limits.at(0);
        QCOMPARE(result.reading.value().median(), value);
        QVERIFY(result.passed());
        const bool floor = result.limit.metric.higherIsBetter();
        QCOMPARE(floor, QByteArray(QTest::currentDataTag()).endsWith("fps"));
        if (value > 0)
            QVERIFY(!judged(value + (floor ? 0.01 : -0.01)).passed());
    }

    void whatCannotBeMeasuredFails()
    {
        Recording run = inventRecording(100);
        run.header.places.push_back({"far", {0, 900}});
        for (const char* limit : {"limits.gpu_ms_p99 = 1000", "places.far.hitches = 1000"}) {
            const gate::Judgement judgement = gate::judge(runPlannedAs(limit), {&run, 1});
            QVERIFY(!judgement.passed() && !judgement.limits.at(0).reading);
        }
    }

    void theMedianOfTheRepeatsIsJudged()
    {
        const gate::PlannedRun planned = runPlannedAs("limits.frame_ms_max = 14");
        const Recording quick = inventRecording(100);
        QVERIFY(gate::judge(planned, std::array{quick, slowInTheEast(), quick}).passed());
        QVERIFY(
            !gate::judge(planned, std::array{slowInTheEast(), quick, slowInTheEast()}).passed());
    }

    void aBaselineIsJudgedAtTheRunsThreshold()
    {
        const auto runs = [](float extraMs) {
            const auto shape = [=](FrameRecord& frame, int) { frame.swapMs += extraMs; };
            return std::array{inventRecording(200, 1, shape), inventRecording(200, 2, shape),
                              inventRecording(200, 3, shape)};
        };
        QVERIFY(!gate::judge(runPlannedAs(""), runs(1), runs(0)).passed());
        QVERIFY(gate::judge(runPlannedAs(""), runs(0), runs(1)).passed());
        QVERIFY(gate::judge(runPlannedAs("threshold = 15"), runs(1), runs(0)).passed());
    }

    void aBuildThatIsRecordedAgainIsOnePointInItsFirstPlace()
    {
        gate::BuildHistory history = gate::BuildHistory::open(pathOf("again")).value();
        const gate::PlannedRun run = runPlannedAs("");
        const auto add = [&](const char* build, const gate::PlannedRun& to, double value) {
            return history.add(build, to, std::array{gate::Reading{"frame_ms_mean", "", {value}}},
                               {});
        };
        QVERIFY(add("z", run, 10) && add("a", run, 30) && add("z", run, 90) && add("z", run, 12));
        QVERIFY(add("b", runPlannedAs("name = 'other'"), 5));
        const gate::Trend trend = history.trendsOf(run).value().at(0);
        QCOMPARE(listed(trend.points,
                        [](const auto& at) { return formatted("{} {}", at.build, at.value); }),
                 "z 12, a 30");
    }

    void aHistoryRefusesOtherFilesAndNewerFormats()
    {
        QVERIFY(writeCapture(pathOf("capture"), inventRecording(5).timeline()));
        QVERIFY(gate::BuildHistory::open(pathOf("capture")).error().contains("not a gate's"));
        QCOMPARE(readCapture(pathOf("capture"))->frames.size(), 5);
        QVERIFY(gate::BuildHistory::open(pathOf("newer")));
        Database(pathOf("newer"), Database::Access::Existing).run("PRAGMA user_version = 2");
        QVERIFY(gate::BuildHistory::open(pathOf("newer")).error().contains("format 2"));
    }

private:
    std::string pathOf(const char* name) const { return m_folder.filePath(name).toStdString(); }

    QTemporaryDir m_folder;
};

const Suite kGateSuite = Suite::of<GateTest>();

} // namespace sf::test

#include "tst_Gate.moc"
