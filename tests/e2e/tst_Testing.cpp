#include "app/Files.h"
#include "capture/CaptureFile.h"
#include "e2e/Program.h"
#include "support/Recordings.h"
#include "support/Suite.h"

#include <QDir>
#include <QJsonArray>
#include <QTemporaryDir>

namespace sf::test {
namespace {

const QStringList kSmall{"--size", "320x180", "--quality", "low"};

constexpr const char* kYard = "format = 1\nname = 'Yard'\nsize = 128\n"
                              "[[place]]\nname = 'gate'\nat = [0, 0]\n"
                              "[[route]]\nname = 'across'\npoints = [[0, 0], [0, -40]]\n";

} // namespace

/// The testers' commands, run as a build server would run them.
class TestingTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase()
    {
        written(path("yard.toml"), kYard);
        const auto slower = [](FrameRecord& frame, int) { frame.ms(Phase::Camera) += 1; };
        QVERIFY(writeCapture(path("old").toStdString(), inventRecording(900).timeline()));
        QVERIFY(
            writeCapture(path("new").toStdString(), inventRecording(900, 2, slower).timeline()));
    }

    void aBenchIsCapturedReportedExportedAndReplayed()
    {
        const QStringList bench =
            QStringList{"bench", "--json", "--world", path("yard.toml")} + kSmall;
        const Finished played =
            run(PROGRAM, bench + QStringList{"--seconds", "2", "--capture", path("walk")});
        QCOMPARE(played.status, 0);
        QCOMPARE(run(PROGRAM, {"export", path("walk"), path("walk.csv")}, kNoDisplay).status, 0);
        for (const QString& file : {path("walk"), path("walk.csv")}) {
            const QJsonObject report =
                run(PROGRAM, {"report", file, "--json", "--html", path("walk.html")}, kNoDisplay)
                    .json();
            QCOMPARE(report["frames"], played.json()["frames"]);
            QCOMPARE(report["draw_calls"], played.json()["draw_calls"]);
            QVERIFY(report["hitches"].isArray() && report["gpu_ms"].isNull());
        }
        QVERIFY(contentsOf(path("walk.html")).contains("<svg"));

        QCOMPARE(run(PROGRAM, bench + QStringList{path("walk"), "--capture", path("again")}).status,
                 0);
        const auto endOf = [&](const char* name) {
            return readCapture(path(name).toStdString())->frames.back().standpoint.z;
        };
        QCOMPARE_LT(endOf("walk"), -5);
        QCOMPARE_LT(std::abs(endOf("again") - endOf("walk")), 1);
    }

    EXHAUSTIVE void aKilledRecordingOpensWithAllThatWasWritten()
    {
        QProcess bench;
        bench.start(PROGRAM, QStringList{"bench", "--world", path("yard.toml"), "--capture",
                                         path("killed"), "--seconds", "100"} +
                                 kSmall);
        const auto frames = [&] {
            return readCapture(path("killed").toStdString()).value_or(Recording()).frames.size();
        };
        QTRY_VERIFY_WITH_TIMEOUT(frames() > 100, 60'000);
        const std::size_t seen = frames();
        bench.kill();
        bench.waitForFinished();
        QCOMPARE_GE(frames(), seen);
    }

    void compareFailsOnlyOnARegression()
    {
        const Finished slower =
            run(PROGRAM, {"compare", path("old"), path("new"), "--json"}, kNoDisplay);
        QCOMPARE(slower.status, 1);
        QCOMPARE(slower.json()["changes"][0]["name"].toString(), "Camera");
        QCOMPARE(run(PROGRAM, {"compare", path("new"), path("old")}).status, 0);
        QCOMPARE(run(PROGRAM, {"compare", path("old"), path("new"), "--threshold", "20"}).status,
                 0);
        QVERIFY(run(PROGRAM, {"compare", path("old"), path("old")})
                    .output.contains("the noise between runs is unknown"));
    }

    void compareTakesSeveralRunsASide()
    {
        QDir().mkpath(path("runs"));
        QStringList files;
        for (const Seed seed : {3, 4, 5}) {
            files << path(QString("runs/%1.sqlite").arg(seed));
            QVERIFY(
                writeCapture(files.last().toStdString(), inventRecording(900, seed).timeline()));
        }
        written(path("runs/notes.txt"), "not a run");
        const Finished folder = run(PROGRAM, {"compare", path("runs"), path("new"), "--json"});
        QCOMPARE(folder.status, 1);
        QCOMPARE(folder.json()["runs"], (QJsonObject{{"before", 3}, {"after", 1}}));
        QCOMPARE(folder.json()["noise_known"], true);
        QCOMPARE_GT(folder.json()["places"][0]["frame_ms"]["low"].toDouble(), 0.5);
        const Finished listed = run(
            PROGRAM, {"compare", "--before", files[0], files[1], "--after", files[2], path("old")});
        QCOMPARE(listed.status, 0);
        QVERIFY(listed.output.contains("between the runs: 2 before and 2 after"));
    }

    void aReportAndAnExportTakeARange()
    {
        const auto slowLater = [](FrameRecord& frame, int index) {
            frame.swapMs = index < 600 ? 97 : 197;
        };
        QVERIFY(writeCapture(path("long").toStdString(),
                             inventRecording(700, 1, slowLater).timeline()));
        const QJsonObject late =
            run(PROGRAM, {"report", path("long"), "--from", "1:00.1", "--json"}).json();
        QCOMPARE(late["frames"], 100);
        QCOMPARE(late["avg_fps"], 5);
        const Finished exported = run(PROGRAM, {"export", path("long"), path("part.csv"), "--from",
                                                "10.05", "--to", "0:12.05", "--json"});
        QCOMPARE(exported.json()["frames"], 20);
    }

    void compareRunsTwoProgramsInTurn()
    {
        // Each stands in for a build: it notes how it was called, and hands over a ready capture.
        for (const char* name : {"old", "new"}) {
            const QString script =
                written(path(name) + ".sh", "#!/bin/sh\ncp \"${0%.sh}\" \"$3\"\n"
                                            "echo \"${0##*/} $6 $7\" >>\"${0%/*}/calls\"\n");
            QFile::setPermissions(script, QFile::ReadOwner | QFile::ExeOwner);
        }
        const Finished compared = run(PROGRAM, {"compare", "--run", path("old.sh"), path("new.sh"),
                                                "--route", "tour", "--quality", "low", "--json"});
        QCOMPARE(compared.status, 1);
        QCOMPARE(compared.json()["pairs"].toInt(), 4);
        QCOMPARE(contentsOf(path("calls")).replace(".sh tour --quality=low\n", " "),
                 "old new old new new old old new new old ");
    }

    void badUsageIsRefused_data()
    {
        QTest::addColumn<QStringList>("arguments");
        QTest::addColumn<QString>("message");
        const auto row = [](const char* message, const QStringList& arguments) {
            QTest::newRow(message) << arguments << message;
        };
        row("No such file", {"report", path("missing")});
        row("not a file", {"report", m_folder.path()});
        row("must come before --to", {"report", path("old"), "--from", "5", "--to", "0:02"});
        row("no frames of play from 1:00.0; they run from 0:00.0 to 0:09.0",
            {"report", path("old"), "--from", "60"});
        row("is not a time", {"report", path("old"), "--to", "1:75"});
        row("needs A and B", {"compare", path("old")});
        row("--before requires --after", {"compare", "--before", path("old")});
        row("is given twice",
            {"compare", "--before", path("old"), path("old"), "--after", path("new")});
        row("names a column of frame times", {"report", path("yard.toml")});
        row("would be lost", {"report", path("old"), "--html", path("old")});
        row("must end in .csv", {"export", path("old"), path("old.xlsx")});
        row("--seconds requires --run", {"compare", path("old"), path("new"), "--seconds", "2"});
        row("missing bench:", {"compare", "--run", path("missing"), PROGRAM});
        row("like lights:3", {"bench", "--inject", "moon:3"});
        row("recorded in \"Test\"", {"bench", path("old")});
        row("is not a capture", {"bench", "--capture", path("yard.toml"), "--size", "64x64"});
    }

    void badUsageIsRefused()
    {
        QFETCH(QStringList, arguments);
        QFETCH(QString, message);
        const Finished finished = run(PROGRAM, arguments);
        QCOMPARE(finished.status, 2);
        QVERIFY2(finished.errors.contains(message), qPrintable(finished.errors));
    }

    EXHAUSTIVE void theIslandPassesTheProbesCounts()
    {
        const Finished probe =
            run(PROGRAM, {"probe", "--counts-only", "--size", "320x180", "--json"});
        QVERIFY2(probe.status == 0, probe.output + probe.errors.toUtf8());
        for (const char* step :
             {"place jungle", "night", "under water", "plane", "rung 13", "crowd", "spin",
              "ultimate", "weapon sunblade", "drops of The Cairn King", "chess move", "purchase at",
              "passenger in the car", "passenger in the plane"})
            QVERIFY2(probe.output.contains(step), step);
    }

    EXHAUSTIVE void theProbeFailsWithoutWarmUpOrOverBudget()
    {
        const QStringList probe{"probe", "--counts-only", "--size", "160x90", "--bots",
                                "2",     "--world"};
        const Finished cold = run(PROGRAM, probe + QStringList{path("yard.toml"), "--no-warm-up"});
        QCOMPARE(cold.status, 1);
        QVERIFY(cold.output.contains("new pipelines, over 0"));
        written(path("tight.toml"), QByteArray(kYard) + "[budget]\ndraw_calls = 3\n");
        const Finished tight = run(PROGRAM, probe + QStringList{path("tight.toml")});
        QCOMPARE(tight.status, 1);
        QVERIFY(tight.output.contains("draw calls, over 3") && !tight.output.contains("over 0"));
    }

private:
    QString path(const QString& name) const { return m_folder.filePath(name); }

    QTemporaryDir m_folder;
};

const Suite kTestingSuite = Suite::of<TestingTest>();

} // namespace sf::test

#include "tst_Testing.moc"
