#include "app/Files.h"
#include "qa/panels/FrameFigures.h"
#include "report/ComparisonPage.h"
#include "report/RecordingFiles.h"
#include "report/Report.h"
#include "support/Recordings.h"
#include "support/Suite.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QSvgRenderer>
#include <QTemporaryDir>
#include <QTextDocument>

namespace sf::test {
namespace {

constexpr const char* kRudeText = "=1+1 <script>alert(\"&\")</script>\x1B[2J";

Recording withRudeText()
{
    Recording recording = inventRecording(300, 1, [](FrameRecord& frame, int index) {
        frame.kind = index < 5 ? FrameKind::WarmUp : FrameKind::Play;
        frame.drawCalls += index % 7;
        frame.ms(Phase::Scene) += index == 100 ? 80 : index % 2;
        frame.uploadBytes = index == 100 ? 800'000 : 0;
    });
    recording.header.facts["world"] = recording.header.places[1].name = kRudeText;
    recording.events = {{recording.frames[100].time, {}, FixedString(kRudeText)}};
    recording.markers = {{recording.frames[150].time, kRudeText, "picture"}};
    return recording;
}

const QString kOutsideData = SOURCE_FOLDER "/../shared/data/";

QJsonObject reportOn(const QString& file, std::string_view process = {})
{
    const Recording log = loadRecording(kOutsideData + file, process).value();
    return jsonOf(Report::of(log).value());
}

} // namespace

class ReportsTest : public QObject {
    Q_OBJECT

private slots:
    void otherToolsLogsGiveTheirKnownFigures_data()
    {
        QTest::addColumn<QList<double>>("figures");
        QTest::newRow("presentmon.csv") << QList<double>{197, 41.007, 16.6753, 285.8503, 418.0933};
        QTest::newRow("presentmon-v1.csv")
            << QList<double>{199, 40.858, 16.6753, 285.8503, 418.0933};
        QTest::newRow("presentmon-v2.csv")
            << QList<double>{197, 41.008, 16.6777, 285.9113, 440.0199};
        QTest::newRow("mangohud-0.6.csv") << QList<double>{212, 39.606, 24.261, 32.889, 237.053};
    }

    void otherToolsLogsGiveTheirKnownFigures()
    {
        if (!QFile::exists(kOutsideData))
            QSKIP("the folder of other tools' logs is absent");
        const QJsonObject json =
            reportOn(QString("frametimes/") + QTest::currentDataTag(), "dwm.exe");
        const QJsonValue times = json["frame_ms"];
        QTEST((QList<double>{
                  json["frames"].toDouble(), qRound(json["avg_fps"].toDouble() * 1000) / 1000.0,
                  times["p50"].toDouble(), times["p99"].toDouble(), times["max"].toDouble()}),
              "figures");
        QVERIFY(json["draw_calls"].isNull());
    }

    void awkwardLogsGiveTheirKnownFigures_data()
    {
        QTest::addColumn<QString>("file");
        QTest::addColumn<QString>("process");
        QTest::addColumn<QString>("figures");
        const auto row = [](const char* file, const char* figures, const char* process = "") {
            QTest::addRow("%s %s", file, process) << file << process << figures;
        };
        row("frametimes/presentmon-two-screens.csv", "265 in 2.98 s at 88.92");
        row("frametimes/presentmon-two-screens.csv", "174 in 2.90 s at 59.99", "dwm.exe");
        row("cases/logs/mangohud-sampled.csv", "600 in 60.00 s at 199.69, 80 ms at 45.00");
        row("cases/logs/frame-generation.csv", "2400 in 20.00 s at 120.00");
        row("cases/logs/capframex.json", "300 in 3.04 s at 98.68, 50 ms at 1.25");
        row("cases/logs/fraps.csv", "300 in 3.04 s at 98.68, 50 ms at 1.25");
    }

    void awkwardLogsGiveTheirKnownFigures()
    {
        if (!QFile::exists(kOutsideData))
            QSKIP("the folder of other tools' logs is absent");
        QFETCH(QString, file);
        QFETCH(QString, process);
        const QJsonObject json = reportOn(file, process.toStdString());
        QString figures = QString::asprintf("%d in %.2f s at %.2f", json["frames"].toInt(),
                                            json["seconds"].toDouble(), json["avg_fps"].toDouble());
        for (const QJsonValue hitch : json["hitches"].toArray()) {
            figures += QString::asprintf(", %.0f ms at %.2f", hitch["frame_ms"].toDouble(),
                                         hitch["time_s"].toDouble());
        }
        QTEST(figures, "figures");
    }

    void aVerdictSaysWhichMeasuresFailed()
    {
        if (!QFile::exists(kOutsideData))
            QSKIP("the folder of other tools' logs is absent");
        const Recording before =
            loadRecording(kOutsideData + "cases/logs/stutter-before.csv").value();
        const Recording after =
            loadRecording(kOutsideData + "cases/logs/stutter-after.csv").value();
        const Comparison comparison = compare({&before, 1}, {&after, 1});
        QVERIFY2(verdictOn(comparison).starts_with("Slower: the 1% low went from 108.6 to 27.2"),
                 verdictOn(comparison).c_str());
        QCOMPARE(jsonOf(comparison)["failed"].toArray(), (QJsonArray{"tail", "hitches"}));
    }

    void theHeadingNamesWhatLimitsAFrame()
    {
        const auto headingOf = [](FrameRecord frame, float physicsMs = 0) {
            frame.ms(Phase::Physics) = physicsMs;
            return verdictOn(Recording{.frames = {frame}}.timeline(),
                             Governor(Machine::Small, true));
        };
        QCOMPARE(headingOf({.frameMs = 332, .mainMs = 95, .swapMs = 120, .awayMs = 170}, 204),
                 "the CPU limits the frame");
        QCOMPARE(headingOf({.frameMs = 40, .mainMs = 2, .swapMs = 37, .rasterMs = 70}),
                 "drawing limits the frame, since the CPU is waiting");
        QCOMPARE(headingOf({.frameMs = 33, .mainMs = 2, .swapMs = 30, .gpuMs = 4}),
                 "neither half limits the frame, since both are waiting");
        QCOMPARE(headingOf({.frameMs = 300, .mainMs = 2, .swapMs = 290, .awayMs = 270}),
                 "the system is not letting the program run");
    }

    void ourCsvGivesTheSameFiguresInAnyLocaleAndEncoding()
    {
        const Recording recording = withRudeText();
        QLocale::setDefault(QLocale::German);
        const QByteArray csv = exported(recording, "a.csv");
        QLocale::setDefault(QLocale::c());
        QCOMPARE(exported(recording, "b.CSV"), csv);
        QCOMPARE(csv.count("\"'=1+1 <script>alert(\"\"&\"\")"), 2);

        const QByteArray wide = QStringEncoder(QStringEncoder::Utf16,
                                               QStringEncoder::Flag::WriteBom)(QString(csv.mid(3)));
        const Report original = Report::of(recording).value();
        for (const QByteArray& bytes : {csv, wide}) {
            const Recording read =
                loadRecording(written(m_folder.filePath("c.csv"), bytes)).value();
            const Report report = Report::of(read).value();
            QCOMPARE(report.summary.frames, 295);
            QCOMPARE_LT(std::abs(report.summary.averageFps - original.summary.averageFps), 0.001);
            QCOMPARE(report.hitches.at(0).cause, Cause::Upload);
        }
    }

    void aTraceIsJsonWhoseSlicesDoNotOverlap()
    {
        const QJsonArray events =
            QJsonDocument::fromJson(exported(withRudeText(), "a.json"))["traceEvents"].toArray();
        std::map<int, qint64> ends;
        std::map<QString, int> counts;
        for (const QJsonValue event : events) {
            ++counts[event["name"].toString()];
            if (event["ph"] != "X")
                continue;
            QCOMPARE_GE(event["ts"].toInteger(), ends[event["tid"].toInt()]);
            ends[event["tid"].toInt()] = event["ts"].toInteger() + event["dur"].toInteger();
        }
        QCOMPARE(counts["Frame"], 295);
        QCOMPARE(counts["Lights"], 300);
        QCOMPARE(counts[QString("Marker: ") + kRudeText], 1);
    }

    void notesAndNamesStayTextInAPageAndATerminal()
    {
        const Recording recording = withRudeText();
        const Page page = pageOf(Report::of(recording).value(), kRudeText);
        const std::string html = htmlOf(page);
        QVERIFY(html.contains("&lt;script&gt;") && !html.contains("<script"));
        QVERIFY(!html.contains("src=\"http") && !html.contains("href="));
        QVERIFY(textOf(page).contains("<script>") && !textOf(page).contains('\x1B'));
        int plots = 0;
        htmlBodyOf(page, [&](const Plot& plot) {
            const std::string svg = svgOf(plot, {400, 200}, themeOf(true));
            plots += QSvgRenderer(QByteArray::fromStdString(svg)).isValid() && !svg.contains("nan");
            return svg;
        });
        // The times, their distribution, the map, and two counters against two halves.
        QCOMPARE(plots, 7);
    }

    void namesStayTextInMarkdown()
    {
        for (const char* text : {"<b>a</b> &amp; *b* _c_ `d` [e](f) ~~g~~ \\ | #", "- a", "1. a",
                                 "---", "http://a.example www.a.example a@b.example"}) {
            Page page{text};
            page.say(text);
            page.add(Page::Table{"lr", {"name", text}, {{text, "+1.5"}}});
            QTextDocument document;
            document.setMarkdown(stringOf(markdownOf(page)));
            QCOMPARE(document.toPlainText().count(text), 4);
            QVERIFY(!document.toHtml().contains("href") && document.toHtml().contains("<table"));
        }
    }

    void oneRunASideNeverSpeaksOfNoiseAsKnown()
    {
        const Recording before = inventRecording(400);
        for (const float ms : {0.0F, 0.3F, 1.0F, -1.0F, 40.0F}) {
            // The last is a single stall, which is inconclusive.
            const Recording after = inventRecording(400, 2, [=](FrameRecord& frame, int index) {
                frame.swapMs += ms < 10 || index == 100 ? ms : 0;
            });
            const Comparison comparison = compare({&before, 1}, {&after, 1});
            const Page page = pageOf(comparison, "a", "b");
            for (const QString& text : {stringOf(textOf(page)), stringOf(htmlOf(page))}) {
                QVERIFY(text.contains("the noise between runs is unknown"));
                QCOMPARE(text.count("noise"), text.count("noise between runs is unknown"));
            }
            const QJsonObject json = jsonOf(comparison);
            QCOMPARE(json["noise_known"], false);
            QCOMPARE(json["route"][0]["frame_ms"]["low"], QJsonValue::Null);
        }
    }

    void aSingleFrameIsEnoughForAReport()
    {
        const Recording recording = inventRecording(1);
        QVERIFY(!htmlOf(pageOf(Report::of(recording).value(), "one")).contains("nan"));
    }

    void anExportNeverReplacesACapture()
    {
        const QString path = m_folder.filePath("capture.csv");
        QVERIFY(writeCapture(path.toStdString(), withRudeText().timeline()));
        QVERIFY(!exportRecording(withRudeText().timeline(), path));
        QCOMPARE(loadRecording(path)->markers.size(), 1);
    }

private:
    QByteArray exported(const Recording& recording, const QString& name) const
    {
        const QString path = m_folder.filePath(name);
        return exportRecording(recording.timeline(), path) ? contentsOf(path) : QByteArray();
    }

    QTemporaryDir m_folder;
};

const Suite kReportsSuite = Suite::of<ReportsTest>();

} // namespace sf::test

#include "tst_Reports.moc"
