#include "commands/ProbeSteps.h"
#include "bots/Chauffeur.h"
#include "net/SocketLink.h"

#include <QMetaEnum>

namespace sf {
namespace {

constexpr float kDusk = 18.3F;
constexpr float kNight = 23;

/// The nearest point to the spawn, on a grid, where a camera can go under the sea.
std::optional<Vec2> deepWater(const World& world)
{
    constexpr int kSamples = 64;
    constexpr float kDepth = 4;
    std::optional<Vec2> nearest;
    const auto distance = [&](Vec2 at) { return glm::distance(at, world.places.front().at); };
    forEachCell(world.bounds().grown(-1), world.size / kSamples, [&](Cell cell) {
        const Vec2 at = Vec2(cell) * (world.size / kSamples);
        if (world.onGround(at).y < world.terrain.seaLevel() - kDepth &&
            world.beyondBoundary(at) == 0 && (!nearest || distance(at) < distance(*nearest)))
            nearest = at;
    });
    return nearest;
}

/// A second player, who gives the first a short ride.
class PassengerRide {
public:
    PassengerRide(Commands commands, const WorldPtr& world, const Address& room, const Place& start)
        : m_commands(commands),
          m_link(room),
          m_driver(m_link, world, start, room.password.toStdString()),
          m_kind(*start.by)
    {
    }

    void advance()
    {
        const Runtime& runtime = m_commands.runtime();
        const Seconds now = runtime.realTime();
        const auto& ride = runtime.player().pose().ride;
        const bool riding = ride && ride->kind == m_kind;
        m_driver.advance(now, riding);
        if (riding) {
            m_boardedAt = m_boardedAt.value_or(now);
        } else if (runtime.offer().kind == Interaction::Ride && now > m_mayAskAt) {
            m_commands.perform(Action::Use);
            m_mayAskAt = now + Seconds(1);
        }
    }

    bool over() const
    {
        constexpr Seconds kLength{3};
        return m_boardedAt && m_commands.runtime().realTime() - *m_boardedAt > kLength;
    }

private:
    Commands m_commands;
    SocketLink m_link;
    Chauffeur m_driver;
    VehicleKind m_kind;
    std::optional<Seconds> m_boardedAt;
    Seconds m_mayAskAt{};
};

class Planner {
public:
    Planner(const Launch& launch, FrameLoop& game) : m_launch(launch), m_loop(game) {}

    void add(std::string name, const std::function<void()>& begin,
             const std::function<void(int)>& during = {})
    {
        const auto begun = [begin] {
            begin();
            return Outcome<>();
        };
        steps.push_back({std::move(name), begun, during});
    }

    void visit(std::string name, const Place& place, float hour, std::optional<Orbit> orbit = {},
               const std::function<void(int)>& during = {})
    {
        const auto travel = [=, commands = m_loop.commands()] {
            commands.setControls({});
            commands.setClock({hour, false});
            commands.travelTo(place, orbit);
        };
        add(std::move(name), travel, during);
    }

    void addPlaces()
    {
        for (const Place& place : world().places)
            visit("place " + place.name, place, day());
        visit("dusk", spawn(), kDusk);
        visit("night", spawn(), kNight);
        if (const std::optional<Vec2> sea = deepWater(world()))
            visit("under water", {.at = *sea}, day(), Orbit{.pitch = -kPi / 2});
    }

    void addDoings()
    {
        const Commands commands = m_loop.commands();
        visit("run, jump and wave", spawn(), day(), {}, [commands](int frame) {
            commands.setControls({.forward = frame < 8 ? 1.0F : 0.0F, .run = true});
            commands.perform(frame < 8 ? Action::Jump : Action::Wave);
        });
        for (const VehicleKind kind : world().content->allVehicles()) {
            Place start = world().parking[std::to_underlying(kind)].value_or(spawn());
            start.by = kind;
            const VehicleRules& rules = (*world().content)[kind];
            const auto drive = [commands, flies = rules.flies](int) {
                commands.fillNitro();
                commands.setControls({.forward = 1, .run = !flies});
            };
            visit(rules.name, start, day(), {}, drive);
            visit(rules.name + " at night", start, kNight, {}, drive);
        }
        Place aloft = spawn();
        aloft.by = VehicleKind::Plane;
        aloft.y = world().onSurface(aloft.at).y + 150;
        visit("flight", aloft, day());
        visit("menu and map", spawn(), day(), {}, [&menu = m_loop.viewport().menu()](int frame) {
            if (frame < QMetaEnum::fromType<Menu::Page>().keyCount())
                menu.open(static_cast<Menu::Page>(frame));
            else
                menu.close();
        });
    }

    void addRungs()
    {
        const Commands commands = m_loop.commands();
        visit("back to dusk", spawn(), kDusk);
        for (int rung = 0; rung < kRungCount; ++rung)
            add(formatted("rung {}", rung), [commands, rung] { commands.pinRung(rung); });
    }

    /// In the crowd's room, once that is open.
    void addRides(const BenchCrowd& crowd)
    {
        const auto ride = std::make_shared<std::optional<PassengerRide>>();
        for (const VehicleKind kind : world().content->allVehicles()) {
            Place start = world().parking[std::to_underlying(kind)].value_or(spawn());
            Place beside = start;
            start.by = kind;
            beside.at += rightOf(directionOf(start.heading)) * 2.0F;
            add(
                "passenger in the " + (*world().content)[kind].name,
                [=, &crowd, commands = m_loop.commands(), world = m_launch.world] {
                    commands.travelTo(beside);
                    ride->emplace(commands, world, crowd.address(), start);
                },
                [ride](int) { (*ride)->advance(); });
            steps.back().done = [ride] { return (*ride)->over(); };
        }
    }

    std::vector<ProbeStep> steps;

private:
    const World& world() const { return *m_launch.world; }
    const Place& spawn() const { return world().places.front(); }
    float day() const { return m_launch.runtime.clock->hour; }

    const Launch& m_launch;
    FrameLoop& m_loop;
};

} // namespace

std::vector<ProbeStep> probeSteps(const Launch& launch, FrameLoop& game, BenchCrowd& crowd)
{
    Planner planner(launch, game);
    planner.add("start", [] {});
    planner.addPlaces();
    planner.addDoings();
    planner.steps.append_range(gameSteps(game.commands(), launch.runtime.clock->hour));
    planner.addRungs();
    planner.steps.push_back(
        {"crowd", [&, rung = game.runtime().governor().rung()] {
             game.commands().pinRung(rung);
             return crowd.start(launch, game).and_then([&] { return crowd.await(game); });
         }});
    planner.addRides(crowd);
    return planner.steps;
}

} // namespace sf
