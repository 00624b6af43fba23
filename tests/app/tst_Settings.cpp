#include "app/Files.h"
#include "storage/Settings.h"
#include "support/Suite.h"

#include <QTemporaryDir>

#include <thread>

namespace sf::test {

class SettingsTest : public QObject {
    Q_OBJECT

private slots:
    void init() { m_messages.clear(); }

    void whatIsWrittenIsReadBack()
    {
        Settings settings{.layout = Layout::Author,
                          .docks = {"a", QByteArray("\0\xff", 2), ""},
                          .geometry = "g",
                          .darkTheme = false,
                          .preset = Preset::Medium,
                          .frameCap = 30,
                          .toldOfSoftwareRenderer = true,
                          .preferences = {.name = "@Zoë, \"the <b>\"; 2",
                                          .look = {{1, 2, 3, 4, 4, 3}},
                                          .mouseSpeed = 250,
                                          .invertLook = true,
                                          .volume = 0,
                                          .musicVolume = 20,
                                          .textSize = 125,
                                          .fieldOfView = 64,
                                          .lessMotion = true,
                                          .togglesRun = true,
                                          .togglesVehicles = true,
                                          .outfit = {"tall", "", "cap"},
                                          .learnt = {"walk", "drift"}},
                          .welcomeDue = true};
        settings.preferences.bindings.bind(Action::Forward, {"Comma", ","});
        settings.preferences.bindings.bind(Action::Journal,
                                           settings.preferences.bindings.keyFor(Action::Left));
        SettingsFile(m_folder.filePath("all.ini")).write(settings, m_messages);
        QVERIFY(SettingsFile(m_folder.filePath("all.ini")).read(m_messages) == settings);
        QCOMPARE(m_messages, QStringList());
    }

    void readsFormatOneAndDefaultsWhatMakesNoSense()
    {
        const QString path = saved(
            "typed.ini",
            "[General]\r\nformat=1\r\n[window]\r\nlayout=PLAY\r\n\r\n"
            "[quality]\r\npreset=ultra\r\nframe_cap=-5\r\n"
            "[avatar]\r\nname=\r\ncoat=tartan\r\n[sound]\r\nvolume=loud\r\n[keys]\r\njump=?\r\n");
        QVERIFY(SettingsFile(path).read(m_messages) == Settings{.layout = Layout::Play});
        QCOMPARE(m_messages, QStringList());
    }

    void whoeverHasReadTheOldCardIsNeitherWelcomedNorTaughtToWalk()
    {
        const Settings read =
            SettingsFile(saved("told.ini", "[General]\nformat=1\n[told]\ncontrols=true\n"))
                .read(m_messages);
        QVERIFY(!read.welcomeDue && read.preferences.learnt.contains("walk"));
        QVERIFY(!read.preferences.learnt.contains("dodge"));
    }

    void aChosenKeyChangesPlacesWithTheActionThatHadIt()
    {
        const auto read = [&](const QByteArray& keys) {
            return SettingsFile(saved("old.ini", "[General]\nformat=1\n[keys]\n" + keys))
                .read(m_messages)
                .preferences.bindings;
        };

        const Bindings chosen = read("use=26, E\nwave=43, H\njournal=44, J\n");
        QCOMPARE(chosen.actionOf("KeyE"), Action::Use);
        QCOMPARE(chosen.actionOf("KeyH"), Action::Wave);
        QCOMPARE(chosen.keyFor(Action::Whirl).name, "F");
        const Bindings older = read("jump=54, C\n");
        QCOMPARE(older.actionOf("KeyC"), Action::Jump);
        QCOMPARE(older.keyFor(Action::Dodge).name, "Space");
    }

    void keysThatWereSavedAsCodesKeepTheirPlaces()
    {
        const QString path =
            saved("codes.ini", "[General]\nformat=1\n[keys]\nforward=111, Up\njump=135, Menu\n"
                               "use=104, Enter\nwave=94, <\nmap=171, Next\nrun=91, Del\n");
        const Settings old = SettingsFile(path).read(m_messages);
        SettingsFile(path).write(old, m_messages);
        for (const char* line :
             {"format=2", "forward=ArrowUp,", "jump=ContextMenu,", "use=NumpadEnter,",
              "wave=IntlBackslash,", "map=Xkb171,", "run=NumpadDecimal,"})
            QVERIFY2(contentsOf(path).contains(line), line);
        QVERIFY(SettingsFile(path).read(m_messages) == old);
    }

    void leavesANewerFormatAlone()
    {
        const QByteArray text = "[General]\nformat=3\n[window]\nlayout=studio\n";
        const QString path = saved("newer.ini", text);
        SettingsFile(path).write({}, m_messages);
        QCOMPARE(contentsOf(path), text);
        QVERIFY(m_messages.value(0).contains("newer Steadyframe"));
    }

    void setsADamagedFileAside_data()
    {
        QTest::addColumn<QByteArray>("text");
        QTest::newRow("zeroed") << QByteArray(300, '\0');
        QTest::newRow("cut short") << QByteArray("[General]\nformat=1\n[window]\nlayo");
    }

    void setsADamagedFileAside()
    {
        QFETCH(QByteArray, text);
        const QString path = saved(QTest::currentDataTag(), text);
        QVERIFY(SettingsFile(path).read(m_messages) == Settings());
        SettingsFile(path).write({.frameCap = 30}, m_messages);
        QCOMPARE(contentsOf(path + ".damaged"), text);
        QCOMPARE(SettingsFile(path).read(m_messages).frameCap, 30);
        QCOMPARE(m_messages.size(), 1);
        QVERIFY(m_messages[0].contains(path + ".damaged"));
    }

    void twoWindowsKeepEachOthersChanges()
    {
        const SettingsFile file(m_folder.filePath("shared.ini"));
        const Settings start{.recentWorlds = {"x", "y"},
                             .bookmarks = {{"w", "kept"}, {"w", "removed"}}};
        file.write(start, m_messages);

        Settings first = start;
        first.darkTheme = false;
        first.docks[0] = "first";
        first.recentWorlds = {"a", "x", "y"};
        first.bookmarks = {{"w", "kept"}, {"w", "one"}, {"w", "both", Vec3(1)}};
        first.preferences.look.chosen[Look::Coat] = 3;
        first.preferences.bindings.bind(Action::Jump, {"F4", "F4"});
        Settings second = start;
        second.frameCap = 30;
        second.docks[1] = "second";
        second.recentWorlds = {"y", "x"};
        second.bookmarks << Bookmark{"w", "two"} << Bookmark{"w", "both", Vec3(2)};
        second.preferences.look.chosen[Look::Hat] = 4;
        second.preferences.bindings.bind(Action::Run, {"F5", "F5"});
        file.write(first, m_messages, start);
        file.write(second, m_messages, start);
        file.write(first, m_messages, first);

        Settings both = first;
        both.frameCap = 30;
        both.docks[1] = "second";
        both.recentWorlds = {"y", "a", "x"};
        both.bookmarks.last().name = "both (2)";
        both.bookmarks << second.bookmarks.last(2);
        both.preferences.look.chosen[Look::Hat] = 4;
        both.preferences.bindings.bind(Action::Run, {"F5", "F5"});
        QVERIFY(file.read(m_messages) == both);
        QCOMPARE(m_messages, QStringList());
    }

    void writersAtTheSameMomentLoseNoBookmark()
    {
        const SettingsFile file(m_folder.filePath("busy.ini"));
        const auto addBookmarks = [&](const QString& world) {
            QStringList messages;
            Settings settings;
            for (int count = 0; count < 10; ++count) {
                const Settings since = settings;
                settings.bookmarks << Bookmark{world, QString::number(count)};
                file.write(settings, messages, since);
            }
        };
        {
            const std::jthread other(addBookmarks, "a");
            addBookmarks("b");
        }
        QCOMPARE(file.read(m_messages).bookmarks.size(), 20);
    }

    void aWorldThatIsGivenAnIdKeepsItsBookmarksOnce()
    {
        World world;
        world.name = "Hamlet";
        QList<Bookmark> bookmarks{{bookmarkKeyOf(world), "well"}};
        QCOMPARE(bookmarks[0].world, "Hamlet");
        world.id = "mine";
        carryBookmarksOver(bookmarks, world);
        QCOMPARE(bookmarks.removeAll(Bookmark{bookmarkKeyOf(world), "well"}), 1);
        carryBookmarksOver(bookmarks, world);
        QCOMPARE(std::ranges::count(bookmarks, "well", &Bookmark::name), 1);
    }

private:
    QString saved(const QString& name, const QByteArray& text) const
    {
        return written(m_folder.filePath(name), text);
    }

    QTemporaryDir m_folder;
    QStringList m_messages;
};

const Suite kSettingsSuite = Suite::of<SettingsTest>();

} // namespace sf::test

#include "tst_Settings.moc"
