#include "core/Solo.h"
#include "streaming/StreamingReport.h"
#include "support/Suite.h"
#include "support/Worlds.h"

namespace sf::test {
namespace {

struct Streamed {
    explicit Streamed(WorldPtr streamed) : world(std::move(streamed)) {}

    void tick(Vec2 at, Vec2 velocity, const StreamingBudget& budget = {})
    {
        streamer.tick(at, velocity, {}, budget);
        runner.finishAll();
    }

    void settleAt(Vec2 at, Vec2 velocity = {})
    {
        do {
            tick(at, velocity);
        } while (!streamer.settled());
    }

    UnitState stateOf(std::size_t piece) const
    {
        return streamer.stateOf(UnitKey::pieces(streamer.batchIndex().batchOf(piece)));
    }

    WorldPtr world;
    HeldRunner runner;
    MeshStore meshes;
    Streamer streamer{world, runner, meshes};
    const Streamer::Counters& counters = streamer.counters();
};

} // namespace

class StreamerTest : public QObject {
    Q_OBJECT

private slots:
    void buildsAt260AndDropsPast340FromAPiecesEdge()
    {
        Streamed run(worldWith(piece("hut", {})));
        const float edge = run.world->pieces[0].radius;
        run.settleAt({edge + 261, 0});
        QCOMPARE(run.stateOf(0), UnitState::Unbuilt);
        run.settleAt({edge + 259, 0});
        QCOMPARE(run.stateOf(0), UnitState::Built);
        run.settleAt({edge + 339, 0});
        QCOMPARE(run.stateOf(0), UnitState::Built);
        run.settleAt({edge + 341, 0});
        QCOMPARE(run.stateOf(0), UnitState::Unbuilt);
    }

    void measuresHorizontallyToTheLineAhead()
    {
        Streamed run(worldWith(piece("hut", {400, 0}) + piece("hut", {80, 255}) +
                               piece("hut", {-270, 0}) +
                               "[[piece]]\nprefab = 'hut'\nat = [-200, 900, 0]"));
        run.settleAt({}, {80, 0});
        QCOMPARE(run.stateOf(0), UnitState::Built);
        QCOMPARE(run.stateOf(1), UnitState::Built);
        QCOMPARE(run.stateOf(2), UnitState::Unbuilt);
        QCOMPARE(run.stateOf(3), UnitState::Built);
    }

    void buildsLandmarksToTheHorizon()
    {
        Streamed run(worldWith("[prefab.tower]\nlandmark = true\nparts = [{ use = 'hut' }]" +
                               piece("tower", {1400, 0}) + piece("tower", {-1600, 0})));
        run.settleAt({});
        QCOMPARE(run.stateOf(0), UnitState::Built);
        QCOMPARE(run.stateOf(1), UnitState::Unbuilt);
    }

    void buildsByPriorityThenNearestFirst()
    {
        Streamed run(
            worldWith(piece("hut", {5, 0}, "priority = 'decoration'") + piece("hut", {200, 0}) +
                      piece("hut", {0, 10}, "priority = 'scenery'") + piece("hut", {0, -100})));
        std::vector<std::size_t> order;
        do {
            run.tick({}, {}, {.jobs = 1});
            for (std::size_t index = 0; index < 4; ++index) {
                if (run.stateOf(index) == UnitState::Built && !std::ranges::contains(order, index))
                    order.push_back(index);
            }
        } while (!run.streamer.settled());
        QCOMPARE(order, (std::vector<std::size_t>{3, 1, 2, 0}));
    }

    void handsOverWithinTheBudget()
    {
        Streamed run(island());
        constexpr StreamingBudget kBudget{.bytes = 150'000};
        do {
            const std::size_t before = run.counters.bytes;
            run.tick({}, {}, kBudget);
            QVERIFY(run.counters.bytes - before <= kBudget.bytes || run.counters.arrived == 1);
        } while (!run.streamer.settled());
    }

    void doesNotThrashOnABoundary()
    {
        Streamed run(island());
        const auto pace = [&] {
            for (int tick = 0; tick < 120; ++tick) {
                const float phase = 2 * kPi * tick / 120;
                run.tick({256 + 3 * std::sin(phase), 0}, {8 * std::cos(phase), 0});
            }
        };
        pace();
        pace();
        const Streamer::Counters before = run.counters;
        for (int round = 0; round < 10; ++round)
            pace();
        QCOMPARE(run.counters.builds, before.builds);
        QCOMPARE(run.counters.drops, before.drops);
    }

    void buildsEachUnitOnceAndInTimeAt80MetresASecond()
    {
        Streamed run(island());
        const Vec2 velocity = directionOf(1.2F) * 80.0F;
        Vec2 at = velocity * -10.0F;
        run.settleAt(at, velocity);
        std::set<UnitKey> everBuilt;
        for (int tick = 0; tick < 20 * 60; ++tick, at += velocity / 60.0F) {
            for (const Unit& unit : run.streamer.units()) {
                if (unit.state == UnitState::Built)
                    everBuilt.insert(unit.key);
            }
            QCOMPARE(run.counters.builds, std::ssize(everBuilt));
            run.tick(at, velocity);
            for (const auto& [index, piece] : std::views::enumerate(run.world->pieces))
                QVERIFY(glm::distance(piece.anchor(), at) > 220 ||
                        run.streamer.stateOfPiece(index) == UnitState::Built);
        }
        QCOMPARE(run.counters.staleBuilds, 0);
    }

    EXHAUSTIVE void fiftyTripsLeaveTheSameMeshes()
    {
        Streamed run(island());
        run.settleAt({});
        const int meshes = run.meshes.count();
        const std::size_t bytes = run.counters.bytes;
        for (int trip = 0; trip < 50; ++trip) {
            run.settleAt({9000, 0});
            QCOMPARE(run.counters.piecesBuilt, 0);
            run.settleAt({});
        }
        QCOMPARE(run.meshes.count(), meshes);
        QCOMPARE(run.counters.bytes, bytes);
        QCOMPARE_LE(std::ssize(run.meshes.entries()), 2 * meshes);
    }

    void dropsBuildsThatFinishTooLate()
    {
        Streamed run(island());
        run.streamer.tick({}, {}, {}, {});
        run.settleAt({9000, 0});
        Streamed direct(island());
        direct.settleAt({9000, 0});
        QCOMPARE_GT(run.counters.staleBuilds, 0);
        QCOMPARE(run.meshes.count(), direct.meshes.count());
    }

    void aTickCostsTheSameInAWorldThirtyTimesLarger()
    {
        const auto examined = [](int half) {
            std::string rows;
            for (int z = -half; z <= half; z += 40)
                rows += formatted(
                    "[[row]]\nprefab = 'hut'\nevery = 40\npoints = [[{}, {}], [{}, {}]]\n", -half,
                    z, half, z);
            Streamed run(worldWith(rows, 16384));
            run.settleAt({});
            return run.counters.examined;
        };
        QCOMPARE(examined(4000), examined(720));
    }

    void theWorkerBuildsWhatTheCallerWould()
    {
        WorkerThread worker;
        MeshStore meshes;
        Streamer streamer(island(), worker, meshes);
        while (!streamer.settled())
            streamer.tick({}, {}, {}, {});
        Streamed direct(island());
        direct.settleAt({});
        QCOMPARE(streamer.counters().bytes, direct.counters.bytes);
    }
};

const Suite kStreamerSuite = Suite::of<StreamerTest>();

} // namespace sf::test

#include "tst_Streamer.moc"
