// The probe's steps among the monsters and at the chessboard.

#include "commands/ProbeSteps.h"
#include "tools/FightPilot.h"

namespace sf {
namespace {

/// Of the common dens, the one with the most others within the ultimate's reach.
Vec2 busiestSpot(const Wilds& wilds)
{
    const auto neighbours = [&](const Den& den) {
        return std::ranges::count_if(wilds.dens, [&](const Den& other) {
            return !den.lair &&
                   glm::distance(den.home, other.home) < rulesOf(Attack::Ultimate).range;
        });
    };
    return wilds.dens.empty()
               ? wilds.gate.at
               : flat(std::ranges::max(wilds.dens, {}, neighbours).home) + Vec2(0, 2);
}

class PastimePlanner {
public:
    PastimePlanner(Runtime& runtime, float hour) : m_runtime(runtime), m_hour(hour) {}

    void addAttacks(const Wilds& wilds)
    {
        Runtime& runtime = m_runtime;
        Fight& fight = runtime.fight();
        const Hero hero{
            .experience = Hero::experienceFor(30), .weapons = 1, .wielded = Weapon::Staff};
        const Place field{.at = busiestSpot(wilds)};
        add("wilds at peace", field, Hero(), {}, after(Seconds(3)));
        add(
            "ultimate", field, hero, [&fight](int) { fight.attack(Attack::Ultimate); },
            endOf(Attack::Ultimate));
        add("crater", {}, {}, {}, [&fight] {
            return !std::ranges::contains(fight.fray().flashes, Flash::Kind::Crater, &Flash::kind);
        });
        // The last boss stands its ground, and outlasts all of these.
        const auto boss = std::ranges::find_last_if(
            wilds.dens, [](const Den& den) { return den.lair.has_value(); });
        const Place beside{.at = boss.empty() ? field.at : flat(boss.front().home) + Vec2(0, 3)};
        for (const Attack attack : {Attack::Thrust, Attack::Slash, Attack::Chop, Attack::Spin,
                                    Attack::Whirl, Attack::Heavy, Attack::Dive}) {
            const auto press = [&runtime, &fight, attack](int) {
                const bool grounded = runtime.player().avatar().body().grounded();
                if (attack == Attack::Dive && grounded)
                    runtime.jump();
                else if (!fight.swordplay().attack())
                    fight.attack(attack);
            };
            add(std::string(rulesOf(attack).name),
                attack == Attack::Thrust ? std::optional(beside) : std::nullopt, hero, press,
                endOf(attack));
        }
        add(
            "potion", {}, {},
            [&fight](int frame) {
                if (frame == 0)
                    fight.drink();
            },
            after(Seconds(0.6)));
    }

    void addWeapons(const Wilds& wilds)
    {
        for (const auto [weapon, at] : wilds.caches)
            add(std::format("cache of the {}", kWeapons[weapon].name),
                Place{.at = flat(at) + Vec2(0, 3)}, Hero(), {}, {});
        for (std::size_t index = 0; index < kWeapons.size(); ++index) {
            const Hero hero{.weapons = 0x3F, .wielded = static_cast<Weapon>(index)};
            add(std::format("weapon {}", kWeapons[index].name),
                index == 0 ? std::optional(wilds.gate) : std::nullopt, hero, {}, {});
        }
    }

    void addBoss(const Den& lair)
    {
        Runtime& runtime = m_runtime;
        const Fight& fight = runtime.fight();
        const Breed breed = breedOf(lair);
        const auto pilot = std::make_shared<FightPilot>(runtime, breed);
        const Hero hero{.experience = Hero::experienceFor(Hero::kHighestLevel),
                        .weapons = 0x20,
                        .wielded = Weapon::Sunblade};
        const std::string title(rulesOf(breed).title);
        // It is first left to show each of its assaults.
        const auto assaulted = [&fight, breed] {
            return std::ranges::any_of(fight.fray().foes, [&](const Foe& foe) {
                return foe.state.breed == breed && foe.state.mood == Mood::Recovering &&
                       foe.state.assault + 1U == rulesOf(breed).assaults.size();
            });
        };
        add("boss " + title, Place{.at = flat(lair.home) + Vec2(0, 7)}, hero, {}, assaulted);
        const auto beaten = [&runtime, pilot] {
            const bool won = runtime.fight().hero().bosses != 0;
            runtime.setPilot(won ? nullptr : pilot.get());
            return won;
        };
        add("beating " + title, {}, {}, {}, beaten);
        add("drops of " + title, {}, {}, {}, after(Seconds(1)));
    }

    void addChess(const Placement& board)
    {
        Runtime& runtime = m_runtime;
        ChessChair& chair = runtime.chair();
        const Place behind{.at = flat(transformed(board.matrix(), {0, 0, 1.8F})),
                           .heading = board.turn};
        const auto sit = [&runtime](int) {
            if (runtime.player().offer() == Use::Play)
                runtime.player().use();
        };
        add("chessboard", behind, Hero(), sit, [&chair] { return chair.mayMove(); });
        const auto move = [&chair](int) {
            if (!chair.mayMove() || !chair.match().moves().empty())
                return;
            chair.nudge({0, 1});
            chair.choose();
        };
        add("chess move", {}, {}, move, [&chair] { return chair.match().moves().size() >= 2; });
    }

    std::vector<ProbeStep> steps;

private:
    void add(std::string name, const std::optional<Place>& place, const std::optional<Hero>& hero,
             const std::function<void(int)>& during, const std::function<bool()>& done)
    {
        const auto begin = [&runtime = m_runtime, hour = m_hour, place, hero] {
            runtime.setPilot(nullptr);
            runtime.setControls({});
            runtime.setClock({hour, false});
            if (place)
                runtime.travelTo(*place);
            if (hero)
                runtime.fight().restore(*hero);
            return Outcome<>();
        };
        steps.push_back({std::move(name), begin, during ? during : [](int) {}, done});
    }

    std::function<bool()> after(Seconds length)
    {
        return [&runtime = m_runtime, length, from = std::optional<Seconds>()] mutable {
            from = from.value_or(runtime.realTime());
            return runtime.realTime() - *from >= length;
        };
    }

    std::function<bool()> endOf(Attack attack)
    {
        return [&swordplay = m_runtime.fight().swordplay(), attack, seen = false] mutable {
            return std::exchange(seen, seen || swordplay.attack() == attack) &&
                   swordplay.attack() != attack;
        };
    }

    Runtime& m_runtime;
    float m_hour;
};

} // namespace

std::vector<ProbeStep> pastimeSteps(Runtime& runtime, float hour)
{
    const World& world = runtime.world();
    PastimePlanner planner(runtime, hour);
    if (world.wilds) {
        planner.addAttacks(*world.wilds);
        planner.addWeapons(*world.wilds);
        for (const Den& den : world.wilds->dens) {
            if (den.lair)
                planner.addBoss(den);
        }
    }
    if (world.chess)
        planner.addChess(*world.chess);
    return planner.steps;
}

} // namespace sf
