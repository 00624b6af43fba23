#include "base/Digest.h"
#include "core/Solo.h"
#include "profiling/Recorder.h"
#include "support/Models.h"
#include "support/Suite.h"
#include "support/Worlds.h"

#include <list>

namespace sf::test {
namespace {

/// A game whose world is edited, with a digest of each mesh that a renderer would hold.
struct Edited : Solo {
    using Solo::Solo;

    /// Of each unit, whatever its key.
    std::multiset<Seed> contents()
    {
        settle();
        std::multiset<Seed> all;
        for (const Unit& unit : runtime.streamer().units()) {
            Seed sum = 0;
            for (const MeshId mesh : {unit.meshes.near, unit.meshes.far}) {
                if (mesh && !digests.contains(mesh.generation))
                    digests[mesh.generation] = runtime.meshes().takeContents(mesh).digest();
                sum = mixed(sum, digests[mesh.generation]);
            }
            for (const ScatterInstance& item : unit.scattered) {
                if (item.rank < kInfinity)
                    sum = Digest::of(sum, item.centre, runtime.world().prefabs[item.prefab].name);
            }
            all.insert(sum);
        }
        return all;
    }

    std::map<std::uint32_t, Seed> digests;
};

/// Each of `dials` changes one thing about the world.
WorldPtr worldAt(const std::array<int, 10>& dials)
{
    const auto [hill, road, hut, pad, colour, woods, extra, model, copies, clearing] = dials;
    std::string text = formatted(R"(
        [terrain]
        roll = 4
        hill = [{{ at = [{}, 90], radius = 60, height = 15 }}]
        [[road]]
        name = "lane"
        points = [[-90, 30], [0, {}], [90, 30]]
        colour = "#aa9977"
        [prefab.tree]
        parts = [{{ shape = "cylinder", size = [2, 6, 2], colour = "#2288{:02}" }}]
        [prefab.crate]
        model = "a.glb"
        [[scatter]]
        name = "woods"
        prefab = "tree"
        spacing = {}
        clearance = 9
        within = {{ at = [40, -40], radius = 120 }})",
                                 hill * 40, 30 + road * 9, colour / 2, 11 - woods / 2);
    text += piece("hut", {30 + hut * 30, -50}) + piece("hut", {60, -70}, pad ? "pad = 9" : "") +
            piece("lamp", {20, -20}, formatted("clear = {}", clearing * 25));
    if (extra)
        text += "[prefab.aardvark]\npad = true\nparts = [{ use = 'hut' }]" +
                piece("aardvark", {-60, -64});
    for (int copy = 0; copy <= copies + 1; ++copy)
        text += piece("crate", {copy * 5, -12});
    return worldWith(text, 512, {{"a.glb", glbOf(boxCorners({Vec3(0), Vec3(1 + model)}))}});
}

} // namespace

class EditingTest : public QObject {
    Q_OBJECT

private slots:
    void afterAnyEditWhatIsBuiltEqualsAFreshBuild()
    {
        Random random(11);
        std::array<int, 10> dials{};
        Edited edited(worldAt(dials), {.preset = Preset::Low});
        edited.contents();
        for (std::size_t round = 0; round < 30; ++round) {
            const auto turn = [&](int& dial) { dial = (dial + 1) % 3; };
            turn(dials[round % dials.size()]);
            if (round >= 20) {
                // A second edit comes while the first one's builds are in flight.
                edited.replace(worldAt(dials));
                edited.frameWithoutBuilds();
                turn(dials[random.below(dials.size())]);
            }
            edited.replace(worldAt(dials));
            Edited fresh(worldAt(dials), {.preset = Preset::Low});
            QVERIFY2(edited.contents() == fresh.contents(), qPrintable(QString::number(round)));
            QCOMPARE(edited.runtime.meshes().count(), fresh.runtime.meshes().count());
        }
    }

    void movingOnePieceRebuildsLittleAndHidesNothing()
    {
        const std::string far = piece("hut", {-100, -100});
        Edited game(worldWith(far + piece("hut", {10, -30})));
        game.settle();
        const Streamer& streamer = game.runtime.streamer();
        const int built = streamer.counters().built;
        QCOMPARE(game.replace(worldWith("# A remark\n" + far + piece("hut", {10, -30}))), 0);

        // Its batch, and the coarse tiles that hold its stand-in.
        QCOMPARE(game.replace(worldWith(far + piece("hut", {14, -30}))), 1 + kCoarsestLevel);
        game.frameWithoutBuilds();
        QCOMPARE(streamer.counters().built, built);
        QVERIFY(!game.runtime.loading());
        game.settle();
        QCOMPARE(streamer.recordOf(streamer.batchIndex().batchOf(0)).builds, 1);
        QCOMPARE(streamer.recordOf(streamer.batchIndex().batchOf(1)).builds, 2);
    }

    void keepsThePlayerTheCameraTheHourAndTheSelection()
    {
        Edited game(worldWith(piece("hut", {50, 0})), {.clock = message::Clock{21, false}});
        game.commands.setControls({.forward = 1});
        game.play(2);
        game.commands.setControls({});
        game.commands.turnCamera(1, 0.2F);
        game.commands.inspect([](Inspection& inspection) { inspection.selected = 0; });
        game.play(1);
        const Camera camera = game.runtime.frame().camera;
        game.replace(worldWith(piece("lamp", {70, 0}) + piece("hut", {50, 0})));
        game.play(1);
        QVERIFY(glm::distance(game.runtime.frame().camera.position, camera.position) < 0.01F);
        QCOMPARE(game.runtime.frame().hour, 21.0F);
        QCOMPARE(game.runtime.inspection().selected, 1U);
        QVERIFY(game.runtime.client().joined());
    }

    void aFrameInFlightCanBeRecordedAfterItsPiecesHaveGone()
    {
        Edited game(worldWith(piece("hut", {0, -30})));
        Recorder recorder(game.runtime);
        while (game.runtime.streamer().counters().arrived == 0)
            game.frame();
        game.replace(worldWith(""));
        recorder.followWorld();
        recorder.notePresented();
        recorder.observe();
        QCOMPARE(game.runtime.streamer().counters().arrived, 0);
    }

    void liftsThePlayerOutOfNewGroundAndNewWalls()
    {
        Edited game(worldWith(""));
        game.settle();
        game.replace(worldWith("[terrain]\nheight = 20"));
        game.play(0.5);
        QCOMPARE(game.feet().y, 20.0F);
        game.replace(worldWith("[terrain]\nheight = 20" + piece("hut", {})));
        game.play(0.5);
        QVERIFY(std::abs(game.feet().y - 24) < 0.01F);
    }
};

const Suite kEditingSuite = Suite::of<EditingTest>();

} // namespace sf::test

#include "tst_Editing.moc"
