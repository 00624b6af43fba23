#include "core/Actor.h"
#include "core/Fairground.h"
#include "core/Solo.h"
#include "core/Together.h"
#include "runtime/SavedGame.h"
#include "support/Suite.h"
#include "support/Worlds.h"

namespace sf::test {
namespace {

FlagValue flagOf(const Runtime& runtime, const std::string& name)
{
    const std::vector<Flag>& flags = runtime.world().story.flags;
    return runtime.story().flags()[numberNamed<FlagId>(flags, name).value()];
}

std::string problemWith(const std::string& body)
{
    const auto world = readFiles({{"world.toml", textWith(body)}});
    return world ? "" : world.error().message;
}

} // namespace

class RewardsTest : public QObject {
    Q_OBJECT

private slots:
    void aGoalRewardsOnceAndTheShopTakesItsPrice()
    {
        Solo game(worldWith(kFairground));
        Actor player(game.commands, [&] { game.frame(); });
        game.commands.dress({"", "", "crown"});
        game.commands.buy(0);
        for (int round = 0; round < 2; ++round)
            QVERIFY(player.walkTo({6, 0}) && player.walkTo({6, -6}) && player.walkTo({0, 0}));
        QCOMPARE(player.flag("shells"), 10);
        QCOMPARE(game.runtime.frame().outfit, Outfit());

        QCOMPARE(player.use(), "Browse");
        QCOMPARE(game.runtime.story().shop(), 0U);
        for (const std::size_t ware : {0, 0, 1, 9}) {
            game.commands.buy(ware);
            player.wait(0.2);
        }
        QCOMPARE(player.flag("shells"), 3);
        QCOMPARE(player.flag("gold.owned"), 0);
        QCOMPARE((*game.runtime.world().content)[game.runtime.frame().outfit[WearSlot::Hat]].name,
                 "crown");
    }

    void aRoomSellsNothingFromAfarAndShowsNothingThatIsNotOwned()
    {
        Notebook stored;
        stored.flags[1] = {{"shells", 50}};
        Gathering gathering(worldWith(kFairground), {}, stored);
        Guest& guest = gathering.add({0, 0});
        gathering.play(0.5);
        Outfit crowned;
        crowned.put(gathering.world->content->wearNamed("crown").value());
        guest.client.request(message::Buy{0, 0});
        guest.client.request(message::Dress{crowned});
        guest.client.request(message::UseThing{0});
        guest.velocity = {3, 0, 0};
        gathering.play(5);
        guest.client.request(message::Buy{0, 0});
        gathering.play(0.5);
        QCOMPARE(guest.wire.all<message::ShopOpened>().size(), 1U);
        QCOMPARE(guest.wire.all<message::Declined>().size(), 3U);
        QCOMPARE(gathering.accounts.flags[1].at("shells"), 50);
    }

    void aRaceCountsDownForAllAtTheLineAndKeepsBestTimes()
    {
        Together both(worldWith(kFairground), {.at = {19, 0}}, {.at = {21, 0}});
        const auto frames = [&](int count) {
            while (count-- > 0)
                both.frame();
        };
        frames(30);
        QCOMPARE(both.first.runtime.offer().kind, Interaction::Race);
        both.first.commands.perform(Action::Use);
        frames(20);
        both.first.commands.setControls({.forward = 1});
        both.second.commands.setControls({.forward = 1, .run = true});
        frames(120);
        QVERIFY(both.second.runtime.races().countingDown());
        QCOMPARE(both.second.runtime.player().pose().avatar.feet.z, 0);
        frames(60 * 13);

        const auto& results = both.first.runtime.races().results();
        QCOMPARE(results.size(), 2U);
        QVERIFY(results[0].player == both.second.wire.player && results[0].rank == 1 &&
                results[0].record);
        QVERIFY(results[1].rank == 2 && results[1].ownBest && !results[1].record);
        // 36 m to the edge of the last point, at 8 m/s.
        QVERIFY(results[0].tenths >= 45 && results[0].tenths <= 50);
        QCOMPARE(flagOf(both.first.runtime, "sprint.record"), results[0].tenths);
        QCOMPARE(flagOf(both.first.runtime, "sprint.best"), results[1].tenths);
        QCOMPARE(flagOf(both.first.runtime, "gold.owned"), 1);
        QCOMPARE(both.first.runtime.journal().entries()[1].best,
                 Course::kTimeUnit * results[1].tenths);
    }

    void aSwimmerStartsFromRestAndMayWadeOnTheWay()
    {
        const WorldPtr world = worldWith(
            "[[lake]]\nname = 'a'\npoints = [[-30, -20], [30, -20], [30, 20], [-30, 20]]\n"
            "[[goal]]\nname = 'swim'\ntitle = 'Swim'\npoints = [[0, 0], [10, 0]]\nwhile = "
            "'swimming'\nrace = true\nseconds = 99");
        Solo game(world);
        Actor player(game.commands, [&] { game.frame(); });
        player.wait(1);
        QCOMPARE(player.use(), "Swim");
        QVERIFY(game.runtime.races().countingDown());
        QVERIFY(player.walkTo({0, 40}, 40));
        QCOMPARE(game.runtime.player().activity(), Activity::Walking);
        QVERIFY(player.walkTo({10, 0}, 40));
        QCOMPARE(game.runtime.races().results().newest().rank, 1);
    }

    void theCountdownTakesNothingFromARacesLimit()
    {
        Solo game(worldWith("[[goal]]\nname = 'dash'\ntitle = 'Dash'\npoints = [[0, 0], [50, "
                            "0]]\nrace = true\nseconds = 10"));
        Actor player(game.commands, [&] { game.frame(); });
        QCOMPARE(player.use(), "Dash");
        QVERIFY(player.until([&] { return !game.runtime.races().countingDown(); }));
        player.wait(9);
        QVERIFY(game.runtime.journal().entries()[0].racing);
        player.wait(2);
        QVERIFY(!game.runtime.journal().entries()[0].racing);
    }

    void aRaceIsLostByTravelAFalseStartOrDawdling()
    {
        for (const int fault : {0, 1, 2}) {
            Gathering gathering(worldWith(kFairground));
            Guest& guest = gathering.add({20, 0});
            gathering.play(0.5);
            guest.client.request(message::StartRace{1});
            gathering.play(fault == 1 ? 0 : 3.5);
            if (fault == 0)
                guest.client.travel({.at = {20, -20}});
            guest.velocity = {0, 0, fault == 2 ? -1 : -8};
            gathering.play(45);
            const auto results = guest.wire.all<message::RaceResult>();
            QCOMPARE(results.size(), 1U);
            QCOMPARE(results[0].rank, 0);
            QVERIFY(!gathering.accounts.flags[1].contains("sprint.best"));
        }
    }

    void aGoalSendsTheBallHomeAndCountsOnce()
    {
        Solo game(worldWith(kFairground + kFootball));
        Actor player(game.commands, [&] { game.frame(); });
        for (int kick = 1; kick <= 3; ++kick) {
            player.perform(Action::Strike, 4);
            QCOMPARE(player.flag("goals"), kick);
            QCOMPARE_LT(glm::distance(flat(player.bodies()[0].pose.position), Vec2(0, -1)), 0.1F);
        }
    }

    void someoneSitsAcrossTheBoardAndEachMoveCounts()
    {
        std::string table = chessTable();
        table.insert(table.find("above"), "opponent = 'Tom'\nmoved = { add = { moves = 1 } }\n");
        Solo game(worldWith("[flag.moves]\n[prefab.tom]\nperson = {}\n" +
                            piece("tom", {9, 0}, "name = 'Tom'") + table));
        Actor player(game.commands, [&] { game.frame(); });
        player.perform(Action::Use, 2);
        QVERIFY(game.runtime.chess().mayMove());
        const auto sideOfTom = [&] {
            return Chessboard{*game.runtime.world().chess}.sideAt(
                player.entityOf("Tom").transform.position);
        };
        QCOMPARE(sideOfTom(), chess::Side::Black);
        for (const Action key : {Action::Forward, Action::Jump, Action::Forward, Action::Jump})
            player.perform(key, 0.2);
        QCOMPARE(player.flag("moves"), 1);
        player.perform(Action::Use, 1);
        game.commands.turnCamera(-kPi / 2, 0);
        game.commands.setPilot(nullptr);
        game.play(1);
        QCOMPARE(sideOfTom(), std::nullopt);
    }

    void aPlaceIsFoundByGoingThereAndAnOldSaveKnowsAll()
    {
        Solo game(worldWith(kFairground));
        Actor player(game.commands, [&] { game.frame(); });
        const SavedGame fresh = SavedGame::of(game.runtime);
        QVERIFY(game.runtime.journal().knows(0) && !game.runtime.journal().knows(1));
        player.walkTo({0, -32});
        const SavedGame later = SavedGame::of(game.runtime);
        for (const auto& [saved, knows] : {std::pair(fresh, false),
                                           {later, true},
                                           {SavedGame(), false},
                                           {SavedGame{.feet = Vec3()}, true},
                                           {fresh.mergedWith(later, fresh), true}}) {
            game.commands.restore(saved);
            QCOMPARE(game.runtime.journal().knows(1), knows);
        }
    }

    void mistakesAreNamed_data()
    {
        QTest::addColumn<QString>("body");
        QTest::addColumn<QString>("cause");
        const QString goal = "[[goal]]\nname = 'g'\ntitle = 'G'\npoints = [[0, 0], [9, 9]]\n";
        const QString shop = "[flag.a]\n[[shop]]\nname = 's'\ncurrency = 'a'\n";
        QTest::newRow("race") << goal + "race = true" << "'seconds'";
        QTest::newRow("reward") << goal + "reward = { expereince = 1 }" << "expereince";
        QTest::newRow("wares") << shop << "needs 'wares'";
        QTest::newRow("free") << shop + "wares = [{ wear = 'cap', price = 1 }]" << "is free";
        QTest::newRow("unknown") << shop + "wares = [{ wear = 'tiara', price = 1 }]" << "tiara";
        QTest::newRow("slot") << "[wear.cap]\nslot = 'hair'" << "another slot";
        QTest::newRow("clothes") << "[wear.rag]\nslot = 'clothes'" << "whole trunk";
        QTest::newRow("look") << "[prefab.p]\nperson = { look = { headwear = 'bun' } }"
                              << "\"bun\"";
        QTest::newRow("icon") << "[flag.a]\nicon = 'nothing'" << "no prefab";
        QTest::newRow("weather") << "[weather]\nrain = 0.7\nmist = 0.7" << "at most 1";
        QTest::newRow("opponent") << "[[chess]]\nat = [0, 0]\nopponent = 'Tom'"
                                  << "\"Tom\" is none";
    }

    void mistakesAreNamed()
    {
        QFETCH(QString, body);
        QFETCH(QString, cause);
        const std::string problem = problemWith(body.toStdString());
        QVERIFY2(problem.contains(cause.toStdString()), problem.c_str());
    }
};

const Suite kRewardsSuite = Suite::of<RewardsTest>();

} // namespace sf::test

#include "tst_Rewards.moc"
