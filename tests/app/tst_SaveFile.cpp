#include "app/Files.h"
#include "core/Solo.h"
#include "files/NewWorld.h"
#include "files/WorldFile.h"
#include "storage/SaveFile.h"
#include "support/Chess.h"
#include "support/Standard.h"
#include "support/Suite.h"
#include "support/Worlds.h"

#include <QDir>
#include <QTemporaryDir>

namespace sf::test {
namespace {

const QByteArray kFormatOne = R"({"format": 1, "at": [4, 2.5, -6], "turn": 90,
                                  "goals": {"near": 0, "gone": 12.5}, "tracked": "last"})";

WorldPtr worldWithGoals()
{
    std::string goals;
    for (const char* name : {"near", "far", "last"})
        goals += formatted("[[goal]]\nname = '{0}'\ntitle = '{0}'\npoints = [[90, 90]]\n", name);
    return worldWith(goals, 512);
}

} // namespace

class SaveFileTest : public QObject {
    Q_OBJECT

private slots:
    void init()
    {
        m_folder.emplace();
        m_path = m_folder->filePath("save.json");
        m_messages.clear();
    }

    void formatOneRestoresThePlaceAndTheJournal()
    {
        const WorldPtr world = worldWithGoals();
        const SavedGame saved = SaveFile(written(m_path, kFormatOne)).read(m_messages);
        Solo solo(world, {.startAt = saved.placeIn(*world)});
        saved.restore(solo.runtime.simulation().journal, *world);
        solo.frame();
        QVERIFY(glm::distance(solo.feet(), Vec3(4, 2.5F, -6)) < 0.1F);
        QCOMPARE(solo.runtime.player().pose().avatar.heading, kPi / 2);
        QCOMPARE(solo.runtime.journal().reached(), 1);
        QCOMPARE(solo.runtime.journal().tracked(), 2);
        QCOMPARE(m_messages, QStringList());
    }

    void writingKeepsGoalsThatTheWorldHasLost()
    {
        Solo solo(worldWithGoals(), {.startAt = Place{.at = {30, 8}}});
        solo.runtime.simulation().journal.restore(1, Seconds(7));
        solo.play(0.5);
        const SaveFile file(written(m_path, kFormatOne));
        file.write(SavedGame::of(solo.runtime), m_messages);
        const SavedGame saved = file.read(m_messages);
        QCOMPARE(saved.goals,
                 (std::map<std::string, double>{{"near", 0}, {"far", 7}, {"gone", 12.5}}));
        QVERIFY(saved.feet == solo.feet());
        QCOMPARE(QDir(m_folder->path()).entryList(QDir::Files), QStringList{"save.json"});
    }

    void aHeroIsAddedToAnOlderSaveAndNeverLosesWhatWasWon()
    {
        const SaveFile file(written(m_path, kFormatOne));
        SavedGame saved = file.read(m_messages);
        QVERIFY(!saved.hero);
        const Hero hero{5000, 0b101, kSabre, 7, 1};
        saved.hero = hero;
        file.write(saved, m_messages);
        Solo solo(island());
        solo.commands.restore(file.read(m_messages));
        solo.play(0.5);
        QVERIFY(solo.link.player().account.hero == hero);
        QVERIFY(SavedGame::of(solo.runtime).hero == hero);

        // From a window that started before all that was won.
        saved.hero = Hero{40, 0b10, kHatchet, 1};
        file.write(saved, m_messages);
        QVERIFY((file.read(m_messages).hero == Hero{5040, 0b111, kHatchet, 5, 1}));
        QCOMPARE(m_messages, QStringList());
    }

    void aWorldsOwnWeaponIsSavedByItsNumber()
    {
        const SaveFile file(m_path);
        const Hero hero{40, 1U << 31 | 1, Item{31}};
        file.write({.feet = Vec3(), .hero = hero, .resumeState = {{Drop{Item{9}}}}}, m_messages);
        QCOMPARE(QJsonDocument::fromJson(contentsOf(m_path))["hero"]["weapons"].toArray(),
                 (QJsonArray{"staff", 31}));
        QVERIFY(file.read(m_messages).hero == hero);
        QVERIFY(file.read(m_messages).resumeState.drops[0] == Drop{Item{9}});
    }

    void aPlaceOutsideAShrunkenWorldIsDropped()
    {
        QVERIFY(!SavedGame{.feet = Vec3(300, 0, 0)}.placeIn(*worldWithGoals()));
    }

    void aFileCutShortAtAnyByteIsSetAsideWhole()
    {
        for (qsizetype size = 0; size < kFormatOne.size(); ++size) {
            const SaveFile file(written(m_path, kFormatOne.left(size)));
            QVERIFY(file.read(m_messages) == SavedGame());
            const QString kept =
                m_path + (size == 0 ? ".damaged" : ".damaged-" + QString::number(size + 1));
            QVERIFY(m_messages.value(size).contains(kept + ":"));
            QCOMPARE(contentsOf(kept), kFormatOne.left(size));
        }
    }

    void namesWhatIsWrong_data()
    {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QString>("reason");
        const auto with = [](const char* from, const char* to) {
            return QByteArray(kFormatOne).replace(from, to);
        };
        QTest::newRow("no format") << with("format", "form") << "no format number";
        QTest::newRow("far away") << with("2.5,", "1e30,") << "its position";
        QTest::newRow("words") << with("12.5", "\"soon\"") << "a goal's time";
        QTest::newRow("drops") << with("\"turn\"", R"("drops": [{"item": "hat"}], "turn")")
                               << "its drops";
        QTest::newRow("chess") << with("\"turn\"",
                                       R"("chess": {"moves": "e9", "level": "sharp"}, "turn")")
                               << "its game of chess";
        QTest::newRow("huge") << kFormatOne + QByteArray(SaveFile::kLargest, ' ') << "larger than";
        QTest::newRow("deep") << QByteArray(100'000, '[') << "nested";
    }

    void namesWhatIsWrong()
    {
        QFETCH(QByteArray, text);
        QFETCH(QString, reason);
        SaveFile(written(m_path, text)).write({.feet = Vec3()}, m_messages);
        QVERIFY2(m_messages.value(0).contains(reason), qPrintable(m_messages.join('\n')));
        QCOMPARE(contentsOf(m_path + ".damaged"), text);
    }

    void leavesANewerFormatAlone()
    {
        SaveFile(written(m_path, R"({"format": 5})")).write({.feet = Vec3()}, m_messages);
        QCOMPARE(contentsOf(m_path), R"({"format": 5})");
        QVERIFY(m_messages.value(0).contains("newer Steadyframe"));
    }

    void saysWhenItCannotWrite()
    {
        SaveFile(written(m_path, "") + "/save.json").write({.feet = Vec3()}, m_messages);
        QVERIFY(m_messages.value(0).contains("cannot be saved"));
    }

    void aWorldsNameCannotLeaveTheFolder()
    {
        World world;
        world.name = "../../My Wörld";
        QVERIFY(SaveFile(world).path().contains("/steadyframe/saves/my-w-rld-"));
    }

    void dropsAndTheGameOfChessOutlastQuitting()
    {
        const SaveFile file(m_path);
        const Drop potion{Item::Potion, island()->onGround({60, -400})};
        const ChessGame game{{moveNamed("e2e4"), moveNamed("e7e5")}, {}, chess::Strength::Sharp};
        file.write({.feet = Vec3(), .resumeState = {{potion, Drop{kMaul}}, game}}, m_messages);
        for (int start = 0; start < 2; ++start) {
            Solo solo(island());
            solo.frame();
            solo.commands.restore(file.read(m_messages));
            const SavedGame since = SavedGame::of(solo.runtime);
            solo.play(0.5);
            QVERIFY(solo.runtime.combat().hero().owns(kMaul));
            QVERIFY(std::ranges::contains(solo.runtime.combat().combatView().drops, potion));
            QVERIFY(std::ranges::equal(solo.runtime.chess().match().moves(), game.moves));
            QCOMPARE(solo.runtime.chess().strength(), chess::Strength::Sharp);
            file.write(SavedGame::of(solo.runtime), m_messages, since);
        }
        const ResumeState kept = file.read(m_messages).resumeState;
        QVERIFY(kept.drops == Drops{potion} && kept.chess == game);
    }

    void aWindowThatOnlyWalksUndoesNothingOfAnothers()
    {
        const SaveFile file(m_path);
        const SavedGame start{.feet = Vec3(),
                              .tracked = "near",
                              .hero = Hero{100, 0b11, kHatchet, 3},
                              .resumeState = {{Drop{Item::Potion}}}};
        const SavedGame played{
            .feet = Vec3(1),
            .tracked = "far",
            .hero = Hero{150, 0b11, kStaff, 4},
            .resumeState = {{Drop{kSpear}}, {{moveNamed("a7a8Q")}, chess::Side::Black}}};
        SavedGame walked = start;
        walked.feet = played.feet;
        file.write(start, m_messages);
        file.write(played, m_messages, start);
        file.write(walked, m_messages, start);
        QVERIFY(file.read(m_messages) == played);
    }

    void aSaveFollowsItsWorldsIdAndNoOtherWorldGetsIt()
    {
        World world;
        world.name = "Hamlet";
        world.seed = 7;
        const auto fileOf = [&](const World& of) { return SaveFile(of, m_folder->path()); };
        written(fileOf(world).path(), kFormatOne);

        std::set<QString> paths{fileOf(world).path()};
        for (const QString& name : QStringList{"a", "b", "c"}) {
            const QString path = m_folder->filePath(name + "/world.toml");
            QVERIFY(createWorld(path, name == "c" ? Starter::Island : Starter::Hamlet));
            const WorldPtr made = loadWorld({path}).reading.playable().value();
            QVERIFY(!made->id.empty() && paths.insert(fileOf(*made).path()).second);
            QVERIFY(fileOf(*made).read(m_messages) == SavedGame());
        }

        world.id = "given-later";
        const SavedGame saved = fileOf(world).read(m_messages);
        QCOMPARE(saved.goals.size(), 2);
        fileOf(world).write(saved, m_messages, saved);
        world.name = "Renamed";
        world.seed = 8;
        QVERIFY(fileOf(world).read(m_messages) == saved);
    }

    void aBlankWorldIsNamedAfterItsFileOrFolder()
    {
        for (const auto& [file, name] : {std::pair("a/town.toml", "Town"),
                                         {"far hills/world.toml", "Far hills"},
                                         {"a/\"x\\n.toml", "\"x\\n"}}) {
            QVERIFY(createWorld(m_folder->filePath(file), Starter::Blank));
            QCOMPARE(loadWorld({m_folder->filePath(file)}).reading.playable().value()->name, name);
        }
    }

private:
    std::optional<QTemporaryDir> m_folder;
    QString m_path;
    QStringList m_messages;
};

const Suite kSaveFileSuite = Suite::of<SaveFileTest>();

} // namespace sf::test

#include "tst_SaveFile.moc"
