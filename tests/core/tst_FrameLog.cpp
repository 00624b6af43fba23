#include "base/Random.h"
#include "capture/Delimited.h"
#include "capture/FrameLog.h"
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
        QTest::newRow("no unit") << "fps,frametime\n60,0.016\n" << "either ms or µs";
    }

    void aRefusalNamesTheCause()
    {
        QFETCH(QString, text);
        QFETCH(QString, message);
        QVERIFY2(outcomeOf(text).contains(message), qPrintable(outcomeOf(text)));
    }

    void ofSeveralProcessesItTakesTheBusiestOrTheOneAskedFor()
    {
        QCOMPARE(outcomeOf(kSeveral), "16 17 18");
        QVERIFY(readFrameLog(kSeveral.toStdString())->remarks.at(0).contains("dwm.exe (2)"));
        QCOMPARE(outcomeOf(kSeveral, "Game"), "7 8");
        QCOMPARE(outcomeOf(kSeveral, "1"), "5");
        QVERIFY(outcomeOf(kSeveral, "chess").contains("it has dwm.exe (2), game.exe (1)"));
    }

    void aColumnWithNoValueIsUnknown()
    {
        const Recording log =
            readFrameLog("MsBetweenPresents,MsCPUBusy,MsGPUBusy\n5,NA,2\n").value();
        QVERIFY(!log.preface.has("main_ms") && log.preface.has("gpu_ms"));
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
