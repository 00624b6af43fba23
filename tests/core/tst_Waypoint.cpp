#include "core/Actor.h"
#include "core/Solo.h"
#include "support/Suite.h"
#include "support/Worlds.h"

namespace sf::test {
namespace {

std::string questWith(const std::string& step)
{
    return "[flag.never]\n[[quest]]\nname = 'errand'\ntitle = 'Errand'\n"
           "steps = [{ text = 'Go', until = 'never', " +
           step + " }]\n";
}

Vec2 markOf(const Solo& solo)
{
    return flat(solo.runtime.waypoint().point.value());
}

} // namespace

class WaypointTest : public QObject {
    Q_OBJECT

private slots:
    void itFollowsAPersonOnTheirRound()
    {
        Solo solo(worldWith(
            questWith("follow = 'baker'") + "[prefab.baker]\nperson = {}\n" +
            piece(
                "baker", {9, -9},
                "round = [{ from = '06:00', at = [9, -9] }, { from = '18:00', at = [-9, -19] }]")));
        Actor player(solo.commands, [&] { solo.frame(); });
        QCOMPARE_LT(glm::distance(markOf(solo), Vec2(9, -9)), 0.1F);
        solo.commands.setClock({20});
        QVERIFY(player.until([&] { return glm::distance(markOf(solo), Vec2(-9, -19)) < 0.1F; }, 2));
    }

    void itMarksABodyUntilThePlayerHasItAndThenWhereItGoes()
    {
        Solo solo(
            worldWith(questWith("follow = 'parcel', at = [20, 0]") +
                      "[prefab.parcel]\nbody = { mass = 5 }\n"
                      "parts = [{ shape = 'box', size = [0.5, 0.5, 0.5], colour = '#ffffff' }]" +
                      piece("parcel", {0, -6})));
        Actor player(solo.commands, [&] { solo.frame(); });
        QCOMPARE_LT(glm::distance(markOf(solo), Vec2(0, -6)), 0.1F);
        QVERIFY(player.walkTo({0, -5}));
        player.use();
        QVERIFY(player.walkTo({10, -5}));
        QCOMPARE(markOf(solo), Vec2(20, 0));
        player.use();
        QVERIFY(player.walkTo({0, -5}));
        QCOMPARE_LT(glm::distance(markOf(solo), Vec2(11, -5)), 1);
    }

    void aStepCannotFollowWhatIsNotThere()
    {
        const auto world = readFiles({{"world.toml", textWith(questWith("follow = 'hut'"))}});
        QVERIFY(!world && world.error().text().contains("no piece is a"));
    }

    void aCourseTakesTheCompassAtItsSecondRingAndAChosenQuestTakesItBack()
    {
        const std::string course = "[[goal]]\nname = 'dash'\ntitle = 'Dash'\nradius = 1\n"
                                   "points = [[0, -4], [0, -9], [0, -30]]\n";
        Solo solo(worldWith(questWith("at = [20, 0]") + course));
        Actor player(solo.commands, [&] { solo.frame(); });
        QVERIFY(player.walkTo({0, -4}));
        QCOMPARE(markOf(solo), Vec2(20, 0));
        QVERIFY(player.walkTo({0, -9}));
        QCOMPARE(markOf(solo), Vec2(0, -30));
        solo.commands.trackQuest(0);
        QCOMPARE(markOf(solo), Vec2(20, 0));
    }

    void whatThePlayerFacesIsOfferedBeforeSomeoneAtTheirSide()
    {
        Solo solo(worldWith("[prefab.baker]\nperson = {}\n[[dialogue]]\nname = 'hello'\nlines = [{ "
                            "text = 'Hello' }]\n" +
                            piece("baker", {0, -2}, "dialogue = 'hello'")));
        Actor player(solo.commands, [&] { solo.frame(); });
        QVERIFY(solo.runtime.offer().kind == Interaction::Use);
        player.perform(Action::Summon);
        player.approach([&] { return flat(solo.runtime.player().car().pose().position); }, 0, 0.5);
        QCOMPARE_LT(glm::distance(flat(player.feet()), Vec2(0, -2)), 2.8F);
        QVERIFY(solo.runtime.offer().kind == Interaction::Drive);
    }
};

const Suite kWaypointSuite = Suite::of<WaypointTest>();

} // namespace sf::test

#include "tst_Waypoint.moc"
