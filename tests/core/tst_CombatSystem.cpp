#include "core/Gathering.h"
#include "support/Standard.h"
#include "support/Suite.h"
#include "support/Worlds.h"

namespace sf::test {
namespace {

const std::string kUnguarded = "[monster.thornback]\nguard = 0\n";

} // namespace

class CombatSystemTest : public QObject {
    Q_OBJECT

private slots:
    void anArrivalIsLeftAloneUntilItsGraceEndsOrItStrikes()
    {
        for (const bool strikes : {false, true}) {
            Hunting hunt(arena(), southBy(1));
            hunt.hero.gain(standard(), kSunblade);
            hunt.combatant.grace(hunt.now);
            if (strikes)
                hunt.combatant.begin({Attack::Thrust, 0}, hunt.now);
            hunt.play(3.5);
            QCOMPARE(hunt.blows(true).empty(), !strikes);
            hunt.play(3);
            QVERIFY(!hunt.blows(true).empty());
        }
    }

    void theValleyHasItsMonstersToughestAtTheTop()
    {
        const CombatSystem combat(island());
        std::array<int, 7> counts{};
        std::array<float, 7> lowest{};
        lowest.fill(kInfinity);
        for (std::size_t id = 0; id < combat.monsterCount(); ++id) {
            const MonsterState& state = combat.monster(id).state();
            ++counts[std::to_underlying(state.breed)];
            float& y = lowest[std::to_underlying(state.breed)];
            y = std::min(y, state.feet.y);
        }
        QCOMPARE(counts, (std::array{33, 33, 33, 33, 33, 1, 1}));
        QVERIFY(std::ranges::is_sorted(std::span(lowest).first(5)));
        QCOMPARE(combat.monster(0).state().health, 4200);
        QCOMPARE(combat.monster(1).state().health, 4800);
    }

    void inRangeAlwaysHitsHoweverSeldomTheRoomLooks()
    {
        const WorldPtr world = arena();
        for (const Attack attack : {Attack::Thrust, Attack::Dive, Attack::Heavy, Attack::Whirl}) {
            for (const double hertz : {0.3, 2.0, 10.0, 31.0, 1000.0}) {
                Hunting game(world, southBy(standard()[attack].range - 0.02F));
                QVERIFY(game.combatant.begin({attack, 0}, game.now));
                game.play(standard()[attack].closes, hertz);
                // Once struck, the boss moves off in the end.
                QCOMPARE_GE(std::ssize(game.blows()), attack == Attack::Whirl ? 3 : 1);
                QCOMPARE_LE(std::ssize(game.blows()), standard()[attack].pulses);
            }
        }
    }

    void aMissLacksTheWindowTheRangeOrTheCone()
    {
        const auto hits = [](float metres, float heading, double seconds) {
            Hunting game(arena(), southBy(metres));
            game.combatant.begin({Attack::Heavy, heading}, game.now);
            game.play(seconds);
            return game.blows().size();
        };
        QCOMPARE(hits(3.7F, 0, 1), 1U);
        QCOMPARE(hits(3.7F, 0, 0.45), 0U);
        QCOMPARE(hits(3.9F, 0, 1), 0U);
        QCOMPARE(hits(3.7F, glm::radians(65.0F), 1), 1U);
        QCOMPARE(hits(3.7F, glm::radians(75.0F), 1), 0U);
    }

    void theUltimateReachesThirteenMetresAndItsCraterBurns()
    {
        const auto blows = [](float metres) {
            Hunting game(arena(kUnguarded), southBy(metres));
            game.combatant.begin({Attack::Ultimate, 2}, game.now);
            // In one stride, so that the boss has no time to move.
            game.play(1.7, 1 / 1.7);
            return game.blows();
        };
        QCOMPARE(blows(13.1F).size(), 0U);
        QCOMPARE_NEAR(blows(12.9F).at(0).amount,
                      damageOf(10.0F * Hero().attack(standard()), 25, 0.5F), 5);

        Hunting game(arena(), southBy(1));
        game.combatant.begin({Attack::Ultimate, 0}, game.now);
        game.play(1.7, 1 / 1.7);
        game.play(20, 1 / 20.0);
        QCOMPARE(game.blows().size(), 1U + standard().crater.pulses);
    }

    void skillsNeedManaAndTheirCooldownAndTheComboItsOrder()
    {
        Hunting game(arena(), {0, 0, 45});
        QVERIFY(!game.combatant.begin({Attack::Spin}, game.now));
        QVERIFY(game.combatant.begin({Attack::Heavy}, game.now));
        QCOMPARE(game.combatant.vitals().mana, 38);
        game.play(1);
        QVERIFY(!game.combatant.begin({Attack::Heavy}, game.now));
        QVERIFY(!game.combatant.begin({Attack::Ultimate}, game.now));
        game.play(4);
        QVERIFY(game.combatant.begin({Attack::Ultimate}, game.now));
    }

    void aMonsterGoesHomeHealsDiesAndComesBack()
    {
        Hunting game(arena(kUnguarded), southBy(1));
        game.combatant.begin({Attack::Thrust}, game.now);
        game.play(3);
        QVERIFY(game.boss().health < 4200 && game.boss().feet != Vec3());
        game.posture.feet = {0, 0, 45};
        game.play(10);
        QCOMPARE(game.boss().health, 4200);

        game.hero = {.experience = Hero::experienceFor(99), .weapons = 0x20, .wielded = kSunblade};
        game.combatant.restore();
        for (const Attack attack : {Attack::Ultimate, Attack::Whirl, Attack::Heavy, Attack::Dive,
                                    Attack::Thrust, Attack::Heavy}) {
            game.combatant.begin({attack}, game.now);
            for (int step = 0; step < 50 && game.boss().health > 0; ++step) {
                game.posture.feet = game.boss().feet + southBy(1);
                game.play(0.1);
            }
        }
        QVERIFY(game.boss().mood == Mood::Dead && game.hero.bosses == 1);
        game.posture.feet = {0, 0, 45};
        game.play(181, 10);
        QCOMPARE(game.boss().health, 4200);
    }

    void noLureOrBlowTakesAMonsterOutOfTheValley()
    {
        Hunting game(island(), {});
        const Wilds& wilds = island()->wilds.front();
        game.hero.gain(standard(), kStaff);
        Random random(2);
        for (int lure = 0; lure < 150; ++lure) {
            const std::size_t corner = random.below(wilds.outline.size());
            const Vec2 edge =
                glm::mix(wilds.outline[corner], wilds.outline[(corner + 1) % wilds.outline.size()],
                         random.unit());
            game.posture.feet = island()->onGround(random.within(Rect::around(edge, 5)));
            game.combatant.restore();
            game.combatant.begin(
                {lure % 5 == 0 ? Attack::Ultimate : Attack::Heavy, random.between(0, 7)}, game.now);
            game.play(5, 10);
            game.outbox.clear();
            for (std::size_t id = 0; id < game.combat.monsterCount(); ++id)
                QVERIFY(wilds.contains(flat(game.combat.monster(id).state().feet)));
        }
    }

    void distantMonstersThinkLessOftenAndFarOnesNotAtAll()
    {
        const auto aiUpdates = [](float metres) {
            Hunting game(arena(), {0, 0, metres});
            game.play(10);
            return game.combat.aiUpdates();
        };
        QCOMPARE(aiUpdates(20), 100);
        QCOMPARE(aiUpdates(70), 20);
        QCOMPARE(aiUpdates(150), 0);
    }

    void dropsRollOnTheirOwnAndAnOwnedWeaponNeverDrops()
    {
        const WorldPtr world = arena();
        const Den den{.breed = kCapling, .toughness = 1.2F};
        NavGrid ways(world, 4);
        const Monster capling(*world, world->wilds.front(), den, ways, 1);
        Random random(4);
        const auto dropped = [&](std::uint8_t weapons) {
            std::map<std::set<Item>, int> counts;
            std::vector<message::ToClient> sections;
            for (int kill = 0; kill < 5000; ++kill) {
                Hunting game(world, {});
                game.hero.weapons = weapons;
                game.combatant.reward(capling, random, {});
                decode(game.outbox.bytes(), sections).value();
                std::set<Item> items;
                for (const message::ToClient& section : sections)
                    items.insert(std::get<message::Loot>(section).item.value());
                ++counts[items];
            }
            return counts;
        };
        auto counts = dropped(0);
        QCOMPARE_NEAR(counts[{kHatchet}], 5000 * 0.14 * 0.85 * 0.75, 60);
        QCOMPARE_NEAR((counts[{Item::Potion, Item::Essence}]), 5000 * 0.86 * 0.15 * 0.25, 40);
        for (const std::set<Item>& items : dropped(0b10) | std::views::keys)
            QVERIFY(!items.contains(kHatchet));
    }

    void everyLevelToNinetyNineRaisesAllFour()
    {
        for (int level = 2; level <= Hero::kHighestLevel; ++level) {
            const Hero below{Hero::experienceFor(level) - 1};
            const Hero at{Hero::experienceFor(level)};
            QVERIFY(below.level() == level - 1 && at.level() == level);
            QVERIFY(at.attack(standard()) > below.attack(standard()) &&
                    at.defence() > below.defence() && at.mostHealth() > below.mostHealth() &&
                    at.mostMana() > below.mostMana());
        }
        Hero hero;
        hero.gainExperience(4'000'000'000);
        QCOMPARE(hero.level(), 99);
    }

    void aClientCannotClaimDamageOrLoot()
    {
        using namespace message;
        Gathering gathering(arena());
        Gathering::Wire& cheat = gathering.trusting().addBare({.at = Travel{{0, 40}}});
        const Hero rich{500'000, 0x3F, kSunblade, 9, 3};
        cheat.send(messageOf(Blow{0, 0, false, 4200}, Loot{0, kMaul, {0, 0, 40}}, Vitals{rich},
                             Crater{}, Wield{kSunblade}, Strike{Attack::Ultimate}));
        gathering.play(9);
        QCOMPARE(gathering.room.combat().monster(0).state().health, 4200);
        QVERIFY(gathering.room.player(0).account.hero == Hero());

        // Asking a hundred times over gets no more blows than the time allows.
        cheat.send(
            messageOf(Travel{flat(gathering.room.combat().monster(0).state().feet) + Vec2(0, 3)}));
        for (int burst = 0; burst < 50; ++burst) {
            cheat.send(messageOf(Strike{Attack::Thrust}, Strike{Attack::Thrust}));
            gathering.step();
        }
        QCOMPARE(std::ranges::count(cheat.all<Blow>(), false, &Blow::onPlayer), 3);
    }

    void aSwingDoesNotFollowItsPlayerIntoACarOrOnAJourney()
    {
        using namespace message;
        const Move boarding{1, 0, {.feet = {0, 0, 5}, .stance = Stance::Driving}};
        for (const Message& escape :
             {messageOf(Ping{}), messageOf(boarding), messageOf(Travel{{5, 0}})}) {
            Gathering gathering(arena());
            Gathering::Wire& wire = gathering.trusting().addBare({.at = Travel{{0, 5}}});
            wire.send(messageOf(Strike{Attack::Ultimate}));
            wire.send(escape);
            gathering.play(2.1);
            QCOMPARE(wire.all<Blow>().empty(), escape != messageOf(Ping{}));
        }
    }

    void comingBackMendsNeitherManaNorCooldowns()
    {
        using namespace message;
        Gathering gathering(arena());
        gathering.addBare().send(messageOf(Strike{Attack::Ultimate}));
        gathering.play(0.3);
        Gathering::Wire& again = gathering.addBare({.token = "1"});
        again.send(messageOf(Strike{Attack::Ultimate}));
        gathering.play(0.2);
        QCOMPARE(again.all<Declined>().size(), 1U);
        QCOMPARE_LT(again.all<Vitals>().front().mana, 10);
    }

    void aComboThatArrivesBunchedUpLandsWhole()
    {
        Hunting game(arena(), southBy(1));
        QVERIFY(game.combatant.begin({Attack::Thrust}, game.now) &&
                game.combatant.begin({Attack::Slash}, game.now));
        game.play(0.1);
        QVERIFY(game.combatant.begin({Attack::Chop}, game.now));
        game.play(1);
        QCOMPARE(game.blows().size(), 3U);
    }

    void whatIsWonIsCommittedBeforeItIsTold()
    {
        Gathering gathering(island());
        Gathering::Wire& wire = gathering.trusting().addBare(
            {.at = message::Travel{flat(island()->wilds.front().caches[0].at)}});
        while (wire.all<message::Vitals>().empty() ||
               wire.all<message::Vitals>().back().hero.weapons == 0) {
            QVERIFY(gathering.now < Seconds(1));
            gathering.step();
        }
        QVERIFY(gathering.accounts.committedAccounts[1].hero.owns(kStaff));
    }

    void aWeaponOutlastsAnyNumberOfLaterDrops()
    {
        const WorldPtr world = arena();
        Hunting game(world, {0, 0, 45});
        Random random(1);
        for (int kill = 0; kill < 40; ++kill)
            game.combatant.reward(game.combat.monster(0), random, game.now);
        QCOMPARE(game.hero.potions, Hero::kMostPotions);
        game.play(200, 10);
        const Drops drops = game.combatant.drops();
        QCOMPARE(drops.size() - std::ranges::count(drops, std::optional<Drop>()), 1U);
        game.combatant.pocketWeapons();
        QVERIFY(game.hero.owns(kSpear));
    }

    void dropsAreCommittedBeforeTheyAreToldAndOutlastTheRoom()
    {
        using namespace message;
        Gathering before(arena(kUnguarded));
        Gathering::Wire& wire = before.trusting().addBare({.at = Travel{{0, 5}}});
        before.room.setHero(0, {Hero::experienceFor(99), 0x20, kSunblade});
        while (wire.all<Loot>().empty()) {
            QVERIFY(before.now < Seconds(30));
            const Vec2 boss = flat(before.room.combat().monster(0).state().feet);
            wire.send(messageOf(Travel{boss + Vec2(0, 4), 0, 0}, Strike{Attack::Thrust}));
            before.play(0.4);
        }
        // The room is never closed, as when its server is killed.
        Gathering after(arena());
        after.accounts.written = before.accounts.committedAccounts;
        Gathering::Wire& back = after.addBare({.token = "1", .at = Travel{{0, 45}}});
        after.play(0.3);
        QVERIFY(back.all<Vitals>().back().hero.owns(kSpear));
        QCOMPARE(back.all<Loot>().size(), 2U);
        QVERIFY(back.all<Loot>().front().at == wire.all<Loot>().front().at);
    }
};

const Suite kHuntSuite = Suite::of<CombatSystemTest>();

} // namespace sf::test

#include "core/Hunting.h"
#include "tst_CombatSystem.moc"
