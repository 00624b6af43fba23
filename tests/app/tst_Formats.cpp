#include "capture/History.h"
#include "report/Files.h"
#include "server/Ledger.h"
#include "storage/Folders.h"
#include "storage/Membership.h"
#include "storage/Settings.h"
#include "storage/WorldFile.h"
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

    void aSavedGame()
    {
        const SavedGame saved = SaveFile(copyOf("save.json")).read(m_messages);
        QCOMPARE(flat(saved.feet.value()), Vec2(-1, 13));
        QCOMPARE(saved.goals.keys(), (QStringList{"boss", "wave", "weapon"}));
        QCOMPARE(saved.tracked, "chess");
        QVERIFY(saved.hero == (Hero{900, 0b101, Weapon::Sabre, 2, 1}));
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

    void theHistory()
    {
        Result<History> history = History::open(copyOf("history.sqlite").toStdString());
        const auto means = history.value().means(0, "Steadyframe Island", 4).value();
        QCOMPARE(means.at(0).place, "village");
        QCOMPARE(means.at(0).rows, 3);
    }

    void aRoomAndTheTokenThatItGave()
    {
        Membership membership("hosted");
        const QDir rooms(dataPath("rooms"));
        const QString folder = rooms.entryList(QDir::Dirs | QDir::NoDotAndDotDot).value(0);
        QVERIFY(QFile::copy(copyOf("token.json"), rooms.filePath(folder + "/token.json")));
        const std::string token = membership.readToken(m_messages).toStdString();

        const auto ledger = Ledger::open(QFileInfo(copyOf("room.sqlite")).path(), *island(), {});
        const Account account = ledger.value()->admit({.token = token}).value().account;
        QCOMPARE(account.id, 1);
        QCOMPARE_NEAR(account.place.value().to.y, 13.32, 0.01);
    }

private:
    /// Opening a file may change it.
    QString copyOf(const QString& name) const
    {
        QFile::copy(SOURCE_FOLDER "/tests/formats/1/" + name, m_folder.filePath(name));
        return m_folder.filePath(name);
    }

    QTemporaryDir m_folder;
    QStringList m_messages;
};

const Suite kFormatsSuite = Suite::of<FormatsTest>();

} // namespace sf::test

#include "tst_Formats.moc"
