#include "authoring/Explanation.h"
#include "authoring/Picking.h"
#include "base/Text.h"
#include "core/Solo.h"
#include "support/Suite.h"
#include "support/Worlds.h"

namespace sf::test {

class InspectionTest : public QObject {
    Q_OBJECT

private slots:
    void saysWhyAPieceIsNotBuiltOrNotDrawn()
    {
        Solo solo(
            worldWith(piece("lamp", {312, 0}) + piece("hut", {0, -30}) + piece("hut", {0, 130})));
        solo.settle();
        QCOMPARE(explain(solo.runtime, 0)[0], "not built: 312 m away, builds at 260");
        QCOMPARE(listed(explain(solo.runtime, 1)),
                 "built: 27 m away, drops at 340, drawn at near detail, 10 triangles: its batch is "
                 "within 85 m of the camera");
        QCOMPARE(explain(solo.runtime, 2)[1], "not drawn: out of view");
    }

    void saysWhatAQueuedPieceWaitsFor()
    {
        std::string body = piece("lamp", {0, -310}) + piece("hut", {0, -265});
        for (const int z : {-300, -370})
            body += formatted(
                "[[row]]\nprefab = 'hut'\npoints = [[-280, {0}], [240, {0}]]\nevery = 40\n", z);
        Solo solo(worldWith(body));
        solo.settle();
        solo.commands.inspect(
            [&](Inspection& inspection) { inspection.overrides.buildDistance = 500; });
        solo.frameWithoutBuilds();
        QCOMPARE(explain(solo.runtime, 1)[0],
                 "building now, or waiting for its turn to be handed to the renderer");
        QCOMPARE(explain(solo.runtime, 0)[0], "queued behind 29 structure pieces");
    }

    void saysWhyALampHasNoSlot()
    {
        Solo solo(worldWith("[[piece]]\nprefab = 'lamp'\nat = [12, -4.4, 0]\n"
                            "[[row]]\nprefab = 'lamp'\npoints = [[1, 0], [10, 0]]\nevery = 1"));
        solo.settle();
        QCOMPARE(explain(solo.runtime, 0).back(),
                 "lamp #1, no slot: ranked 11th, 12 m away, 3 m below");
        QCOMPARE(explain(solo.runtime, 1).back(), "lamp #2, holds slot 1");
    }

    void theFreeCameraTakesStreamingAlongUnlessItIsHeld()
    {
        Solo solo(worldWith(piece("hut", {0, -30}) + piece("hut", {0, 900})));
        solo.settle();
        solo.commands.inspect([&](Inspection& inspection) {
            inspection.freeCamera = solo.runtime.frame().camera;
            inspection.held = true;
        });
        solo.commands.turnCamera(kPi, -solo.runtime.inspection().freeCamera->pitch);
        solo.commands.setControls({.forward = 1, .run = true});
        solo.play(20);
        QVERIFY(solo.feet() == Vec3(0));
        QCOMPARE_GT(solo.runtime.frame().eye().position.z, 700);
        QCOMPARE(solo.runtime.lists().counts.things, 1);
        QCOMPARE(solo.runtime.streamer().stateOfPiece(1), UnitState::Unbuilt);
        solo.commands.inspect([](Inspection& inspection) { inspection.held = false; });
        solo.settle();
        QCOMPARE(solo.runtime.streamer().stateOfPiece(0), UnitState::Unbuilt);
        QCOMPARE(solo.runtime.streamer().stateOfPiece(1), UnitState::Built);
    }

    void eachOverlayDrawsLinesAndWakesAFrozenWorld()
    {
        Solo solo(worldWith(piece("hut", {0, -12}) + piece("lamp", {3, -8})));
        solo.runtime.simulation().setFrozen(true);
        solo.settle();
        solo.play(2);
        const int bare = solo.runtime.lists().drawCalls();
        for (std::size_t overlay = 0; overlay < kOverlayCount; ++overlay) {
            QVERIFY(!solo.runtime.wantsFrame());
            solo.commands.inspect(
                [&](Inspection& inspection) { inspection.overlays = 1 << overlay; });
            QVERIFY(solo.runtime.wantsFrame());
            solo.frame();
            QCOMPARE(solo.runtime.lists().drawCalls(), bare + 1);
        }
    }

    void picksTheNearestPieceThatIsSeen()
    {
        const WorldPtr world =
            worldWith("[terrain]\nhill = [{ at = [60, 0], radius = 20, height = 15 }]" +
                      piece("hut", {0, -40}) + piece("hut", {0, -20}) + piece("hut", {10, -20}) +
                      piece("hut", {100, 0}));
        const Camera north{{0, 2, 0}};
        QCOMPARE(pieceSeenAt(*world, north, {0.5F, 0.5F}, 500), 1U);
        QCOMPARE(pieceSeenAt(*world, north, {0.8F, 0.5F}, 500), 2U);
        QCOMPARE(pieceSeenAt(*world, north, {0.5F, 0.1F}, 500), std::nullopt);
        QCOMPARE(pieceSeenAt(*world, {{0, 2, 0}, -kPi / 2}, {0.5F, 0.5F}, 500), std::nullopt);
        QCOMPARE(pieceSeenAt(*world, cameraFacing(world->pieces[3]), {0.5F, 0.5F}, 500), 3U);
    }
};

const Suite kInspectionSuite = Suite::of<InspectionTest>();

} // namespace sf::test

#include "tst_Inspection.moc"
