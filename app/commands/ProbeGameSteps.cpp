// The probe's steps among the things that move, among the monsters and at the chessboard.

#include "authoring/Picking.h"
#include "commands/ProbeSteps.h"
#include "pilots/CombatPilot.h"

namespace sf {
namespace {

/// Of the common dens, the one with the most others within the ultimate's reach.
Vec2 busiestSpot(const Wilds& wilds, float reach)
{
    const auto neighbours = [&](const Den& den) {
        return std::ranges::count_if(wilds.dens, [&](const Den& other) {
            return !den.lair && glm::distance(den.home, other.home) < reach;
        });
    };
    return wilds.dens.empty()
               ? wilds.gate.at
               : flat(std::ranges::max(wilds.dens, {}, neighbours).home) + Vec2(0, 2);
}

Hero armedWith(Item weapon, int level)
{
    return {Hero::experienceFor(level), 1U << std::to_underlying(weapon), weapon};
}

class GamePlanner {
public:
    GamePlanner(Commands commands, float hour) : m_commands(commands), m_hour(hour) {}

    void addAttacks(const Wilds& wilds)
    {
        const Commands commands = m_commands;
        const CombatClient& combat = m_runtime.combat();
        const Hero hero = armedWith(Item::FirstWeapon, 30);
        const Place field{.at = busiestSpot(wilds, m_content[Attack::Ultimate].range)};
        add("wilds at peace", field, Hero(), {}, after(Seconds(3)));
        const auto unleash = [commands](int) { commands.attack(Attack::Ultimate); };
        add("ultimate", field, hero, unleash, endOf(Attack::Ultimate));
        add("crater", {}, {}, {}, [&combat] {
            return !std::ranges::contains(combat.combatView().effects, CombatEffect::Kind::Crater,
                                          &CombatEffect::kind);
        });
        // The last boss stands its ground, and outlasts all of these.
        const auto boss = std::ranges::find_last_if(
            wilds.dens, [](const Den& den) { return den.lair.has_value(); });
        const Place beside{.at = boss.empty() ? field.at : flat(boss.front().home) + Vec2(0, 3)};
        for (const Attack attack : {Attack::Thrust, Attack::Slash, Attack::Chop, Attack::Spin,
                                    Attack::Whirl, Attack::Heavy, Attack::Dive}) {
            const auto press = [commands, &combat, attack](int) {
                const bool grounded = commands.runtime().player().avatar().body().grounded();
                if (attack == Attack::Dive && grounded)
                    commands.perform(Action::Jump);
                else if (!combat.attacks().attack())
                    commands.attack(attack);
            };
            add(std::string(kAttackNames[std::to_underlying(attack)]),
                attack == Attack::Thrust ? std::optional(beside) : std::nullopt, hero, press,
                endOf(attack));
        }
        const auto drink = [commands](int frame) {
            if (frame == 0)
                commands.drink();
        };
        add("potion", {}, {}, drink, after(Seconds(0.6)));
    }

    void addWeapons(const Wilds& wilds)
    {
        for (const auto [weapon, at] : wilds.caches)
            add(formatted("cache of the {}", m_content[weapon].name),
                Place{.at = flat(at) + Vec2(0, 3)}, Hero(), {}, {});
        for (const Item weapon : m_content.allWeapons())
            add("weapon " + m_content[weapon].name,
                weapon == Item::FirstWeapon ? std::optional(wilds.gate) : std::nullopt,
                armedWith(weapon, 1), {}, {});
    }

    void addBoss(const Den& lair)
    {
        const Commands commands = m_commands;
        const CombatClient& combat = m_runtime.combat();
        const Breed breed = lair.breed;
        const auto pilot = std::make_shared<CombatPilot>(commands, breed);
        const Hero hero =
            armedWith(std::ranges::max(m_content.allWeapons(), {},
                                       [this](Item weapon) { return m_content[weapon].attack; }),
                      Hero::kHighestLevel);
        const std::string& title = m_content[breed].title;
        // The boss is first left alone, until it has used each of its attacks.
        const auto assaulted = [&combat, breed, assaults = m_content[breed].assaults.size()] {
            return std::ranges::any_of(
                combat.combatView().monsters, [&](const MonsterView& monster) {
                    return monster.state.breed == breed && monster.state.mood == Mood::Recovering &&
                           monster.state.assault + 1U == assaults;
                });
        };
        add("boss " + title, Place{.at = flat(lair.home) + Vec2(0, 7)}, hero, {}, assaulted);
        const auto beaten = [commands, &combat, pilot] {
            const bool won = combat.hero().bosses != 0;
            commands.setPilot(won ? nullptr : pilot.get());
            return won;
        };
        add("beating " + title, {}, {}, {}, beaten);
        add("drops of " + title, {}, {}, {}, after(Seconds(1)));
    }

    /// Walks up to the first piece of each prefab that moves or acts, and does what is offered
    /// there.
    void addEntities(const World& world)
    {
        constexpr std::size_t kMostTried = 256;
        const auto tryIt = [commands = m_commands](int) {
            const Interaction offer = commands.runtime().offer().kind;
            commands.setControls({.forward = 1, .run = true});
            if (offer >= Interaction::Use)
                commands.perform(offer == Interaction::PutDown ? Action::Strike : Action::Use);
        };
        std::set<std::size_t> tried;
        for (const Piece& piece : world.pieces) {
            const Prefab& prefab = world.prefabs[piece.prefab];
            if ((piece.thing || prefab.lively() || !prefab.panes.empty()) &&
                tried.size() < kMostTried && tried.insert(piece.prefab).second)
                add("trying " + prefab.name, placeFacing(world, piece), {}, tryIt,
                    after(Seconds(0.7)));
        }
    }

    /// Buys the first ware at each piece that opens a shop.
    void addPurchases(const World& world)
    {
        for (const Thing& thing : world.story.things) {
            const auto use = std::ranges::find_if(
                thing.uses, [](const Use& it) { return it.effect.shop && it.effect.when.empty(); });
            if (use == thing.uses.end())
                continue;
            const Shop& shop = world.story.shops[*use->effect.shop];
            if (shop.wares.empty() || world.story.flags[shop.currency].key.empty())
                continue;
            const auto buy = [commands = m_commands, &shop, &thing](int frame) {
                const Runtime& runtime = commands.runtime();
                if (frame == 0)
                    commands.setFlag(shop.currency, shop.wares[0].price);
                else if (runtime.story().flags()[shop.wares[0].owned] > 0)
                    commands.setControls({});
                else if (runtime.story().shop())
                    commands.buy(0);
                else if (runtime.offer().kind == Interaction::Use &&
                         runtime.offer().target == thing.piece)
                    commands.perform(Action::Use);
                else
                    commands.setControls({.forward = 1});
            };
            add("purchase at " + shop.title, placeFacing(world, world.pieces[thing.piece]), {}, buy,
                [&story = m_runtime.story(), &shop, linger = after(Seconds(1))] {
                    return story.flags()[shop.wares[0].owned] > 0 && linger();
                });
        }
    }

    void addChess(const Placement& board)
    {
        const Commands commands = m_commands;
        const ChessClient& game = m_runtime.chess();
        const Place behind{.at = flat(transformed(board.matrix(), {0, 0, 1.8F})),
                           .heading = board.turn};
        const auto sit = [commands](int) {
            if (commands.runtime().player().offer() == Interaction::Play)
                commands.perform(Action::Use);
        };
        add("chessboard", behind, Hero(), sit, [&game] { return game.mayMove(); });
        const auto move = [commands, &game](int) {
            if (!game.mayMove() || !game.match().moves().empty())
                return;
            commands.performAtBoard(Action::Forward);
            commands.performAtBoard(Action::Jump);
        };
        add("chess move", {}, {}, move, [&game] { return game.match().moves().size() >= 2; });
    }

    /// What every world has: weather, gestures, outfits, a dodge, and a car's marks.
    void addFlourishes(const Place& spawn)
    {
        const Commands commands = m_commands;
        for (const auto& [name, weather] :
             std::views::zip(kWeatherNames, kWeathers) | std::views::reverse) {
            const auto hold = [commands, weather](int) { commands.holdWeather(weather); };
            add(formatted("weather: {}", name), spawn, {}, hold, after(Seconds(0.5)));
        }
        const auto showOff = [commands, &content = m_content](int frame) {
            OutfitNames names;
            for (const auto& [slot, name] : std::views::zip(kWearSlots, names))
                name = content[slot][frame % content[slot].size()].name;
            commands.dress(names);
            const WearSlot slot = kWearSlots[frame % kWearSlots.size()];
            commands.tryOn(WearId{
                slot, static_cast<std::uint8_t>(frame / kWearSlots.size() % content[slot].size())});
            commands.gesture(static_cast<Gesture>(frame % kGestureNames.size()));
        };
        add("outfits and gestures", {}, {}, showOff, after(Seconds(3)));
        const auto roll = [commands](int) {
            commands.tryOn({});
            commands.perform(Action::Dodge);
        };
        add("dodge", {}, {}, roll, after(Seconds(1)));
        if (const std::optional<Place>& parking = m_runtime.world().parking[0]) {
            Place start = *parking;
            start.by = VehicleKind::Car;
            const auto drift = [commands](int) {
                const bool fast =
                    glm::length(commands.runtime().player().pose().avatar.velocity) > 12;
                commands.setControls({.forward = 1, .right = fast ? 1.0F : 0.0F, .jump = fast});
            };
            add("drift", start, {}, drift, after(Seconds(4)));
        }
    }

    void addRace(const Goal& race)
    {
        Place line{.at = flat(race.points[0]),
                   .heading = headingOf(flat(race.points[1] - race.points[0])),
                   .y = race.points[0].y};
        if (suits(Activity::Driving, race.activity.value_or(Activity::Walking)))
            line.by = VehicleKind::Car;
        else if (race.activity == Activity::Flying)
            line.by = VehicleKind::Plane;
        const auto call = [commands = m_commands](int) {
            if (commands.runtime().offer().kind == Interaction::Race)
                commands.perform(Action::Use);
        };
        add("race " + race.title, line, {}, call, after(Seconds(4.5)));
    }

    std::vector<ProbeStep> steps;

private:
    void add(std::string name, const std::optional<Place>& place, const std::optional<Hero>& hero,
             const std::function<void(int)>& during, const std::function<bool()>& done)
    {
        const auto begin = [commands = m_commands, hour = m_hour, place, hero] {
            commands.setPilot(nullptr);
            commands.setControls({});
            commands.endTalk();
            commands.closeShop();
            commands.setClock({hour, false});
            if (place)
                commands.travelTo(*place);
            if (hero)
                commands.restoreHero(*hero);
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
        return [&attacks = m_runtime.combat().attacks(), attack, seen = false] mutable {
            return std::exchange(seen, seen || attacks.attack() == attack) &&
                   attacks.attack() != attack;
        };
    }

    Commands m_commands;
    const Runtime& m_runtime = m_commands.runtime();
    const Content& m_content = *m_runtime.world().content;
    float m_hour;
};

} // namespace

std::vector<ProbeStep> gameSteps(Commands commands, float hour)
{
    const World& world = commands.runtime().world();
    GamePlanner planner(commands, hour);
    planner.addEntities(world);
    planner.addPurchases(world);
    planner.addFlourishes(world.places.front());
    for (const Goal& race : world.goals | std::views::filter(&Goal::race))
        planner.addRace(race);
    for (const Wilds& wilds : world.wilds) {
        if (&wilds == world.wilds.data()) {
            planner.addAttacks(wilds);
            planner.addWeapons(wilds);
        }
        for (const Den& den : wilds.dens) {
            if (den.lair)
                planner.addBoss(den);
        }
    }
    if (world.chess)
        planner.addChess(*world.chess);
    return planner.steps;
}

} // namespace sf
