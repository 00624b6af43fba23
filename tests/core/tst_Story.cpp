#include "authoring/Check.h"
#include "authoring/Explanation.h"
#include "core/Actor.h"
#include "core/Solo.h"
#include "core/Together.h"
#include "runtime/SavedGame.h"
#include "support/Suite.h"
#include "support/Worlds.h"

namespace sf::test {
namespace {

WorldPtr playableFrom(const MemoryFiles& files)
{
    const auto world = readFiles(files);
    if (!world)
        qFatal("%s", world.error().text().c_str());
    return *world;
}

void fetchTheKey(Actor& player)
{
    QVERIFY(player.talkTo("Sir Aldous").starts_with("A fox has taken"));
    player.use();
    QVERIFY(player.line().starts_with("Take this sabre"));
    player.use();
    QCOMPARE(player.flag("fox.step"), 1);
    QVERIFY(player.walkTo({13.6F, 20.6F}));
    QCOMPARE(player.use(), "Open the chest");
    QCOMPARE(player.flag("key"), 1);
}

void openTheGate(Actor& player)
{
    QVERIFY(player.walkTo({7, 4}) && player.walkTo({0, 3}));
    QVERIFY(!player.walkTo({0, -3}, 3));
    QCOMPARE(player.use(), "Unlock the gate");
    player.wait(2);
}

void winTheHoard(Actor& player)
{
    QVERIFY(player.walkTo({0, -5}));
    QVERIFY(player.fightUntil([&] { return player.flag("fox_beaten") == 1; }));
    QVERIFY(player.walkTo({-4, -13.6F}));
    QCOMPARE(player.use(), "Open the hoard");
    QCOMPARE(player.flag("fox.step"), Quest::kDone);
    QCOMPARE(player.use(), "");
    QCOMPARE(player.flag("gold"), 50);
}

} // namespace

/// Things to use, people and quests, played through.
class StoryTest : public QObject {
    Q_OBJECT

private slots:
    void theTutorialIsSoundAndCanBeFinished()
    {
        const WorldPtr world = playableFrom(examplesOf("moving.md"));
        QCOMPARE(listed(checkLayout(world), [](const Finding& it) { return it.problem.text(); }),
                 listed(std::vector<std::string>()));
        Solo solo(world);
        Actor player(solo.commands, [&] { solo.frame(); });
        QVERIFY(player.talkTo("Farmer Bea").starts_with("I have lost"));
        player.use();
        QVERIFY(player.walkTo({0, 4}) && !player.walkTo({0, -7}, 6));
        QCOMPARE(player.use(), "Try the door");
        QVERIFY(player.walkTo({7, 2}) && player.walkTo({0, -2.8F}));
        QCOMPARE(player.use(), "Unlock");
        QVERIFY(player.walkTo({0.3F, -7}) && player.walkTo({0.3F, 0}));
        QCOMPARE(player.flag("apples"), 3);
        QCOMPARE(player.talkTo("Farmer Bea"), "My apples! Thank you.");
        QCOMPARE(player.flag("pie.step"), Quest::kDone);
        QCOMPARE(solo.runtime.combat().hero().experience, 50);
        const std::size_t shed = findNamed(world->pieces, "shed") - world->pieces.data();
        QVERIFY(listed(explainEntity(solo.runtime, shed)).contains("open"));
    }

    void theCastleTownIsFinishedAloneAcrossARestart()
    {
        if (castleTown().empty())
            QSKIP("The outside files are absent");
        const WorldPtr world = playableFrom(castleTown());
        SavedGame saved;
        for (const auto& deeds : {fetchTheKey, openTheGate, winTheHoard}) {
            Solo solo(world, {.startAt = saved.placeIn(*world)});
            solo.commands.restore(saved);
            Actor player(solo.commands, [&] { solo.frame(); });
            deeds(player);
            saved = SavedGame::of(solo.runtime);
        }
        QCOMPARE_GT(saved.hero.value().experience, 200);
    }

    void theCastleTownIsFinishedWithASecondPlayerAcrossARestart()
    {
        if (castleTown().empty())
            QSKIP("The outside files are absent");
        const WorldPtr world = playableFrom(castleTown());
        Notebook stored;
        {
            Together both(world, {.at = {0, 30}}, {.at = {-8, 4}});
            Actor first(both.first.commands, [&] { both.frame(); });
            const Actor second(both.second.commands, [&] { both.frame(); });
            QCOMPARE_LT(glm::distance(first.entityOf("Sir Aldous").transform.position,
                                      second.entityOf("Sir Aldous").transform.position),
                        0.3F);
            fetchTheKey(first);
            openTheGate(first);
            QCOMPARE(second.flag("key"), 0);
            QCOMPARE(second.flag("gate.open"), 1);
            stored.written = both.gathering.accounts.committedAccounts;
            stored.flags = both.gathering.accounts.committedFlags;
        }
        Together both(world, {.at = {0, 3}}, {.at = {-8, 4}}, stored, {"1", "2"});
        Actor first(both.first.commands, [&] { both.frame(); });
        Actor second(both.second.commands, [&] { both.frame(); });
        winTheHoard(first);
        QVERIFY(second.walkTo({0, 3}) && second.walkTo({0, -5}) && second.walkTo({-5.6F, -15}));
        QCOMPARE(second.use(), "Try the hoard");
        QCOMPARE(second.flag("gold"), 0);
    }

    void theRoomIgnoresAUseFromAfarAndAnAnswerOutOfTurn()
    {
        const WorldPtr world = playableFrom(examplesOf("moving.md"));
        Gathering gathering(world);
        Guest& guest = gathering.add({90, 90});
        gathering.play(0.5);
        for (std::uint32_t index = 0; index < world->pieces.size() + 2; ++index) {
            guest.wire.send(messageOf(message::UseThing{index}));
            guest.wire.send(messageOf(message::Answer{2, 0}));
            gathering.play(0.5);
        }
        QVERIFY(guest.wire.all<message::Saying>().empty());
        QVERIFY(gathering.accounts.flags[1].empty());
    }

    void anEditKeepsFlagsAndSetsNoTriggerOffAndARestartClearsThem()
    {
        const std::string text =
            "[flag.visits]\n[[trigger]]\nat = [0, -3]\nsize = [2, 2, 2]\nadd.visits = 1";
        const WorldPtr edited = worldWith(text + piece("hut", {20, 0}));

        Solo solo(worldWith(text));
        Actor player(solo.commands, [&] { solo.frame(); });
        QVERIFY(player.walkTo({0, -3}));
        solo.replace(edited);
        player.wait(1);
        QCOMPARE(player.flag("visits"), 1);
        solo.commands.restartStory();
        player.wait(1);
        QCOMPARE(player.flag("visits"), 0);
    }

    void aLoopOfRulesEnds()
    {
        Solo solo(worldWith(R"(
        [flag]
        on = {}
        turns = {}
        [[trigger]]
        at = [0, -3]
        size = [2, 2, 2]
        set = { on = true }
        [[rule]]
        when = "on"
        set = { on = false }
        add = { turns = 1 }
        [[rule]]
        when = ["not on", "turns"]
        set = { on = true })"));
        Actor player(solo.commands, [&] { solo.frame(); });
        QVERIFY(player.walkTo({0, -3}));
        const FlagValue turns = player.flag("turns");
        QVERIFY(turns > 1 && turns <= Story::kLongestChain);
        player.wait(2);
        QCOMPARE(player.flag("turns"), turns);
    }

    void aLeverCallsALiftWhichARuleSendsBack()
    {
        Solo solo(worldWith(R"(
        [prefab.lift]
        flags = { up = { shared = true, saved = false } }
        moves = [{ part = "floor", slide = [0, 6, 0], state = "up", seconds = 3 }]
        actions = [{ label = "Pull", when = "not up", set = { up = true } }]
        parts = [{ name = "floor", shape = "box", size = [3, 0.2, 3], colour = "#888888" }]
        [[rule]]
        when = "lift.up"
        after = 5
        set = { lift.up = false })" +
                            piece("lift", {0, -3})));
        Actor player(solo.commands, [&] { solo.frame(); });
        QVERIFY(player.walkTo({0, -3}));
        QCOMPARE(player.use(), "Pull");
        player.wait(3.5);
        QCOMPARE_NEAR(player.feet().y, 6.2F, 0.05F);
        player.wait(5);
        QCOMPARE_NEAR(player.feet().y, 0.2F, 0.05F);
    }

    void aPersonKeepsTheirRoundAndAnAnimalFlees()
    {
        Solo solo(worldWith(
            "[prefab.baker]\nperson = {}\n[prefab.hen]\nanimal = { range = 1 }\n"
            "parts = [{ shape = 'box', size = [0.3, 0.3, 0.3], colour = '#ffffff' }]" +
            piece("hen", {0, -9}) +
            piece(
                "baker", {9, -9},
                "round = [{ from = '06:00', at = [9, -9] }, { from = '18:00', at = [-9, -19] }]")));
        Actor player(solo.commands, [&] { solo.frame(); });
        const auto at = [&](const char* name) {
            return flat(player.entityOf(name).transform.position);
        };
        QCOMPARE_LT(glm::distance(at("baker"), Vec2(9, -9)), 0.1F);
        solo.commands.setClock({20});
        QVERIFY(player.until([&] { return glm::distance(at("baker"), Vec2(-9, -19)) < 0.1F; }, 2));
        QVERIFY(player.walkTo({0, -9}));
        QCOMPARE_GT(glm::distance(at("hen"), Vec2(0, -9)), 3.5F);
    }

    void aMonsterFindsItsWayRoundAWallOnAnyStorey()
    {
        for (const float floor : {0.0F, 6.0F}) {
            Solo solo(worldWith(formatted(R"(
            [prefab.hall]
            parts = [{{ shape = "box", size = [40, 0.3, 40], at = [0, {0}, 0], colour = "#888888" }},
                     {{ shape = "box", size = [12, 0.9, 0.4], at = [0, {1}, -4], colour = "#888888" }}]
            [monster.hound]
            notices = 20
            speed = 4
            [[wilds]]
            points = [[-19, -19], [19, -19], [19, 19], [-19, 19]]
            gate = [0, 40]
            floor = {1}
            dens = [{{ monster = "hound", at = [0, -8] }}])",
                                          floor - 0.25F, floor + 0.05F) +
                                piece("hall", {})),
                      {.startAt = Place{.y = floor + 0.05F}});
            solo.commands.restoreHero({0, 0b101, kSabre});
            Actor player(solo.commands, [&] { solo.frame(); });
            float widest = 0;
            QVERIFY(player.until([&] {
                const Vec3 hound = solo.runtime.combat().combatView().monsters.at(0).state.feet;
                widest = std::max(widest, std::abs(hound.x));
                return glm::distance(hound, player.feet()) < 2.5F;
            }));
            QCOMPARE_GT(widest, 6);
        }
    }

    void checkNamesTheLineOfAMistake_data()
    {
        QTest::addColumn<QString>("right");
        QTest::addColumn<QString>("wrong");
        QTest::addColumn<QString>("cause");
        QTest::newRow("clip") << R"(attacking = "Bow")" << R"(attacking = "Bite")"
                              << R"(no clip named "Bite")";
        QTest::newRow("node") << "scale = 1.5" << "hide = 'tail'" << R"(no node named "tail")";
        QTest::newRow("part") << R"(part = "door")" << R"(part = "dor")"
                              << R"(no part named "dor")";
        QTest::newRow("flag") << R"(until = "key")" << R"(until = "keys")"
                              << R"(no flag named "keys")";
        QTest::newRow("condition") << R"("apples = 0")" << R"("apples => 0")" << "is no condition";
        QTest::newRow("quest") << R"(until = "delivered")" << R"(until = "asked > 1")"
                               << "step 3 never ends";
        QTest::newRow("walk") << "[[piece]]\nprefab = \"farmer\""
                              << "[[piece]]\nprefab = 'farmer'\nat = [4, -6]\nroute = [[-4, "
                                 "-6]]\n[[piece]]\nprefab = 'farmer'"
                              << "walks through a wall";
        QTest::newRow("body") << "at = [-0.45, 0]" << "at = [2.9, -12]"
                              << R"(inside a wall of "shed")";
    }

    void checkNamesTheLineOfAMistake()
    {
        QFETCH(QString, right);
        QFETCH(QString, wrong);
        QFETCH(QString, cause);
        MemoryFiles files = examplesOf("moving.md");
        QString text = QString::fromStdString(files["world.toml"]);
        const qsizetype line = text.left(text.indexOf(right)).count('\n') + 1;
        files["world.toml"] = text.replace(right, wrong).toStdString();
        const auto world = readFiles(files);
        const Problem problem = world ? checkLayout(*world).at(0).problem : world.error();
        QVERIFY2(problem.text().contains(cause.toStdString()), problem.text().c_str());
        QCOMPARE(problem.source.line, line);
    }
};

const Suite kStorySuite = Suite::of<StoryTest>();

} // namespace sf::test

#include "tst_Story.moc"
