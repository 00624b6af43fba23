#include "bots/Bot.h"
#include "core/Together.h"
#include "pilots/RoutePilot.h"
#include "support/Suite.h"
#include "support/Worlds.h"

namespace sf::test {
namespace {

/// 300 ms there and back, up to 150 more each way, and now and then a hold-up of two seconds.
void makePoor(Gathering::Wire& wire, Random& random)
{
    wire.delay = wire.delayOut = [&random] {
        return Seconds(0.15 + (random.below(400) == 0 ? 2 : random.between(0, 0.15F)));
    };
}

/// A whole client as a guest, on a poor network and with frames that sometimes stall.
struct FarGuest {
    FarGuest(const WorldPtr& world, const Place& start, Seed seed)
        : random(seed), gathering(world, {.thinksAtOnce = true}), client(gathering, start)
    {
        // It is put at the start as a host, and is a guest from then on.
        gathering.trusting();
        makePoor(client.wire, random);
        while (!client.runtime.placed())
            frame();
        gathering.room.setStanding(*client.wire.player, {});
    }

    void frame()
    {
        for (std::size_t steps = random.below(60) == 0 ? 1 + random.below(20) : 1; steps > 0;
             --steps) {
            gathering.step();
            client.wire.deliver();
        }
        client.runtime.simulate(gathering.now);
        // Doors and bodies wake as frames are prepared.
        if (++frames % 30 == 1)
            client.runtime.present(1);
        if (!undoneAt && gathering.room.movesUndone() > 0)
            undoneAt = gathering.room.player(*client.wire.player).move.posture;
    }

    QString complaint() const
    {
        if (!undoneAt)
            return {};
        return QString("undone to %1, %2, %3 in stance %4 after %5 s")
            .arg(undoneAt->feet.x)
            .arg(undoneAt->feet.y)
            .arg(undoneAt->feet.z)
            .arg(std::to_underlying(undoneAt->stance))
            .arg(gathering.now.count());
    }

    Random random;
    Gathering gathering;
    Together::Client client;
    int frames = 0;
    std::optional<Posture> undoneAt;
};

/// Runs at things, jumps, sits, and gets in and out of whatever is there.
void playWildly(FarGuest& guest, double seconds, const std::vector<Vec2>& sights)
{
    struct Wild final : Pilot {
        MoveInput steer(LocalPlayer&) override { return input; }
        float cameraHeading(float) const override { return 0; }
        MoveInput input;
    } pilot;
    Random& random = guest.random;
    const Commands commands = guest.client.commands;
    commands.setPilot(&pilot);
    Vec2 goal = sights.front();
    for (const Seconds end = guest.gathering.now + Seconds(seconds);
         guest.gathering.now < end && !guest.undoneAt;) {
        const AvatarPose& pose = guest.client.runtime.player().pose().avatar;
        if (random.below(200) == 0)
            goal = sights[random.below(sights.size())];
        if (random.below(20) == 0) {
            const float heading = headingOf(goal - flat(pose.feet)) + random.between(-1.3F, 1.3F);
            pilot.input = {directionOf(heading) * (random.below(8) == 0 ? 0.0F : 1.0F),
                           random.below(4) > 0,
                           random.below(3) == 0,
                           {random.below(5) == 0 ? -1.0F : 1.0F,
                            std::clamp(-turnBetween(pose.heading, heading), -1.0F, 1.0F),
                            random.between(-1, 1), random.below(8) == 0, random.below(6) == 0}};
            commands.fillNitro();
        }
        if (random.below(90) == 0)
            commands.perform(Action::Use);
        if (random.below(1500) == 0)
            commands.perform(Action::Summon);
        guest.frame();
    }
    commands.setPilot(nullptr);
}

} // namespace

/// The room's checks, against the real physics. STEADYFRAME_SEEDS asks for more rounds of wild
/// play.
class HonestPlayTest : public QObject {
    Q_OBJECT

private slots:
    void noMoveOnAnyRouteIsUndone_data()
    {
        QTest::addColumn<QString>("name");
        for (const Route& route : island()->routes)
            QTest::newRow(route.name.c_str()) << QString::fromStdString(route.name);
    }

    void noMoveOnAnyRouteIsUndone()
    {
        QFETCH(QString, name);
        const Route& route = *findNamed(island()->routes, name.toStdString());
        FarGuest guest(island(), RoutePilot::startOf(route), 1);
        RoutePilot pilot(route);
        guest.client.commands.setPilot(&pilot);
        while (pilot.laps() == 0 && !pilot.stuck() && !guest.undoneAt &&
               (exhaustive() || guest.gathering.now < Seconds(15)))
            guest.frame();
        QVERIFY2(!guest.undoneAt, qPrintable(guest.complaint()));
        QVERIFY(!pilot.stuck() && guest.gathering.room.movesTaken() > 50);
    }

    void norOneOfWildPlay_data()
    {
        QTest::addColumn<int>("seed");
        const int more = qEnvironmentVariableIntValue("STEADYFRAME_SEEDS");
        for (int seed = 0; seed < std::max(more, exhaustive() ? 40 : 4); ++seed)
            QTest::addRow("%d", seed) << seed;
    }

    void norOneOfWildPlay()
    {
        QFETCH(int, seed);
        static const WorldPtr yard = readFiles(examplesOf("moving.md")).value();
        const WorldPtr world = seed % 4 == 3 ? yard : island();
        Random random(seed);
        Place start = world->places[random.below(world->places.size())];
        if (seed % 10 == 8 && world == island()) {
            start = *world->parking[std::to_underlying(VehicleKind::Plane)];
            start.by = VehicleKind::Plane;
        }
        std::vector<Vec2> sights{start.at};
        world->pieceGrid.forEachIn(Rect::around(start.at, 70), [&](std::size_t piece) {
            sights.push_back(world->pieces[piece].anchor());
        });
        FarGuest guest(world, start, seed);
        playWildly(guest, 90, sights);
        QVERIFY2(!guest.undoneAt, qPrintable(guest.complaint()));
        QCOMPARE_GT(guest.gathering.room.movesTaken(), 100U);
    }

    void norOneOfABot()
    {
        Random random(5);
        Gathering gathering(island());
        std::deque<Gathering::Wire> wires;
        std::deque<Bot> bots;
        for (std::size_t index = 0; index < 60; ++index) {
            makePoor(wires.emplace_back(gathering), random);
            const auto square =
                index % 3 == 0
                    ? std::nullopt
                    : std::optional(island()->places[index % island()->places.size()].at);
            bots.emplace_back(wires.back(), island(), square, index);
        }
        const int ticks = exhaustive() ? 1200 : 100;
        for (int tick = 0; tick < ticks; ++tick) {
            gathering.play(0.1);
            for (Bot& bot : bots)
                bot.advance(gathering.now, std::int64_t{tick} * RoomClient::kStepsPerMove);
        }
        QCOMPARE(gathering.room.movesUndone(), 0U);
        QCOMPARE_GT(gathering.room.movesTaken(), 45U * ticks);
    }
};

const Suite kHonestPlaySuite = Suite::of<HonestPlayTest>();

} // namespace sf::test

#include "tst_HonestPlay.moc"
