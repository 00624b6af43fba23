#include "app/Files.h"
#include "app/Stores.h"
#include "capture/History.h"
#include "files/WorldFile.h"
#include "gate/BuildHistory.h"
#include "perf/ZoneSpans.h"
#include "playback/PastFrame.h"
#include "report/RecordingFiles.h"
#include "storage/SaveFile.h"
#include "storage/Settings.h"
#include "storage/TokenFile.h"
#include "store/Moderation.h"
#include "support/Standard.h"
#include "support/Suite.h"
#include "support/Worlds.h"

#include <QImage>
#include <QTemporaryDir>

namespace sf::test {

/// The files in tests/formats were written by the program as it was released, and never change.
class FormatsTest : public QObject {
    Q_OBJECT

private slots:
    void cleanup() { QCOMPARE(std::exchange(m_messages, {}), QStringList()); }

    void aWorld()
    {
        const WorldReading reading = loadWorld({copyOf("world.toml")}).reading;
        QVERIFY(reading.problems.empty());
        QCOMPARE(reading.world->name, "Hamlet");
        QCOMPARE(reading.world->pieces.size(), 9);
        QCOMPARE(reading.world->lamps.size(), 6);
    }

    void settings()
    {
        const Settings read = SettingsFile(copyOf("settings.ini")).read(m_messages);
        QCOMPARE(read.layout, Layout::Play);
        QVERIFY(!read.darkTheme && read.toldOfSoftwareRenderer);
        QCOMPARE(read.preferences.bindings.keyFor(Action::Journal).name, "L");
        QVERIFY(std::ranges::none_of(read.docks, &QByteArray::isEmpty));
    }

    void settingsWithNamedKeys()
    {
        const Preferences read =
            SettingsFile(copyOf("settings.ini", "2")).read(m_messages).preferences;
        QVERIFY(read.name == "Wade" && read.learnt.contains("walk"));
        QCOMPARE(read.bindings.actionOf("Backquote"), Action::Panels);
    }

    void aSavedGame()
    {
        const SavedGame saved = SaveFile(copyOf("save.json")).read(m_messages);
        QCOMPARE(flat(saved.feet.value()), Vec2(-1, 13));
        QCOMPARE(saved.goals | std::views::keys | std::ranges::to<std::vector>(),
                 (std::vector<std::string>{"boss", "wave", "weapon"}));
        QCOMPARE(saved.tracked, "chess");
        QVERIFY(saved.hero == (Hero{900, 0b101, kSabre, 2, 1}));
    }

    void aCaptureAndItsCsv()
    {
        for (const char* name : {"capture.sqlite", "frames.csv"}) {
            const Result<Recording> recording = loadRecording(copyOf(name));
            QVERIFY(recording);
            QCOMPARE(recording->frames.size(), 72);
            QCOMPARE(recording->frames.back().standpoint.z, 13);
        }
        const Recording capture = loadRecording(copyOf("capture.sqlite")).value();
        QCOMPARE(capture.markers.at(0).note, "by the fountain");
        QVERIFY(!QImage::fromData(capture.markers.at(0).picture).isNull());
    }

    void aCaptureThatWasNeverCommittedSaysThatItHasNoFrames()
    {
        const QString path = m_folder.filePath("empty.sqlite");
        written(path, "");
        QVERIFY(loadRecording(path).error().contains("no frames"));
    }

    void aCaptureOfFormat2AndItsCsv()
    {
        for (const QString name : {"capture.sqlite", "frames.csv"}) {
            const QString copy = m_folder.filePath("2-" + name);
            QVERIFY(QFile::copy(SOURCE_FOLDER "/tests/formats/2/" + name, copy));
            const Recording recording = loadRecording(copy).value();
            QVERIFY(recording.header.has("warming") && recording.remarks.empty());
            QCOMPARE(recording.frames.size(), 26);
        }
    }

    void aCaptureOfFormat3WithItsZonesAndStates()
    {
        const Recording recording = loadRecording(copyOf("capture.sqlite", "3")).value();
        const std::size_t last = recording.frames.size() - 1;
        const PastFrame past = PastFrame::at(recording.timeline(), last, island());
        QCOMPARE(std::ssize(past.state.value().draws), past.record.drawCalls);
        QCOMPARE(past.state->governor.rung, 13);
        QCOMPARE(past.state->others.size(), 2);
        QCOMPARE_NEAR(past.state->view.player.avatar.feet.z, past.record.standpoint.z, 0.01);
        QVERIFY(std::ranges::contains(zonesOf(recording.timeline(), last, last + 1).at(0), "colour",
                                      &ZoneSpan::subject));
    }

    void theHistory()
    {
        Result<History> history = History::open(copyOf("history.sqlite").toStdString());
        const auto means = history.value().means(0, "Steadyframe Island", 4).value();
        QCOMPARE(means.at(0).place, "village");
        QCOMPARE(means.at(0).rows, 3);
    }

    void aGatesPlanAndItsHistory()
    {
        const gate::Plan plan =
            gate::readPlan(contentsOf(copyOf("plan.toml")).toStdString(), "plan.toml").value();
        QCOMPARE(plan.runs.at(0).limits.size(), 3);
        auto history = gate::BuildHistory::open(copyOf("gate.sqlite").toStdString());
        const gate::Trend trend = history.value().trendsOf(plan.runs.at(1)).value().back();
        QCOMPARE(trend.place, "village");
        QCOMPARE(listed(trend.points, &gate::Trend::Point::build), "first, second");
        QCOMPARE(trend.points[1].setup, plan.runs[1].setup());
    }

    void aRoomAndTheTokenThatItGave()
    {
        const Account account = accountIn("1");
        QCOMPARE(account.id, 1);
        QCOMPARE_NEAR(account.place.value().to.y, 13.32, 0.01);
    }

    void aSavedGameWithDropsAndChess()
    {
        const SavedGame saved = SaveFile(copyOf("save.json", "2")).read(m_messages);
        QCOMPARE(saved.resumeState.drops[0].value().item, Item::Potion);
        QCOMPARE(saved.resumeState.chess.moves.size(), 2U);
        QCOMPARE(saved.resumeState.chess.strength, chess::Strength::Sharp);
    }

    void aRoomWithAnIdentity()
    {
        QCOMPARE(accountIn("2").id, 1);
        const QString folder = m_folder.filePath("2");
        OpenStore accounts(folder, *island());
        const TokenFile::Entry entry = TokenFile::read(folder, m_messages)->entries.at(0);
        QCOMPARE(accounts.key().identity().toHex(), entry.identity);
        accounts.admit(entry.token.toStdString());
        QCOMPARE(accounts.gameOf({0, 1}).moves.size(), 2U);
    }

    void aSavedGameWithThePlacesFound()
    {
        QVERIFY(!SaveFile(copyOf("save.json", "3")).read(m_messages).places);
        QVERIFY(SaveFile(copyOf("save.json", "4")).read(m_messages).places ==
                std::set<std::string>{"farm"});
    }

    void aSavedGameAndARoomWithFlags()
    {
        const SavedGame saved = SaveFile(copyOf("save.json", "3")).read(m_messages);
        QVERIFY(saved.resumeState.ownFlags == (SavedFlags{{"asked", 1}, {"fox.step", 1}}));
        const WorldPtr yard = loadWorld({copyOf("world.toml", "3")}).reading.playable().value();
        copyOf("token.json", "3");
        const QString folder = QFileInfo(copyOf("room.sqlite", "3")).path();
        const QString token = TokenFile::read(folder, m_messages)->entries.at(0).token;
        const SavedFlags flags = OpenStore(folder, *yard).admit(token.toStdString()).flags;
        QCOMPARE(std::ranges::count(valuesOf(yard->story.flags, false, flags), 1), 2);
    }

    void aRoomWithStandings()
    {
        const Account account = accountIn("4");
        QVERIFY(account.identity.name == "Ada" && account.standing.role == AccountRole::Moderator);
        const auto sql = SqliteFile::open(m_folder.filePath("4")).value();
        const OrderResult listed = carryOut(*sql, {message::Order::Verb::List, "bo"}, {});
        QVERIFY(listed.outcome.restricted && listed.accounts.at(0).banned);
    }

    void aPackedWorld()
    {
        const WorldPtr packed = loadWorld({copyOf("world.sfworld")}).reading.playable().value();
        QCOMPARE(QByteArrayView(packed->hash).toByteArray().toHex(),
                 "06257805e7ef7d1d48d38354391aeb391caec522d255c3be20cf47380ca4eb2e");
        QCOMPARE(packed->imports.size(), 1U);
    }

private:
    /// Opening a file may change it.
    QString copyOf(const QString& name, const QString& format = "1") const
    {
        const QString path = format + '/' + name;
        QDir(m_folder.path()).mkpath(format);
        QFile::copy(SOURCE_FOLDER "/tests/formats/" + path, m_folder.filePath(path));
        return m_folder.filePath(path);
    }

    /// The one that a format's token has in its room.
    Account accountIn(const QString& format)
    {
        copyOf("token.json", format);
        const QString folder = QFileInfo(copyOf("room.sqlite", format)).path();
        const QString token = TokenFile::read(folder, m_messages)->entries.at(0).token;
        return OpenStore(folder, *island()).admit(token.toStdString()).account;
    }

    QTemporaryDir m_folder;
    QStringList m_messages;
};

const Suite kFormatsSuite = Suite::of<FormatsTest>();

} // namespace sf::test

#include "tst_Formats.moc"
