#include "capture/CaptureFile.h"
#include "capture/History.h"
#include "support/Recordings.h"
#include "support/Suite.h"

#include <QTemporaryDir>

#include <fstream>

namespace sf::test {
namespace {

namespace fs = std::filesystem;

Recording withEverything()
{
    Recording recording = inventRecording(200);
    Random random(2);
    for (const Column& column : columns()) {
        if (column.key != "time_s")
            column.write(recording.frames[7], std::round(random.between(1, 90)));
    }
    recording.frames[9].kind = FrameKind::WarmUp;
    recording.header.subjects = {{Subject::Kind::Region, "'); DROP TABLE frames; --"}};
    recording.sights = {{Seconds(1), 0, 1234}};
    recording.events = {{Seconds(0.5), FrameEvent::Source::Lights, FixedString("Slot 1: лампа")}};
    recording.markers = {{Seconds(1.5), "it \"stuck\"", std::string("\xFF\xD8\0\1", 4)}};
    return recording;
}

} // namespace

class CaptureTest : public QObject {
    Q_OBJECT

private slots:
    void init() { fs::remove(file()); }

    void allThatIsWrittenIsReadBack()
    {
        const Recording written = withEverything();
        CaptureFile writer = CaptureFile::create(file(), written.header).value();
        QVERIFY(writer.append(written.timeline().between(Seconds(-1), Seconds(1))));
        QVERIFY(writer.append(written.timeline().between(Seconds(1))));
        const Recording read = readCapture(file()).value();
        QCOMPARE(read.frames.size(), written.frames.size());
        for (const auto& [before, after] : std::views::zip(written.frames, read.frames)) {
            for (const Column& column : columns()) {
                const double error =
                    column.read(before).value_or(-9) - column.read(after).value_or(-9);
                QVERIFY2(std::abs(error) <= std::pow(10.0, -column.decimals), column.key.data());
            }
        }
        QCOMPARE(read.header.facts, written.header.facts);
        QCOMPARE(read.header.placeNear({90, 0}), "east");
        QCOMPARE(read.header.subjects, written.header.subjects);
        QCOMPARE(read.sights.at(0).triangles, 1234);
        QCOMPARE(read.events.at(0).text, written.events[0].text);
        QCOMPARE(read.markers.at(0).note, written.markers[0].note);
        QCOMPARE(read.markers.at(0).picture, written.markers[0].picture);
    }

    void plainSqlWorksAndUnknownIsNull()
    {
        QVERIFY(writeCapture(file(), withEverything().timeline()));
        Database database(file(), Database::Access::Existing);
        QCOMPARE(database.ask("SELECT count(*) FROM frames WHERE gpu_ms IS NULL"), 199);
        QCOMPARE(database.ask("SELECT count(*) FROM frames WHERE lights_ms = 0.2"), 199);
        QCOMPARE(database.ask("SELECT count(*) FROM frames WHERE typeof(rung) = 'integer'"), 200);
    }

    void whatALogLacksIsNotStoredAsZero()
    {
        Recording log = inventRecording(5);
        log.header.known.reset(columnIndex("x"));
        QVERIFY(writeCapture(file(), log.timeline()));
        QVERIFY(!readCapture(file())->header.located());
    }

    void theManualDescribesEveryColumn()
    {
        std::ifstream page(SOURCE_FOLDER "/docs/captures.md");
        const std::string manual(std::istreambuf_iterator<char>(page), {});
        for (const Column& column : columns())
            QVERIFY2(manual.contains(formatted("`{}`", column.key)), column.key.data());
        for (const std::string_view zone : std::span(kZoneKeys).subspan(1))
            QVERIFY2(manual.contains(formatted("`{}`", zone)), zone.data());
    }

    void aCaptureThatWasEditedOpensOrSaysWhyNot_data()
    {
        QTest::addColumn<QString>("edit");
        QTest::addColumn<QString>("message");
        QTest::newRow("more columns") << "ALTER TABLE frames ADD mood TEXT" << "";
        QTest::newRow("fewer columns") << "ALTER TABLE frames DROP players" << "";
        QTest::newRow("newer") << "PRAGMA user_version = 4" << "has format 4";
        QTest::newRow("another program's") << "PRAGMA application_id = 0" << "not a capture";
        QTest::newRow("no times") << "ALTER TABLE frames DROP frame_ms" << "no frame_ms";
        QTest::newRow("huge") << "UPDATE frames SET triangles = 1e30" << "triangles of 1e+30";
        QTest::newRow("no table") << "DROP TABLE events" << "no such table: events";
    }

    void aCaptureThatWasEditedOpensOrSaysWhyNot()
    {
        QFETCH(QString, edit);
        QFETCH(QString, message);
        QVERIFY(writeCapture(file(), withEverything().timeline()));
        Database(file(), Database::Access::Existing).run(edit.toStdString());
        const Result<Recording> read = readCapture(file());
        QCOMPARE(read.has_value(), message.isEmpty());
        QVERIFY2(read.error_or("").contains(message.toStdString()), read.error_or("").c_str());
    }

    void aCaptureCutShortIsRefused()
    {
        QVERIFY(writeCapture(file(), withEverything().timeline()));
        for (auto size = fs::file_size(file()); size > 5000;) {
            fs::resize_file(file(), size -= 4999);
            QVERIFY(!readCapture(file()));
        }
    }

    void onlyACaptureIsReplaced()
    {
        std::ofstream(file()) << "my notes";
        QVERIFY(
            writeCapture(file(), withEverything().timeline()).error().contains("not a capture"));
        QCOMPARE(fs::file_size(file()), 8);
        fs::remove(file());
        QVERIFY(writeCapture(file(), withEverything().timeline()));
        QVERIFY(writeCapture(file(), inventRecording(3).timeline()));
        QCOMPARE(readCapture(file())->frames.size(), 3);
    }

    void theHistoryIsCappedAndGroupedByBuildAndPlace()
    {
        History history = History::open(file(), 6).value();
        for (const int build : {1, 2, 3, 4}) {
            Recording play = inventRecording(100, 1, [&](FrameRecord& frame, int index) {
                frame.drawCalls = index == 10 ? 9000 : 10 * build + (index < 50 ? 0 : 1);
                frame.standpoint.x += 0.5F;
                frame.kind = index == 10 ? FrameKind::Idle : FrameKind::Play;
            });
            play.header.facts["build"] = std::to_string(build);
            const Seconds middle = play.frames[49].time;
            QVERIFY(history.add(play.timeline().between({}, middle), {}));
            QVERIFY(history.add(play.timeline().between(middle), {}));
        }
        constexpr std::size_t kDrawCalls = 3;
        std::string listed;
        for (const History::Mean& mean : history.means(kDrawCalls, "Test", 9).value())
            listed += formatted("{} {} {}, ", mean.build, mean.place, mean.value);
        QCOMPARE(listed, "2 east 21, 2 west 20, 3 east 31, 3 west 30, 4 east 41, 4 west 40, ");
        QCOMPARE(history.means(kDrawCalls, "Test", 1)->at(0).build, "4");
        QCOMPARE(history.means(kDrawCalls, "Test", 9, 8)->size(), 0);
        QCOMPARE(history.means(kDrawCalls, "Another", 9)->size(), 0);
    }

    void theHistoryFilesEachFrameUnderItsOwnPlace()
    {
        const Recording travel = inventRecording(100, 1, [](FrameRecord& frame, int index) {
            frame.standpoint.x = index < 20 ? 0 : 100;
            frame.swapMs = index == 5 ? 197 : 7;
        });
        History history = History::open(file()).value();
        QVERIFY(history.add(travel.timeline(), {}));
        constexpr std::size_t kWorst = 1;
        std::string listed;
        for (const History::Mean& mean : history.means(kWorst, "Test", 1).value())
            listed +=
                formatted("{} {:.0f} in {:.2f} s, ", mean.place, mean.value, mean.played.count());
        QCOMPARE(listed, "east 10 in 0.80 s, west 200 in 0.39 s, ");
    }

    void aCaptureOfFormat1GainsTheFramesThatWereShownInPlay()
    {
        // The start, a change of rung, a travel, and entering a room.
        const Recording old = inventRecording(100, 1, [](FrameRecord& frame, int index) {
            const bool flagged = index % 20 < 5 && index < 80;
            frame.kind = flagged ? FrameKind::WarmUp : FrameKind::Play;
            frame.newPipelines = flagged && index < 60 ? 1 : 0;
            frame.standpoint.x = index < 40 ? 0 : 100;
            frame.gpuMs = index;
        });
        for (const int format : {1, 2}) {
            QVERIFY(writeCapture(file(), old.timeline()));
            Database(file(), Database::Access::Existing)
                .run(formatted("PRAGMA user_version = {}", format));
            const Recording read = readCapture(file()).value();
            QCOMPARE(std::ranges::count_if(read.frames, &FrameRecord::judged),
                     format == 1 ? 85 : 80);
            QCOMPARE(read.frames[22].judged() && read.frames[22].warming, format == 1);
            QCOMPARE(read.frames[50].gpuMs, format == 1 ? 52.0F : 50.0F);
        }
    }

private:
    std::string file() const { return m_folder.filePath("my capture é.sqlite").toStdString(); }

    QTemporaryDir m_folder;
};

const Suite kCaptureSuite = Suite::of<CaptureTest>();

} // namespace sf::test

#include "tst_Capture.moc"
