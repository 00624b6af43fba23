#include "base/Text.h"
#include "core/Allocations.h"
#include "core/Solo.h"
#include "core/Together.h"
#include "pilots/CombatPilot.h"
#include "support/Standard.h"
#include "support/Suite.h"
#include "support/Worlds.h"

namespace sf::test {
namespace {

const Hero kVeteran{.experience = Hero::experienceFor(30), .weapons = 0b101, .wielded = kSabre};

Place besideLair(std::size_t lair, Vec2 offset)
{
    return {.at = flat(island()->wilds.front().dens[lair].home) + offset};
}

bool hasReached(const Runtime& runtime, std::string_view goal)
{
    return runtime.journal()
        .entries()[findNamed(island()->goals, goal) - island()->goals.data()]
        .best.has_value();
}

const MonsterView& foeIn(const Runtime& runtime, MonsterId id)
{
    return *std::ranges::find(runtime.combat().combatView().monsters, id, &MonsterView::id);
}

} // namespace

class CombatClientTest : public QObject {
    Q_OBJECT

private slots:
    void pressesQueueTheComboAndInTheAirADive()
    {
        using enum Attack;
        AttackController attacks;
        const auto played = [&](int presses, bool airborne) {
            std::vector<Attack> begun;
            for (int step = 0; step < 200; ++step) {
                if (step < presses)
                    attacks.press(Thrust);
                if (const std::optional<Attack> attack =
                        attacks.step(standard(), 1.0F / 60, airborne))
                    begun.push_back(*attack);
            }
            return begun;
        };
        QCOMPARE(played(2, false), (std::vector{Thrust, Slash}));
        QCOMPARE(played(9, false), (std::vector{Thrust, Slash, Chop, Spin}));
        QCOMPARE(played(1, true), std::vector{Dive});
    }

    void theHitPauseHoldsThePictureAndNotTheRules()
    {
        AttackController attacks;
        attacks.press(Attack::Heavy);
        for (int step = 0; step < 10; ++step)
            attacks.step(standard(), 0.01F, false);
        const float held = attacks.drawnTime();
        attacks.pause(0.07F);
        for (int step = 0; step < 5; ++step)
            attacks.step(standard(), 0.01F, false);
        QCOMPARE_NEAR(attacks.drawnTime(), held, 1e-4F);
        QCOMPARE_NEAR(attacks.time(), held + 0.05F, 1e-4F);
    }

    void theWholeComboLandsAtAnyFrameRate()
    {
        for (const double hertz : {5, 30, 144}) {
            Solo solo(island(), {.startAt = besideLair(1, {0, 3})});
            solo.commands.restoreHero(kVeteran);
            solo.play(0.4, hertz);
            for (int press = 0; press < 4; ++press)
                solo.commands.attack(Attack::Thrust);
            std::set<Seed> blows;
            for (int frame = 0; frame < 3 * hertz; ++frame) {
                solo.frame(hertz);
                for (const CombatEffect& flash : solo.runtime.combat().combatView().effects) {
                    if (flash.kind == CombatEffect::Kind::Dealt)
                        blows.insert(flash.seed);
                }
            }
            QCOMPARE(blows.size(), 4U);
        }
    }

    void pickingIsARayAgainstACapsule()
    {
        const MonsterState cragling{.breed = kCragling, .feet = {0, 0, -10}};
        const auto meets = [&](float x, float y) {
            return cragling.metBy(standard(), kUp * 5.0F, glm::normalize(Vec3(x, y - 5, -10)))
                .has_value();
        };
        QVERIFY(meets(0, 0.1F) && meets(0.8F, 1) && meets(0, 2));
        QVERIFY(!meets(0.95F, 1) && !meets(0.8F, 2.1F) && !meets(0, 2.4F));
        QVERIFY(!cragling.metBy(standard(), kUp, {0, 0, 1}));
    }

    void theFallenWakeAtTheGateWithAllTheyHad()
    {
        Solo solo(island(), {.startAt = besideLair(1, {0, 6})});
        const Hero novice{.experience = 30, .weapons = 1, .wielded = kStaff};
        solo.commands.restoreHero(novice);
        solo.play(6, 20);
        QCOMPARE_LT(glm::distance(flat(solo.feet()), island()->wilds.front().gate.at), 1);
        QVERIFY(solo.runtime.combat().hero() == novice);
        QCOMPARE(solo.runtime.combat().vitals().health, novice.mostHealth());
    }

    void aScriptedPlayerLevelsUpFromNothingAndBeatsABoss()
    {
        Solo solo(island(), {.startAt = *findNamed(island()->places, "valley")});
        CombatPilot pilot(solo.runtime);
        solo.commands.setPilot(&pilot);
        const Hero& hero = solo.runtime.combat().hero();
        while (hero.bosses == 0 && solo.now < std::chrono::hours(1))
            solo.runtime.simulate(solo.now += Seconds(0.05));
        qInfo("level %d after %.0f minutes, with the %s", hero.level(), solo.now.count() / 60,
              std::string(standard()[hero.wielded.value()].name).c_str());
        QVERIFY(hasReached(solo.runtime, "weapon") && hasReached(solo.runtime, "boss"));
        QCOMPARE_GE(hero.level(), 20);
        QCOMPARE(solo.link.player().refusedMoves, 0);
    }

    void twoClientsAgreeOnASharedFight()
    {
        Together both(island(), besideLair(0, {4, 6}), besideLair(0, {8, 0}));
        both.second.wire.delay = [] { return Seconds(0.12); };
        std::deque<CombatPilot> pilots;
        for (Together::Client* client : {&both.first, &both.second}) {
            both.gathering.room.setHero(*client->wire.player, kVeteran);
            client->commands.setPilot(&pilots.emplace_back(client->runtime, kThornback));
        }
        const auto dead = [](const Together::Client& client) {
            return foeIn(client.runtime, 0).state.health == 0;
        };
        while (!(dead(both.first) && dead(both.second)) && both.gathering.now < Seconds(120))
            both.play(0.1);
        both.play(0.4);
        const auto onBoss = [](const Together::Client& client) {
            std::vector<message::Blow> blows = client.wire.all<message::Blow>();
            std::erase_if(blows, [](const message::Blow& blow) { return blow.monster != 0; });
            return blows;
        };
        QVERIFY(onBoss(both.first) == onBoss(both.second));
        for (const Together::Client* client : {&both.first, &both.second}) {
            QVERIFY(std::ranges::contains(onBoss(*client), *client->wire.player,
                                          &message::Blow::player));
            QCOMPARE(client->runtime.combat().hero().bosses, 1);
            QVERIFY(foeIn(client->runtime, 0).state.feet ==
                    both.gathering.room.combat().monster(0).state().feet);
            QVERIFY(client->runtime.remotePlayers().inSight().front().arms.weapon.has_value());
        }
    }

    void noAttackKillOrDropAllocatesOrGoesOverBudget()
    {
        Solo solo(island(), {.startAt = Place{.at = {40, -436}},
                             .clock = message::Clock{18.5F, false},
                             .preset = Preset::High});
        solo.settle();
        solo.play(0.5);
        int drawCalls = 0;
        std::ptrdiff_t lent = 0;
        std::size_t drops = 0;
        const std::size_t before = allocationsSoFar();
        for (const Attack attack :
             {Attack::Thrust, Attack::Ultimate, Attack::Heavy, Attack::Whirl}) {
            solo.commands.restoreHero(kVeteran);
            solo.commands.attack(attack);
            for (int frame = 0; frame < 160; ++frame) {
                solo.commands.turnCamera(0.1F, 0);
                solo.frameWithoutBuilds(attack == Attack::Ultimate ? 20 : 50);
                drawCalls = std::max(drawCalls, solo.runtime.lists().budgeted().drawCalls);
                lent = std::max(lent, std::ranges::count(solo.runtime.lights().lightSlots(), true,
                                                         &LightPool::Slot::borrowed));
                drops = std::max(drops, solo.runtime.combat().combatView().drops.size());
            }
        }
        QCOMPARE(allocationsSoFar(), before);
        QVERIFY(std::ranges::any_of(solo.runtime.combat().combatView().monsters,
                                    [](const MonsterView& foe) { return foe.state.health == 0; }));
        QCOMPARE_GT(drops, 1U);
        qInfo("%d draw calls, %td slots lent, %zu drops", drawCalls, lent, drops);
        QCOMPARE_LE(drawCalls, 130);
        QVERIFY(lent >= 2 && lent <= 3);
    }
};

const Suite kFightSuite = Suite::of<CombatClientTest>();

} // namespace sf::test

#include "tst_CombatClient.moc"
