#include "app/Files.h"
#include "capture/CaptureFile.h"
#include "e2e/Program.h"
#include "support/Recordings.h"
#include "support/Suite.h"

#include <QDir>
#include <QJsonArray>
#include <QRegularExpression>
#include <QTemporaryDir>
#include <QXmlStreamReader>

namespace sf::test {
namespace {

constexpr const char* kField =
    "format = 1\nname = 'Test'\nsize = 256\n"
    "place = [{ name = 'west', at = [0, 0] },"
    " { name = 'east', at = [100, 0] }, { name = 'far', at = [0, 120] }]\n"
    "route = [{ name = 'across', points = [[0, 0], [100, 0]] }]\n";

/// Each test case of a JUnit file, as "name: what it holds".
QStringList casesIn(const QString& file)
{
    QXmlStreamReader xml(contentsOf(file));
    QStringList cases;
    while (!xml.atEnd()) {
        if (xml.readNext() != QXmlStreamReader::StartElement || xml.name() != "testcase")
            continue;
        const QString name = xml.attributes().value("name").toString();
        xml.readNextStartElement();
        cases << name + ": " + (xml.name() == "system-out" ? "passed" : xml.name().toString());
    }
    return xml.hasError() ? QStringList{xml.errorString()} : cases;
}

/// The first fenced block of a language under the recipe's heading.
QString recipeBlock(const QString& language)
{
    const QString manual = contentsOf(SOURCE_FOLDER "/docs/qa.md");
    return manual.section(" A nightly recipe\n", 1)
        .section("```" + language + '\n', 1)
        .section("```", 0, 0);
}

} // namespace

/// `gate`, as a build server runs it. Most cases bench a script that hands over invented frames.
class GatingTest : public QObject {
    Q_OBJECT

private slots:
    void init()
    {
        m_folder.emplace();
        written(path("field.toml"), kField);
        written(path("build.sh"),
                "#!/bin/sh\necho \"$@\" >\"${0%/*}/called\"\ncp \"${0%/*}/next\" \"$3\"\n");
        QFile::setPermissions(path("build.sh"), QFile::ReadOwner | QFile::ExeOwner);
        inventNext(1);
    }

    void eachLimitIsATestAndOneBeyondFailsTheGate()
    {
        plan("quality = 'low'\nlimits = { frame_ms_p99 = 33, avg_fps = 60 }");
        QCOMPARE(gate().status, 0);
        QVERIFY(contentsOf(path("called"))
                    .endsWith(" --seconds 20 --quality=low --world=" + path("field.toml").toUtf8() +
                              " -- across\n"));

        plan("name = '<b>&\"|\\u0001'\nlimits = { frame_ms_p99 = 33, avg_fps = 200 }\n"
             "places = { east.draw_calls_max = 49, far.hitches = 9 }");
        const Finished failed = gate({"--json", "--markdown", path("out/m.md")});
        QCOMPARE(failed.status, 1);
        QCOMPARE(casesIn(path("out/junit.xml")),
                 (QStringList{"plays: passed", "frame_ms_p99: passed", "avg_fps: failure",
                              "draw_calls_max near east: failure", "hitches near far: error"}));
        QVERIFY(contentsOf(path("out/junit.xml")).contains(R"(tests="5" failures="2" errors="1")"));
        QCOMPARE(failed.json()["runs"][0]["checks"][3]["value"], 50);
        QVERIFY(contentsOf(path("out/m.md"))
                    .contains("| draw_calls_max | east | ≤ 49 | 50 | FAILED |"));
    }

    void aRunThatCannotBePlayedIsAnErrorInTheReport()
    {
        plan("limits.hitches = 9");
        QFile::remove(path("next"));
        QCOMPARE(gate().status, 1);
        QCOMPARE(casesIn(path("out/junit.xml")), (QStringList{"plays: error", "hitches: skipped"}));
    }

    void aBaselineIsStartedOnceAndThenHolds()
    {
        plan("repeats = 2\nlimits.frame_ms_mean = 15");
        const QStringList flags{"--baseline", path("base"), "--start-baseline"};
        inventNext(2);
        QCOMPARE(gate(flags).status, 1);
        QVERIFY(!QFile::exists(path("base/across/1.sqlite")));
        inventNext(1);
        QCOMPARE(gate(flags).status, 0);
        QCOMPARE(casesIn(path("out/junit.xml")).last(), "baseline: skipped");
        const QByteArray first = contentsOf(path("base/across/2.sqlite"));

        inventNext(1.02);
        QCOMPARE(gate(flags).status, 0);
        inventNext(1.2);
        QCOMPARE(gate(flags + QStringList{"--keep", path("kept")}).status, 1);
        QCOMPARE(casesIn(path("out/junit.xml")).last(), "baseline: failure");
        QVERIFY(!first.isEmpty() && contentsOf(path("base/across/2.sqlite")) == first);
        QCOMPARE(run(PROGRAM, {"compare", path("base/across"), path("kept/across")}).status, 1);
        QVERIFY(gate({"--keep", path("kept")}).errors.contains("already holds captures"));
    }

    void ofTwentyBuildsTheOneThatSteppedIsMarked()
    {
        plan("");
        Random random(7);
        const QStringList flags{"--history",  path("history"),  "--html", path("trend.html"),
                                "--markdown", path("trend.md"), "--json", "--build"};
        Finished last;
        for (int build = 1; build <= 20; ++build) {
            inventNext((build >= 13 ? 1.1 : 1) * random.between(0.975F, 1.025F), build);
            last = gate(flags + QStringList{QString("b%1").arg(build)});
            QCOMPARE(last.status, 0);
        }
        QStringList marks;
        for (const QJsonValue trend : last.json()["runs"][0]["trends"].toArray()) {
            QCOMPARE(trend["builds"].toArray().size(), 20);
            for (const QJsonValue step : trend["steps"].toArray())
                marks << trend["metric"].toString() + ' ' + step["build"].toString();
        }
        QCOMPARE(marks, (QStringList{"frame_ms_mean b13", "frame_ms_p99 b13"}));
        const QStringList rows =
            QString(contentsOf(path("trend.md"))).split('\n').filter("A step began");
        QVERIFY(rows.size() == 1 && rows[0].startsWith("| b13 |"));
        QCOMPARE(contentsOf(path("trend.html")).count("% at b13</text>"), 2);

        const QByteArray stored = contentsOf(path("history"));
        QVERIFY(gate({"--history", path("history"), "--dry-run"}).output.contains("at build b13."));
        QCOMPARE(contentsOf(path("history")), stored);
    }

    void aMistakeStopsItBeforeAnythingIsPlayed_data()
    {
        QTest::addColumn<QString>("keys");
        QTest::addColumn<QStringList>("flags");
        const auto row = [](const char* message, const QString& keys,
                            const QStringList& flags = {}) {
            QTest::newRow(message) << keys << flags;
        };
        row("plan.toml:7: a run has no key 'secnds'; did you mean 'seconds'?", "secnds = 1");
        row("plan.toml:7: 'quality': \"lo\" is not one of auto, high", "quality = 'lo'");
        row("plan.toml:7: 'size': \"9x9\" is not a size", "size = '9x9'");
        row("plan.toml:7: there is no place named \"eats\"; did you mean 'east'?",
            "places.eats.hitches = 1");
        row("plan.toml:8: there is no route or capture named \"acros\"; did you mean 'across'?",
            "[[run]]\nroute = 'acros'");
        row("absent.toml: cannot read", "world = 'absent.toml'");
        row("no run named \"up\"; the runs are across", "", {"--only", "up"});
        row("has no baseline in", "", {"--baseline", "nowhere"});
        row("plan.toml is being read", "", {"--html", "plan.toml"});
        row("field.toml is being read", "", {"--markdown", "field.toml"});
        row("would replace a capture", "", {"--html", "next"});
        row("is named for two outputs", "", {"--history", "out/junit.xml"});
        row("not a gate's history", "", {"--history", "next"});
        row("cannot write in the folder", "", {"--keep", "next"});
    }

    void aMistakeStopsItBeforeAnythingIsPlayed()
    {
        QFETCH(QString, keys);
        QFETCH(QStringList, flags);
        plan(keys);
        if (!flags.isEmpty() && flags[0] != "--only")
            flags[1] = path(flags[1]);
        const Finished refused = gate(flags);
        QVERIFY2(refused.errors.contains(QTest::currentDataTag()), qPrintable(refused.errors));
        QCOMPARE(refused.status, 2);
        QVERIFY(!QFile::exists(path("called")));
    }

    EXHAUSTIVE void theManualsNightlyRecipeRuns()
    {
        // It is made short and small, and its limits on time are lifted, since tests do not time.
        QString nightly = recipeBlock("toml");
        nightly.replace(QRegularExpression(R"(seconds = \d+)"), "seconds = 0.5\nwarm_up = false")
            .replace(QRegularExpression(R"(repeats = \d+)"), "threshold = 1000")
            .replace("1280x720", "160x90")
            .replace(QRegularExpression(R"((_ms_\w+|hitches\w*) = [\d.]+)"), "\\1 = 1e6")
            .replace(QRegularExpression(R"(_fps = [\d.]+)"), "_fps = 0");
        written(path("nightly.toml"), nightly.toUtf8());
        const auto night = [&] {
            return run("sh", {"-ec", "cd \"$0\"\n" + recipeBlock("sh"), m_folder->path()},
                       {{"PATH", QFileInfo(PROGRAM).path() + ':' + qgetenv("PATH")},
                        {"DISPLAY", ""},
                        {"QT_QPA_PLATFORM", ""}});
        };
        const Finished first = night();
        QVERIFY2(first.status == 0, first.output + first.errors.toUtf8());
        const QStringList cases = casesIn(path("results/junit.xml"));
        QCOMPARE(cases.count("baseline: skipped"), 2);
        QCOMPARE(cases.filter(": passed").size(), cases.size() - 2);
        QVERIFY(cases.contains("frame_ms_p99 near village: passed"));

        const Finished second = night();
        QCOMPARE(second.output.count(": against the baseline"), 2);
        QCOMPARE(second.status, casesIn(path("results/junit.xml")).contains("baseline: failure"));
        QVERIFY(contentsOf(path("results/index.html")).contains("<svg"));
        QVERIFY(contentsOf(path("results/summary.md")).contains("by build"));
    }

private:
    QString path(const QString& name) const { return m_folder->filePath(name); }

    /// `keys` begin on line 7.
    void plan(const QString& keys) const
    {
        written(path("plan.toml"), "format = 1\n[defaults]\nworld = 'field.toml'\nwarm_up = false\n"
                                   "[[run]]\nroute = 'across'\n" +
                                       keys.toUtf8());
    }

    /// What the script will hand over: frames of about `factor` times 10 ms.
    void inventNext(double factor, Seed seed = 1) const
    {
        const auto shape = [&](FrameRecord& frame, int) {
            frame.swapMs += static_cast<float>(10 * (factor - 1));
        };
        QVERIFY(
            writeCapture(path("next").toStdString(), inventRecording(300, seed, shape).timeline()));
    }

    Finished gate(const QStringList& flags = {}) const
    {
        return run(PROGRAM, QStringList{"gate", path("plan.toml"), "--junit", path("out/junit.xml"),
                                        "--program", path("build.sh")} +
                                flags);
    }

    std::optional<QTemporaryDir> m_folder;
};

const Suite kGatingSuite = Suite::of<GatingTest>();

} // namespace sf::test

#include "tst_Gating.moc"
