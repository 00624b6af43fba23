#include "core/Gathering.h"
#include "core/Playing.h"
#include "support/Standard.h"
#include "support/Suite.h"
#include "support/Worlds.h"

#include <QFile>

namespace sf::test {
namespace {

using namespace message;

/// Runs east and west, `z` south of the origin. With no height, there is none.
std::string wallAt(float z, float height)
{
    if (height == 0)
        return {};
    return formatted("\n[prefab.wall]\nparts = [{{ shape = 'box', size = [200, {}, 0.1], "
                     "colour = '#888888' }}]",
                     height) +
           piece("wall", {0, z});
}

std::string wildsWith(const std::string& more)
{
    return "[[wilds]]\npoints = [[-50, -50], [50, -50], [50, 50], [-50, 50]]\n"
           "gate = [0, 60]\nmonsters = 0\n" +
           more + "\n";
}

} // namespace

/// Nothing is used or struck through a wall.
class WallsTest : public QObject {
    Q_OBJECT

private slots:
    void aVehicleOrASeatIsNotOfferedThroughOne()
    {
        const std::map<Interaction, std::string> things{
            {Interaction::Drive, "[[vehicle]]\nkind = 'car'\nat = [0, -2.3]\nturn = 90\n"},
            {Interaction::Fly, "[[vehicle]]\nkind = 'plane'\nat = [0, -2.3]\nturn = 90\n"},
            {Interaction::Sit,
             "[prefab.stool]\nseats = [{ at = [0, 0.5, 0] }]\nparts = [{ shape = 'box', "
             "size = [0.4, 0.5, 0.4], colour = '#888888' }]" +
                 piece("stool", {0, -1.3F})}};
        for (const auto& [use, thing] : things) {
            for (const float height : {0.0F, 3.0F}) {
                Playing game(worldWith(thing + wallAt(-0.8F, height)));
                game.hold(MoveInput(), 0.2F);
                QCOMPARE(game.player.offer(), height == 0 ? use : Interaction::Nothing);
            }
        }
    }

    void thePlayerStaysInAClosedRoom()
    {
        QFile file(SOURCE_FOLDER "/../shared/data/cases/worlds/closed-room.toml");
        if (!file.open(QIODevice::ReadOnly))
            QSKIP("../shared/data is absent");
        Playing game(readFiles({{"world.toml", file.readAll().toStdString()}}).value());
        for (const Vec2 direction : {Vec2(), Vec2(1, 0), Vec2(-1, 0), Vec2(0, 1)}) {
            game.hold(MoveInput{.direction = direction}, 1);
            game.player.use();
            game.player.summon();
            QCOMPARE(game.player.activity(), Activity::Walking);
            QCOMPARE_LT(glm::length(game.feet()), 0.9F);
        }
    }

    void aPlayersBlowPassesOnlyOverALowOne()
    {
        for (const Attack attack : {Attack::Heavy, Attack::Whirl, Attack::Ultimate}) {
            for (const float height : {0.0F, 1.0F, 3.0F}) {
                Gathering gathering(worldWith(wildsWith("lairs = [[0, 0]]") + wallAt(3, height)));
                Gathering::Wire& wire = gathering.trusting().addBare({.at = Travel{{0, 4}, 0, 0}});
                wire.send(messageOf(Strike{attack}));
                gathering.play(8);
                QCOMPARE(std::ranges::contains(wire.all<Blow>(), false, &Blow::onPlayer),
                         height < 3);
            }
        }
    }

    void noChargeSweepOrStoneOfAMonstersPasses()
    {
        for (const char* lairs : {"lairs = [[0, 0]]", "lairs = [[45, -45], [0, 0]]"}) {
            for (const float height : {0.0F, 3.0F}) {
                Gathering gathering(worldWith(wildsWith(lairs) + wallAt(3, height)));
                Gathering::Wire& wire = gathering.trusting().addBare({.at = Travel{{0, 4}, 0, 0}});
                gathering.room.setHero(0, {Hero::experienceFor(99), 1, kStaff});
                gathering.play(12);
                QVERIFY(std::ranges::any_of(wire.all<Sighted>(), [&](const Sighted& sighted) {
                    return sighted.state.mood == (height == 0 ? Mood::Recovering : Mood::Chasing);
                }));
                QCOMPARE(std::ranges::contains(wire.all<Blow>(), true, &Blow::onPlayer),
                         height == 0);
            }
        }
    }

    void neitherACacheNorADropIsTakenThroughOne()
    {
        for (const float height : {0.0F, 3.0F}) {
            Gathering gathering(worldWith(wildsWith("caches = [{ weapon = 2, at = [0, -1.5] }]") +
                                          wallAt(-0.8F, height)));
            gathering.accounts.store({.id = 1, .drops = {Drop{Item::Potion, {0, 0, -1.5F}}}});
            gathering.addBare({.token = "1"});
            gathering.play(0.5);
            const Hero& hero = gathering.room.player(0).account.hero;
            QCOMPARE(hero.owns(kHatchet), height == 0);
            QCOMPARE(hero.potions > Hero().potions, height == 0);
        }
    }

    void theRoomGivesNoSideAtAChessboardBehindOne()
    {
        for (const float height : {0.0F, 3.0F}) {
            Gathering gathering(worldWith(chessTable() + wallAt(-0.5F, height)));
            Gathering::Wire& wire = gathering.addBare();
            wire.send(messageOf(TakeSide{chess::Side::White}));
            gathering.play(0.3);
            QCOMPARE(wire.all<Declined>().empty(), height == 0);
        }
    }
};

const Suite kWallsSuite = Suite::of<WallsTest>();

} // namespace sf::test

#include "tst_Walls.moc"
