#include "core/Solo.h"
#include "support/Suite.h"
#include "support/Worlds.h"

namespace sf::test {

class RoomTest : public QObject {
    Q_OBJECT

private slots:
    void thePlayerJoinsAndReportsByMessages()
    {
        Solo solo(worldWith(""), {.playerName = "Walker"});
        solo.runtime.setControls({.forward = 1, .run = true});
        solo.play(5);
        QCOMPARE(solo.link.player().name, "Walker");
        QCOMPARE(solo.link.player().refusedMoves, 0);
        QCOMPARE_LT(glm::distance(solo.link.player().place.feet, solo.feet()), 1.0F);
        QCOMPARE_LT(solo.feet().z, -35.0F);
    }

    void undoesImpossibleMoves()
    {
        Room room(worldWith(""));
        const Room::Seat seat = room.connect();
        room.receive(seat, message::Join{});
        for (const Vec3 feet : {Vec3(500, 0, 0), Vec3(std::nanf(""))})
            room.receive(seat, message::Move{feet, 0, room.player(seat).place.epoch});
        QCOMPARE(room.player(seat).refusedMoves, 2);
        QVERIFY(room.player(seat).place.feet == Vec3(0));
    }

    void ignoresMovesFromBeforeATravel()
    {
        Room room(worldWith(""));
        const Room::Seat seat = room.connect();
        room.receive(seat, message::Join{});
        const message::Move late{{1, 0, 0}, 0, room.player(seat).place.epoch};
        room.receive(seat, message::Travel{{300, 0}});
        room.receive(seat, late);
        QCOMPARE(room.player(seat).place.feet.x, 300.0F);
        QCOMPARE(room.player(seat).refusedMoves, 0);
    }

    void ignoresThoseWhoHaveNotJoined()
    {
        Room room(worldWith(""));
        const Room::Seat seat = room.connect();
        room.receive(seat, message::Clock{3});
        QCOMPARE(room.hour(), 10.0F);
        QVERIFY(!room.nextFor(seat));
    }

    void theHourRunsAndWraps()
    {
        Solo solo(worldWith(""), {.clock = message::Clock{23.75F}});
        solo.play(30, 10);
        QCOMPARE_NEAR(solo.runtime.frame().hour, 0.25F, 0.005F);
        QCOMPARE(solo.runtime.frame().daylight.lamps, 1.0F);
        solo.runtime.setClock({12, false});
        solo.play(30, 10);
        QCOMPARE(solo.runtime.frame().hour, 12.0F);
        QCOMPARE(solo.runtime.frame().daylight.lamps, 0.0F);
    }
};

const Suite kRoomSuite = Suite::of<RoomTest>();

} // namespace sf::test

#include "tst_Room.moc"
