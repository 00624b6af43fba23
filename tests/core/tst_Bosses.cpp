#include "core/Hunting.h"
#include "support/Suite.h"

namespace sf::test {

class BossesTest : public QObject {
    Q_OBJECT

private slots:
    void noBossIsBeatenByStandingAndPressingOneKey_data()
    {
        QTest::addColumn<QString>("boss");
        QTest::addColumn<Attack>("key");
        for (const char* boss : {"thornback", "cairn_king"}) {
            for (const Attack key :
                 {Attack::Thrust, Attack::Heavy, Attack::Whirl, Attack::Ultimate})
                QTest::newRow(
                    formatted("{}, {}", boss, kAttackNames[std::to_underlying(key)]).c_str())
                    << boss << key;
        }
    }

    void noBossIsBeatenByStandingAndPressingOneKey()
    {
        QFETCH(QString, boss);
        QFETCH(Attack, key);
        Hunting hunt(worldWith("[[wilds]]\npoints = [[-50, -50], [50, -50], [50, 50], [-50, "
                               "50]]\ngate = [0, 60]\nmonsters = 0\nlairs = [[0, 0]]\nbosses = ['" +
                               boss.toStdString() + "']"),
                     southBy(1));
        hunt.hero.gainExperience(Hero::experienceFor(Hero::kHighestLevel));
        hunt.hero.gain(standard(), kSunblade);
        hunt.combatant.restore();
        for (int hit = 0;
             !hunt.combatant.fallen && hunt.boss().health > 0 && hunt.now < Seconds(300);
             hunt.play(0.05)) {
            const Attack attack = key == Attack::Thrust ? static_cast<Attack>(hit % 4) : key;
            const float heading = headingOf(flat(hunt.boss().feet - hunt.posture.feet));
            hit += hunt.combatant.begin({attack, heading}, hunt.now);
            hunt.outbox.clear();
        }
        QVERIFY(hunt.combatant.fallen);
        QCOMPARE_GT(hunt.boss().health, 0);
    }

    void aDodgeSparesThePlayerAndDropsTheBossesGuard()
    {
        std::array<int, 2> dealt{};
        for (const bool dodges : {false, true}) {
            Hunting hunt(arena(), southBy(1));
            hunt.hero.gain(standard(), kSunblade);
            hunt.hero.gainExperience(Hero::experienceFor(30));
            hunt.combatant.restore();
            while (hunt.boss().mood != Mood::WindingUp)
                hunt.play(0.01);
            hunt.play(standard()[kThornback].assaults[0].windUp - 0.2);
            if (dodges)
                QVERIFY(hunt.combatant.dodge(hunt.now) && !hunt.combatant.dodge(hunt.now));
            hunt.play(0.4);
            QCOMPARE(hunt.blows(true).empty(), dodges);
            QCOMPARE(hunt.boss().offBalance, dodges);
            hunt.posture.feet = hunt.boss().feet + southBy(1);
            QVERIFY(hunt.combatant.begin({Attack::Thrust, 0}, hunt.now));
            hunt.play(0.4);
            dealt[dodges] = hunt.blows().at(0).amount;
        }
        QCOMPARE_GT(dealt[true], 5 * dealt[false]);
    }

    void aBossCanBeReadAndDodged()
    {
        for (const bool dodges : {false, true}) {
            Hunting game(arena(), {0, 0, 9});
            game.hero.gain(standard(), kStaff);
            game.play(0.5);
            QCOMPARE(game.boss().mood, Mood::WindingUp);
            QVERIFY(game.boss().telegraph(standard())->covers({0, 9}));
            game.posture.feet.x += dodges ? 2.5F : 0;
            game.play(1.5);
            QCOMPARE(game.blows(true).empty(), dodges);
        }
    }

    void theOthersKeepOutOfABossFight()
    {
        const WorldPtr world =
            worldWith("[[wilds]]\npoints = [[-30, -30], [30, -30], [30, 30], [-30, 30]]\n"
                      "gate = [0, 60]\nmonsters = 40\nlairs = [[0, 0]]");
        Hunting hunt(world, southBy(1));
        hunt.hero.gain(standard(), kSunblade);
        hunt.hero.gainExperience(Hero::experienceFor(Hero::kHighestLevel));
        hunt.play(1);
        // It draws the boss to the nearest den.
        const auto others = world->wilds[0].dens | std::views::drop(1);
        hunt.posture.feet =
            std::ranges::min(others, {}, [](const Den& den) { return glm::length(den.home); }).home;
        for (int second = 0; second < 15; ++second) {
            hunt.combatant.restore();
            hunt.play(1);
        }
        QVERIFY(!hunt.blows(true).empty());
        for (const message::Blow& blow : hunt.blows(true))
            QCOMPARE(blow.monster, 0);
    }
};

const Suite kBossesSuite = Suite::of<BossesTest>();

} // namespace sf::test

#include "tst_Bosses.moc"
