#include "analysis/Summary.h"
#include "base/Random.h"
#include "capture/CsvReader.h"
#include "capture/FrameLog.h"
#include "perf/Hitch.h"
#include "support/Suite.h"

namespace sf::test {
namespace {

/// The frame times, or the error.
QString outcomeOf(const QString& text, std::string_view process = {})
{
    const Result<Recording> log = readFrameLog(text.toStdString(), process);
    if (!log)
        return QString::fromStdString(log.error());
    QStringList times;
    for (const FrameRecord& frame : log->frames)
        times << QString::number(frame.frameMs);
    return times.join(' ');
}

const QString kSeveral = "Application,ProcessID,MsBetweenPresents\n"
                         "game.exe,1,5\ndwm.exe,2,16\ngame.exe,3,7\ndwm.exe,2,17\ngame.exe,3,8\n"
                         "dwm.exe,2,18\n";

/// A header, and then a row for each index.
std::string tableOf(std::string text, int rows, const std::function<std::string(int)>& row)
{
    for (int index = 0; index < rows; ++index)
        text.append("\n").append(row(index));
    return text;
}

constexpr const char* kChains = "Application,ProcessID,SwapChainAddress,MsBetweenPresents";

} // namespace

class FrameLogTest : public QObject {
    Q_OBJECT

private slots:
    void everyWayOfSavingGivesTheSameFrames_data()
    {
        QTest::addColumn<QString>("text");
        const auto row = [](const char* name, const char* text) { QTest::newRow(name) << text; };
        row("ours", "time_s,frame_ms\n1,16.5\n2,1200.25\n");
        row("sorted by another column", "time_s,frame_ms\n2,1200.25\n1,16.5\n");
        row("one column", "frame_ms\n16.5\n1200.25");
        row("one column of commas", "frame_ms\n16,5\n1200,25\n");
        row("PresentMon 1", "Application,msBetweenPresents\na,16.5\na,1200.25\n");
        row("PresentMon 2", "Application,FrameTime,CPUBusy\na,16.5,NA\na,1200.25,3\n");
        row("MangoHud in µs", "os,cpu\nx,y\nfps,frametime\n60.6,16500\n0.83,1200250\n");
        row("MangoHud in ms", "fps,frametime\n60.6,16.5\n0.83,1200.25\n");
        row("semicolons", "time_s;frame_ms\r\n1;16,5\r\n2;1.200,25\r\n");
        row("MangoHud with semicolons", "fps;frametime\n60.6;16500\n0.83;1200250\n");
        row("spaced names", "Application,Frame Time\na,16.5\na,1200.25\n");
        row("minus sign", "x;frame_ms\n−1,5;16,5\n2;1200,25\n");
        row("semicolons and points", "time_s;frame_ms\n1;16.5\n2;1200.25\n");
        row("tabs", "time_s\tframe_ms\r1\t16,5\r2\t1 200,25\r");
        row("quoted", "\"time_s\",\"frame_ms\"\n\"1\",\"16,5\"\n\"2\",\"1200,25\"\n");
        row("grouped", "time_s,frame_ms\n1,16.5\n2,\"1,200.25\"\n");
        row("titled",
            "My 27\" screen, Monday\n,,\n\n Frame MS , TIME_S\n16.5 , 1\n,\n1200.25,2\n\n");
        row("notes", "note,frame_ms\n\"a, \"\"b\"\"\nc\",16.5\n,1200.25\n");
        row("two logs joined", "frame_ms,x\n16.5,1\nframe_ms,x\n1200.25,1\n");
        row("cut short", "frame_ms,x\n16.5,1\n1200.25,1\n1");
        row("FRAPS", "Frame, Time (ms)\n    1,     0.000\n    2,    16.500\n    3,  1216.750\n");
        row("CapFrameX", R"({"Runs": [{"CaptureData": {"MsBetweenPresents": [16.5]}},
            {"CaptureData": {"MsBetweenPresents": [1200.25], "GpuActive": null}}]})");
        row("a column left as text",
            "MsBetweenPresents;MsBetweenDisplayChange\n16,5;16.6\n1200,25;NA\n");
        row("exponents", "frame_ms,x\n1.65E+01,1\n1.20025e3,1\n");
    }

    void everyWayOfSavingGivesTheSameFrames()
    {
        QFETCH(QString, text);
        QCOMPARE(outcomeOf(text), "16.5 1200.25");
    }

    void aRefusalNamesTheCause_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("message");
        QTest::newRow("empty") << "" << "names a column of frame times";
        QTest::newRow("another table") << "name,age\nAda,36\n" << "names a column of frame times";
        QTest::newRow("no rows") << "frame_ms,x\n" << "no frames";
        QTest::newRow("words") << "frame_ms,x\n1.5,1\n\nslow,2\n" << "line 4: frame_ms is \"slow\"";
        QTest::newRow("negative") << "frame_ms,x\n-1,1\n" << "out of range";
        QTest::newRow("not finite") << "frame_ms,x\nnan,1\n" << "out of range";
        QTest::newRow("either mark") << "frame_ms;x\n16.500;1\n" << "thousands separator";
        QTest::newRow("both marks") << "frame_ms;x\n16,5;1\n16.5;1\n" << "decimal comma";
        QTest::newRow("bare commas") << "x,frame_ms\n1,16,5\n" << "line 2 has 3 cells";
        QTest::newRow("open quote") << "frame_ms,x\n1,\"slow\n2,\n" << "line 2 opens a quote";
        QTest::newRow("other JSON") << R"({"traceEvents": []})" << "no list of Runs";
        QTest::newRow("cut JSON") << R"({"Runs": [{)" << "damaged: parse error at line 1";
        QTest::newRow("no series") << R"({"Runs": [3]})" << "run 1 has no CaptureData";
        QTest::newRow("bad item")
            << R"({"Runs": [{"CaptureData": {"MsBetweenPresents": [1, "x"]}}]})"
            << "item 2";
        QTest::newRow("no unit") << "fps,frametime\n60,0.016\n" << "either ms or µs";
    }

    void aRefusalNamesTheCause()
    {
        QFETCH(QString, text);
        QFETCH(QString, message);
        QVERIFY2(outcomeOf(text).contains(message), qPrintable(outcomeOf(text)));
    }

    void ofSeveralProcessesItTakesTheCompositorLast()
    {
        QCOMPARE(outcomeOf(kSeveral), "7 8");
        const Recording log = readFrameLog(kSeveral.toStdString()).value();
        QVERIFY(log.remarks.at(0).contains(
            "game.exe (3). The log also has another game.exe, dwm.exe;"));
        QCOMPARE(log.header.fact("game"), "game.exe");
        QCOMPARE(outcomeOf(kSeveral, log.processes.at(2).selector), "16 17 18");
        QCOMPARE(outcomeOf(kSeveral, "DWM"), "16 17 18");
        QCOMPARE(outcomeOf(kSeveral, "1"), "5");
        QVERIFY(outcomeOf(kSeveral, "chess").contains("it has game.exe (3), game.exe (1), dwm"));
    }

    void swapChainsSideBySideAreNotAddedUp()
    {
        const std::string text = tableOf(
            kChains, 90, [](int row) { return row % 3 == 2 ? "a,1,0xB,20" : "a,1,0xA,10"; });
        const Recording log = readFrameLog(text).value();
        QCOMPARE(summarise(log.timeline())->frames, 60);
        QCOMPARE(summarise(log.timeline())->averageFps, 100);
        QCOMPARE(log.processes.at(1).selector, "1:0xB");
        QCOMPARE(summarise(readFrameLog(text, "a:0xb")->timeline())->averageFps, 50);
    }

    void swapChainsThatTakeTurnsAreOneGame()
    {
        // The first frame back at an address may count from the last one there.
        for (const int backMs : {10, 110}) {
            const Recording log = readFrameLog(tableOf(kChains, 90, [=](int row) {
                                      return formatted("a,1,{},{}",
                                                       row / 10 == 4 ? "0x0"
                                                       : row < 70    ? "0xA"
                                                                     : "0xB",
                                                       row == 50 ? backMs : 10);
                                  })).value();
            QCOMPARE(log.frames.size(), 90);
            QCOMPARE(summarise(log.timeline())->frameMs.max, 10);
            QCOMPARE(log.processes.size(), 1);
        }
    }

    void samplesKeepTheirOwnTimes()
    {
        const auto logEvery = [](double ms) {
            return readFrameLog(tableOf("fps,frametime,elapsed", 300,
                                        [=](int row) {
                                            return formatted("{},{:.0f}",
                                                             row == 199 ? "12.5,80" : "250,4",
                                                             (row + 1) * ms * 1e6);
                                        }))
                .value();
        };
        const Recording log = logEvery(100);
        QCOMPARE(summarise(log.timeline())->length.count(), 30);
        QCOMPARE(qRound(summarise(log.timeline())->averageFps), 249);
        QCOMPARE(findHitches(log.timeline()).at(0).frame.time.count(), 20);
        QVERIFY(log.remarks.at(0).contains("samples"));
        QVERIFY(logEvery(4).remarks.empty());
    }

    void generatedFramesAreTimedOnTheScreen()
    {
        const char* header = "MsBetweenPresents,MsBetweenDisplayChange";
        const Recording generated =
            readFrameLog(tableOf(header, 200, [](int row) {
                return row == 100 ? "65.7,58" : row % 2 == 0 ? "15.7,8" : "0.3,8";
            })).value();
        QCOMPARE(summarise(generated.timeline())->frameMs.p50, 8);
        QCOMPARE(findHitches(generated.timeline()).size(), 1);
        const Recording outrunning = readFrameLog(tableOf(header, 200, [](int row) {
                                         return row % 5 == 0 ? "3,15" : "3,NA";
                                     })).value();
        QCOMPARE(outrunning.frames.size(), 200);
        QCOMPARE(summarise(outrunning.timeline())->frameMs.max, 3);
    }

    void aCauseInTheRowBeforeIsFound_data()
    {
        QTest::addColumn<QString>("rowBefore");
        QTest::addColumn<QString>("evidence");
        QTest::newRow("the GPU") << "10,4,56,55" << "The GPU took 55.0 ms, against a usual 5.0.";
        QTest::newRow("the display")
            << "10,4,56,5" << "Presenting took 56.0 ms, against a usual 6.0.";
    }

    void aCauseInTheRowBeforeIsFound()
    {
        QFETCH(QString, rowBefore);
        const Recording log =
            readFrameLog(tableOf("MsBetweenPresents,MsCPUBusy,MsCPUWait,MsGPUBusy", 60,
                                 [&](int row) {
                                     return row == 29   ? rowBefore.toStdString()
                                            : row == 30 ? "60,4,6,5"
                                                        : "10,4,6,5";
                                 }))
                .value();
        QTEST(QString::fromStdString(findHitches(log.timeline()).at(0).evidence), "evidence");
    }

    void aColumnWithNoValueIsUnknown()
    {
        const Recording log =
            readFrameLog("MsBetweenPresents,MsCPUBusy,MsGPUBusy\n5,NA,2\n").value();
        QVERIFY(!log.header.has("main_ms") && log.header.has("gpu_ms"));
    }

    void aRowWithNoTimeIsOwnedUpTo()
    {
        const Recording log = readFrameLog("frame_ms,x\n5,1\nNA,1\n").value();
        QVERIFY(log.remarks.at(0).contains("line 3"));
    }

    void jumbledTextIsReadOrRefused()
    {
        constexpr std::string_view kLetters = "0123456789,,;..\"\n\r\t -e";
        Random random(1);
        const auto below = [&](std::size_t limit) {
            return static_cast<std::size_t>(random.between(0, limit - 0.01F));
        };
        int read = 0;
        for (int trial = 0; trial < 5000; ++trial) {
            std::string text = trial % 2 == 0 ? "frame_ms,x\n" : "fps;frametime\n";
            for (auto left = below(12); left > 0; --left)
                text += kLetters[below(kLetters.size())];
            const Result<Recording> log = readFrameLog(text);
            QVERIFY(log ? log->frames.at(0).frameMs >= 0 : !log.error().empty());
            read += log.has_value();
        }
        QCOMPARE_GT(read, 100);
    }

    void aTextCellIsNeverAFormula()
    {
        QCOMPARE(textCell("=1+1"), "\"'=1+1\"");
        QCOMPARE(textCell(" @SUM(A1)"), "\"' @SUM(A1)\"");
        QCOMPARE(textCell("a \"b\", c"), "\"a \"\"b\"\", c\"");
    }
};

const Suite kFrameLogSuite = Suite::of<FrameLogTest>();

} // namespace sf::test

#include "tst_FrameLog.moc"
