#include "bots/Bot.h"
#include "core/Allocations.h"
#include "core/Gathering.h"
#include "core/Solo.h"
#include "support/Standard.h"
#include "support/Suite.h"
#include "support/Worlds.h"

namespace sf::test {
namespace {

/// A whole game in a shared room.
struct Shared : Solo {
    explicit Shared(Gathering& forGathering, const RuntimeOptions& options = {})
        : Solo(forGathering.world, options), gathering(forGathering), wire(gathering)
    {
        runtime.enter(wire, {.at = options.startAt});
    }

    void playTogether(double seconds)
    {
        for (long steps = std::lround(seconds * 60); steps > 0; --steps) {
            gathering.step();
            frame();
        }
    }

    bool tagged(const Guest& guest) const
    {
        return std::ranges::contains(runtime.nameTags().shown(), guest.wire.player,
                                     &NameTags::Tag::player);
    }

    Gathering& gathering;
    Gathering::Wire wire;
};

void addCrowd(Gathering& gathering, int count, Vec2 middle)
{
    Random random(3);
    for (int index = 0; index < count; ++index)
        gathering.add(random.within(Rect::around(middle, 8))).velocity =
            lifted(directionOf(index) * 0.5F, 0);
}

} // namespace

class RemotePlayersTest : public QObject {
    Q_OBJECT

private slots:
    void othersMoveEvenly_data()
    {
        QTest::addColumn<float>("distance");
        QTest::addColumn<double>("jitter");
        QTest::newRow("near") << 10.0F << 0.0;
        QTest::newRow("near, with jitter") << 10.0F << 0.09;
        QTest::newRow("far") << 150.0F << 0.0;
    }

    void othersMoveEvenly()
    {
        QFETCH(float, distance);
        QFETCH(double, jitter);
        Gathering gathering(worldWith(""));
        Guest& viewer = gathering.add({});
        Random random(1);
        viewer.wire.delay = [&] { return Seconds(random.unit() * jitter); };
        Guest& walker = gathering.add({-30, distance});
        walker.velocity = {3, 0, 0};
        gathering.play(5);
        for (int frame = 0; frame < 600; ++frame) {
            const float before = viewer.sees(walker)->avatar.feet.x;
            gathering.step();
            QCOMPARE_NEAR((viewer.sees(walker)->avatar.feet.x - before) * 60, 3, 0.5F);
        }
        const float late = (walker.posture.feet.x - viewer.sees(walker)->avatar.feet.x) / 3;
        QCOMPARE_LT(late, distance < kNearRange ? 0.4F : 0.9F);

        walker.velocity = {};
        gathering.play(2);
        QCOMPARE_LT(glm::distance(viewer.sees(walker)->avatar.feet, walker.posture.feet), 0.02F);
        QCOMPARE_LT(glm::length(viewer.sees(walker)->avatar.velocity), 0.01F);
    }

    void aTeleportSnaps()
    {
        Gathering gathering(worldWith(""));
        const Guest& viewer = gathering.add({});
        Guest& traveller = gathering.add({5, 0});
        gathering.play(1);
        traveller.client.travel({.at = {8, 0}});
        for (int frame = 0; frame < 30; ++frame) {
            gathering.step();
            const float x = viewer.sees(traveller)->avatar.feet.x;
            QVERIFY(x == 5 || x == 8);
        }
        QCOMPARE(viewer.sees(traveller)->avatar.feet.x, 8.0F);
    }

    void gesturesAndVehiclesShow()
    {
        Gathering gathering(worldWith(""));
        Shared game(gathering);
        const Guest& viewer = gathering.add({30, 0});
        game.playTogether(1);
        game.runtime.simulation().player.gesture(Gesture::Wave);
        game.playTogether(1);
        const RemotePlayer& seen = viewer.remotePlayers.inSight().front();
        QCOMPARE(seen.avatar.waving, 1.0F);

        game.commands.travelTo({.by = VehicleKind::Car});
        game.commands.setControls({.forward = 1, .right = 0.3F});
        game.playTogether(3);
        QVERIFY(seen.aboard == VehicleKind::Car && seen.avatar.sitting == 1);
        QCOMPARE_GT(glm::length(seen.vehicle.velocity), 10.0F);
        QCOMPARE_LT(seen.vehicle.steer, 0.0F);
        QCOMPARE_LT(glm::distance(seen.vehicle.position, game.feet()), 9.0F);
        QCOMPARE(gathering.room.player(*game.wire.player).refusedMoves, 0);
    }

    void othersAreInTheWayButNeverPush_data()
    {
        QTest::addColumn<bool>("driving");
        QTest::newRow("on foot") << false;
        QTest::newRow("driving") << true;
    }

    void othersAreInTheWayButNeverPush()
    {
        QFETCH(bool, driving);
        Gathering gathering(worldWith(""));
        Shared game(gathering, {.startAt = Place{.by = driving ? std::optional(VehicleKind::Car)
                                                               : std::nullopt}});
        Guest& blocker = gathering.add({0, -8});
        gathering.add({0, 39});
        gathering.add({0, 41});
        game.playTogether(1);
        QCOMPARE(game.runtime.remotePlayers().inSight().size(), 3);
        QCOMPARE(game.runtime.remotePlayers().obstacles().size(), 2);
        game.commands.setControls({.forward = 1});
        game.playTogether(4);
        QCOMPARE_NEAR(game.feet().z, driving ? -5.9F : -7.4F, 0.3F);

        game.commands.setControls({});
        const Vec3 stood = game.feet();
        blocker.velocity = {0, 0, 3};
        game.playTogether(2);
        QCOMPARE_LT(glm::distance(game.feet(), stood), 0.1F);
    }

    void aFrozenViewStaysInTheRoom()
    {
        Gathering gathering(worldWith(""));
        Shared game(gathering);
        game.playTogether(1);
        game.runtime.simulation().setFrozen(true);
        game.playTogether(0.1);
        const float hour = game.runtime.clock().hour;
        game.playTogether(30);
        QVERIFY(game.runtime.client().joined() && game.runtime.clock().hour == hour);
        game.runtime.simulation().setFrozen(false);
        game.playTogether(0.1);
        QCOMPARE_NEAR(game.runtime.clock().hour, gathering.room.hour(), 0.005F);
    }

    void aCrowdCostsNoMoreDrawsAndAllocatesNothing()
    {
        const auto listsWith = [](int crowd, std::size_t& allocations) {
            Gathering gathering(island());
            Shared game(gathering, {.preset = Preset::Low});
            game.playTogether(0.5);
            for (int index = 0; index < crowd; ++index) {
                const Vec2 at = directionOf(index) * (4 + index * 8.0F / crowd);
                gathering.guests
                    .emplace_back(gathering,
                                  JoinOptions{.at = Place{.at = at, .y = island()->onGround(at).y}})
                    .velocity = lifted(directionOf(index) * 0.2F, 0);
            }
            game.playTogether(3);
            for (int frame = 0; frame < 30; ++frame) {
                gathering.step();
                // The wire in memory keeps a copy of each message sent.
                const std::size_t sent = game.wire.sent.size();
                const std::size_t before = allocationsSoFar();
                game.frameWithoutBuilds();
                allocations += sent == game.wire.sent.size() ? allocationsSoFar() - before : 0;
            }
            return std::pair(game.runtime.lists().drawCalls(), game.runtime.lists().counts.others);
        };
        std::size_t allocations = 0;
        const auto [fewDraws, few] = listsWith(20, allocations);
        const auto [manyDraws, many] = listsWith(200, allocations);
        QCOMPARE(few, 20);
        QCOMPARE(many, 200);
        QCOMPARE_LE(manyDraws, fewDraws + 2);
        QCOMPARE(allocations, 0);
    }

    void theNearestOnScreenAreTaggedWithTwoRaysAFrame()
    {
        Gathering gathering(worldWith(""));
        Shared game(gathering);
        const Guest& nearest = gathering.add({0.5F, -3});
        const Guest& behind = gathering.add({0, 12});
        const Guest& farthest = gathering.add({0, -34});
        addCrowd(gathering, 80, {0, -14});
        game.playTogether(1);
        const std::int64_t rays = game.runtime.nameTags().raysCast();
        game.playTogether(1);
        QCOMPARE(game.runtime.nameTags().raysCast() - rays, 2 * 60);
        QCOMPARE(game.runtime.nameTags().shown().size(), 24);
        QVERIFY(game.tagged(nearest) && !game.tagged(behind) && !game.tagged(farthest));
    }

    void aWallHidesATagWithinHalfASecond_data()
    {
        QTest::addColumn<int>("stepsPerFrame");
        QTest::newRow("60 fps") << 1;
        QTest::newRow("30 fps") << 2;
        QTest::newRow("15 fps") << 4;
    }

    void aWallHidesATagWithinHalfASecond()
    {
        QFETCH(int, stepsPerFrame);
        // The second hut is behind the player, where a ray that did not stop would meet it.
        Gathering gathering(worldWith(piece("hut", {6, -5}) + piece("hut", {0, -14})));
        Shared game(gathering);
        Guest& hider = gathering.add({0, -9});
        addCrowd(gathering, 40, {-10, -26});
        const auto play = [&](int steps) {
            for (int step = 1; step <= steps; ++step) {
                gathering.step();
                if (step % stepsPerFrame == 0)
                    game.frame(60.0 / stepsPerFrame);
            }
        };
        play(240);
        QVERIFY(game.tagged(hider));
        hider.client.travel({.at = {8, -9}});
        const auto arrived = [&] {
            return std::ranges::any_of(
                game.runtime.remotePlayers().inSight(),
                [](const RemotePlayer& other) { return other.avatar.feet.x == 8; });
        };
        while (!arrived())
            play(stepsPerFrame);
        play(28);
        QVERIFY(!game.tagged(hider));
    }

    void botsWalkTheSquareAndKeepToDryLand()
    {
        for (const std::optional<Vec2> square : {std::optional(Vec2()), std::optional<Vec2>()}) {
            Gathering gathering(island());
            std::deque<Gathering::Wire> wires;
            std::deque<Bot> bots;
            for (Seed seed = 0; seed < 30; ++seed)
                bots.emplace_back(wires.emplace_back(gathering), island(), square, seed);
            for (std::int64_t step = 0; step < 1800; step += RoomClient::kStepsPerMove) {
                gathering.play(0.1);
                for (Bot& bot : bots)
                    bot.advance(gathering.now, step);
            }
            QCOMPARE_GT(gathering.room.movesTaken(), 30 * 295);
            for (const Gathering::Wire& wire : wires) {
                const Room::Occupant& player = gathering.room.player(wire.player.value());
                QCOMPARE(player.refusedMoves, 0);
                QVERIFY(!square || glm::length(flat(player.move.posture.feet)) <= 15);
                QCOMPARE_GT(island()->onGround(flat(player.move.posture.feet)).y, -0.5F);
            }
        }
    }

    void aWeaponShowsToSomeoneWhoComesLater()
    {
        Gathering gathering(worldWith(""));
        Guest& armed = gathering.add({});
        gathering.play(1);
        gathering.room.setHero(*armed.wire.player, {.weapons = 0b100, .wielded = kSabre});
        gathering.play(1);
        const Guest& later = gathering.add({5, 0});
        gathering.play(1);
        QCOMPARE(later.sees(armed)->arms.weapon, kSabre);

        armed.client.travel({.at = {9, 9}});
        gathering.play(1);
        QCOMPARE(later.sees(armed)->arms.weapon, kSabre);
    }

    void aVehicleHasTheSamePaintForItsDriverAndForOthers()
    {
        for (const VehicleKind kind : standard().allVehicles()) {
            Gathering gathering(worldWith(""));
            Shared game(gathering);
            gathering.add({0, -14}).posture.stance = Posture::at(standard(), {}, 0, kind).stance;
            game.playTogether(0.5);
            game.commands.travelTo({.by = kind});
            game.playTogether(1);
            const auto draws = game.runtime.lists()[Pass::Main];
            // The bodies are the only things whose second dye is the trim's, and which have no
            // third.
            const auto bodies = std::ranges::find_if(draws, [](const Draw& draw) {
                return draw.table && draw.copies() == 2 &&
                       draw.table->rows()[0].data.z == 0xF6E7C1 &&
                       draw.table->rows()[0].data.w == 0;
            });
            QVERIFY(bodies != draws.end());
            QVERIFY(bodies->table->rows()[0].data == bodies->table->rows()[1].data);
        }
    }
};

const Suite kRemotePlayersSuite = Suite::of<RemotePlayersTest>();

} // namespace sf::test

#include "tst_RemotePlayers.moc"
