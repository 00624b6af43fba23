#include "base/Text.h"
#include "core/Gathering.h"
#include "core/Playing.h"
#include "core/Solo.h"
#include "pilots/CombatPilot.h"
#include "support/Standard.h"
#include "support/Suite.h"
#include "support/Worlds.h"

namespace sf::test {
namespace {

constexpr Item kTrident{9};
constexpr Breed kCrab{7};
constexpr Breed kKingCrab{8};
constexpr VehicleKind kBuggy{2};

WorldPtr marsh()
{
    static const WorldPtr world = worldAt(SOURCE_FOLDER "/tests/formats/2/content.toml");
    return world;
}

/// How many copies of a mesh the colour pass draws.
int copiesOf(const Mesh& mesh, const Runtime& runtime)
{
    int copies = 0;
    for (const Draw& draw : runtime.lists()[Pass::Main]) {
        const Box& bounds = runtime.meshes()[draw.mesh].bounds;
        if (bounds.min == mesh.bounds.min && bounds.max == mesh.bounds.max)
            copies += draw.copies();
    }
    return copies;
}

} // namespace

class ContentTest : public QObject {
    Q_OBJECT

private slots:
    void aWorldThatSetsNoneHasTheStandardContentWithItsNumbers()
    {
        QCOMPARE(worldWith("")->content, Content::standard());
        QCOMPARE(listed(standard().breeds, &BreedRules::name),
                 "mosslump, capling, tuskling, frostmuzzle, cragling, thornback, cairn_king");
        QCOMPARE(listed(standard().items | std::views::take(8), &ItemRules::name),
                 "staff, hatchet, sabre, spear, maul, sunblade, potion, essence");
        QCOMPARE(listed(standard().vehicles, &VehicleRules::name), "car, plane");
    }

    void aTableChangesOnlyTheKeysThatItHas()
    {
        const Content& content = *marsh()->content;
        QCOMPARE(content[Attack::Thrust].range, 3.5F);
        QCOMPARE(content[Attack::Thrust].power, standard()[Attack::Thrust].power);
        QCOMPARE(content.sea.deep, rgb(0x204030));
        QCOMPARE(content.sea.shallow, standard().sea.shallow);
        QCOMPARE(content[kTrident].slot, standard()[kSpear].slot);
        QCOMPARE(content[kKingCrab].title, "king_crab");
        QCOMPARE(content[kKingCrab].radius, 3 * content[kCrab].radius);
        QCOMPARE(content[kKingCrab].body.bounds.max.x, 3 * content[kCrab].body.bounds.max.x);
    }

    void aNewMonsterTakesItsBandAndDemotesNoBoss()
    {
        const std::vector<Den>& dens = marsh()->wilds.front().dens;
        QVERIFY(dens[0].breed == kKingCrab && dens[1].breed == kCairnKing);
        QCOMPARE(std::ranges::count(dens, kCrab, &Den::breed), 2);
        QCOMPARE(std::ranges::count(dens, Breed{0}, &Den::breed), 0);
        QVERIFY((*marsh()->content)[kThornback].boss);
    }

    void aLoftFacesOutWhicheverEndComesFirst()
    {
        const auto digestWith = [](const std::string& rings) {
            return worldWith("[monster.a]\nparts = [{ shape = 'loft', rings = [" + rings + "] }]")
                ->content->breeds.back()
                .body.digest();
        };
        QCOMPARE(digestWith("{ y = 2, radius = 0 }, { y = 0, radius = 1 }"),
                 digestWith("{ y = 0, radius = 1 }, { y = 2, radius = 0 }"));
    }

    void weightsShareOutABand()
    {
        const WorldPtr world =
            worldWith("[monster.a]\nweight = 3\n[[wilds]]\npoints = [[0, 0], [400, 0], [400, 400], "
                      "[0, 400]]\ngate = [-9, 0]\nmonsters = 250");
        const auto count = [&](Breed breed) {
            return std::ranges::count(world->wilds.front().dens, breed, &Den::breed);
        };
        QCOMPARE(count(Breed{0}) + count(Breed{7}), 50);
        QCOMPARE_NEAR(count(Breed{7}), 38, 7);
    }

    void aNewMonsterIsDrawnFoughtAndDropsANewWeapon()
    {
        const Content& content = *marsh()->content;
        const Den& den = *std::ranges::find(marsh()->wilds.front().dens, kCrab, &Den::breed);
        Solo solo(marsh(), {.startAt = Place{.at = flat(den.home) + Vec2(0, 8)}});
        solo.settle();
        solo.commands.restoreHero(
            {Hero::experienceFor(20), 1U << std::to_underlying(kSpear), kSpear});
        solo.play(1);
        QCOMPARE_GE(copiesOf(content[kCrab].body, solo.runtime), 1);

        CombatPilot pilot(solo.runtime, kCrab);
        solo.commands.setPilot(&pilot);
        const Hero& hero = solo.runtime.combat().hero();
        for (int seconds = 0; seconds < 30 && !hero.owns(kTrident); ++seconds)
            solo.play(1);
        solo.commands.setPilot(nullptr);
        QCOMPARE(hero.wielded, kTrident);
        QCOMPARE(hero.attack(content), 4 + 2 * hero.level() + 90);
        QCOMPARE(copiesOf(content[kTrident].mesh, solo.runtime), 1);

        // It shares the spear's key.
        for (const Item next : {kSpear, kTrident}) {
            solo.commands.perform(static_cast<Action>(std::to_underlying(Action::FirstWeapon) + 3));
            solo.play(0.3);
            QCOMPARE(hero.wielded, next);
        }
    }

    void aNewCarIsBoardedDrivenAndSummoned()
    {
        Playing game(marsh());
        game.player.use();
        QCOMPARE(game.player.pose().aboard, kBuggy);
        game.hold(VehicleInput{.throttle = 1}, 5);
        QCOMPARE_NEAR(game.speed(), 30, 0.1F);

        game.goTo({.at = {100, 100}});
        game.player.summon();
        QCOMPARE_LT(glm::distance(game.player.vehicle(kBuggy).pose().position, game.feet()), 5);
    }

    void othersSeeANewCarAndItsSpeedPasses()
    {
        Gathering gathering(marsh());
        Guest& driver = gathering.add({0, 400});
        const Guest& watcher = gathering.add({0, 300});
        gathering.play(1);
        driver.posture = Posture::at(*marsh()->content, driver.posture.feet, 0, kBuggy);
        driver.velocity = {0, 0, -90};
        gathering.play(2);
        QCOMPARE(watcher.sees(driver)->aboard, kBuggy);
        driver.velocity = {90, 0, 0};
        gathering.play(2);
        QCOMPARE(gathering.room.player(*driver.wire.player).refusedMoves, 0);

        driver.velocity = {};
        driver.posture.ownKind.reset();
        gathering.play(2);
        QCOMPARE(watcher.sees(driver)->aboard, VehicleKind::Car);
    }

    void anEditAppliesToTheCarBeingDrivenAndMayTakeItAway()
    {
        const auto withBuggy = [](int speed) {
            return worldWith(formatted("[vehicle_kind.buggy]\ntop_speed = {}", speed));
        };
        Solo solo(withBuggy(10), {.startAt = Place{.by = kBuggy}});
        solo.settle();

        const auto replace = [&](const WorldPtr& world) {
            solo.replace(world);
            solo.play(4);
        };
        solo.commands.setControls({.forward = 1});
        replace(withBuggy(15));
        QCOMPARE_NEAR(glm::length(solo.runtime.player().pose().avatar.velocity), 15, 0.1F);
        replace(worldWith(""));
        QVERIFY(!solo.runtime.player().pose().aboard);
    }

    void aWeaponThatTheWorldNoLongerHasIsKeptButNotHeld()
    {
        Solo solo(worldWith(
            "[[wilds]]\npoints = [[0, 9], [9, 9], [0, 19]]\ngate = [0, 0]\nmonsters = 0"));
        solo.settle();
        solo.commands.restoreHero({.weapons = 1U << 9, .wielded = kTrident});
        solo.play(0.5);
        QVERIFY(solo.runtime.combat().hero().owns(kTrident));
        QVERIFY(!solo.runtime.combat().hero().wielded);
    }

    void namesTheLineAndCause_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<int>("line");
        QTest::addColumn<QString>("cause");
        const auto row = [](const QString& text, int line, const char* cause) {
            QTest::newRow(cause) << text << line << cause;
        };
        const QString wilds =
            "[[wilds]]\npoints = [[0, 0], [90, 0], [0, 90]]\ngate = [-9, 0]\nmonsters = 1\n";
        row("[monster.a]\nhelth = 3", 2, "did you mean 'health'");
        row("[monster.a]\nhealth = 40001", 2, "from 1 to 40000");
        row("[monster.a]\nlike = 'dragon'", 2, "must be one of mosslump");
        row("[monster.capling]\nlike = 'tuskling'", 2, "only a new entry");
        row("[monster.a]\n[monster.A]", 2, "also described at world.toml");
        row("[monster.a]\nassaults = []", 2, "must list 1 to 8");
        row("[monster.a]\ndrops = [{ item = 'gold' }]", 2, "must be one of staff");
        row("[monster.a]\nparts = [{ shape = 'rod', to = [0, 0, 0], radius = 1 }]", 2,
            "must differ");
        row("[monster.a]\nparts = [{ shape = 'loft' }]", 2, "needs 'rings'");
        row("[monster.a]\nparts = [{ shape = 'lump', radius = 1, finish = 'paint' }]", 2,
            "only the 'parts' of a vehicle");
        row("[monster.a]\nparts = [{ shape = 'box', size = [1, 1, 1], axis = [0, 0, 0] }]", 2,
            "must point somewhere");
        row("[monster.a]\nparts = [" +
                QString("{ shape = 'stone', radius = 1, sides = 32 },").repeated(40) + "]",
            2, "20000 triangles");
        row("[weapon.a]", 1, "needs 'number'");
        row("[weapon.a]\nnumber = 6", 2, "take 8 to 31");
        row("[weapon.staff]\nnumber = 9", 2, "by which saves know it");
        row("[weapon.potion]", 1, "is a pickup");
        row("[pickup.staff]", 1, "potion and essence");
        row("[attack.kick]", 1, "they are thrust");
        row("[attack.thrust]\ncloses = 2", 2, "must lie within 'seconds'");
        row("[attack.thrust]\nposes = [{ share = 0, wrist = [0, 0, 0] }, { share = 0, wrist = [0, "
            "0, 0] }]",
            2, "rise from 0 to 1");
        row("[vehicle_kind.a]\ntop_speed = 40", 2, "is 120 m/s");
        row("[vehicle_kind.a]\nlike = 'plane'\ngrip = 2", 3, "has no key 'grip'");
        row("[vehicle_kind.plane]\ntop_speed = 30", 2, "'top_speed' (30) must rise");
        row("[vehicle_kind.car]\nhull = { radius = 2 }", 2, "in the ground");
        row("[monster.a]\nparts = []", 2, "something to draw");
        row(wilds + "lairs = [[9, 9]]\nbosses = ['capling']", 6, "is no boss");
        row(wilds + "caches = [{ weapon = 'potion', at = [0, 0] }]", 5, "holds a weapon");
        row("[sea]\ndeep = 'blue'", 2, "the palette has no");
    }

    void namesTheLineAndCause()
    {
        QFETCH(QString, text);
        QFETCH(int, line);
        QFETCH(QString, cause);
        const std::string head = textWith("");
        const auto world = readFiles({{"world.toml", head + text.toStdString()}});
        QVERIFY(!world);
        QVERIFY2(world.error().message.contains(cause.toStdString()),
                 world.error().message.c_str());
        QCOMPARE(world.error().source.line, std::ranges::count(head, '\n') + line);
    }
};

const Suite kContentSuite = Suite::of<ContentTest>();

} // namespace sf::test

#include "tst_Content.moc"
