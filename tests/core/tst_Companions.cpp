#include "core/Actor.h"
#include "core/Together.h"
#include "support/Suite.h"
#include "support/Worlds.h"

namespace sf::test {
namespace {

/// The first is in a vehicle at the origin, and the second stands beside it.
struct Outing : Together {
    explicit Outing(VehicleKind by = VehicleKind::Car, const std::string& more = {})
        : Together(worldWith(more), {.by = by}, {.at = {2.5F, 0}})
    {
        frames(1);
    }

    void frames(double seconds)
    {
        for (long steps = std::lround(Seconds(seconds) / kStep); steps > 0; --steps)
            frame();
    }

    void getIn()
    {
        QCOMPARE(second.runtime.offer().kind, Interaction::Ride);
        second.commands.perform(Action::Use);
        frames(0.5);
        QVERIFY(second.runtime.player().pose().ride);
    }

    Vec3 passenger() const { return second.runtime.player().pose().avatar.feet; }
    Vec3 driver() const { return first.runtime.player().pose().avatar.feet; }
};

} // namespace

class CompanionsTest : public QObject {
    Q_OBJECT

private slots:
    void aPassengerRidesAlongAndGetsOutBeside()
    {
        Outing outing(VehicleKind::Car, "[flag.toll]\n[[trigger]]\nat = [0, -40]\nsize = [20, 4, "
                                        "2]\nwhile = 'driving'\nset = { toll = true }");
        outing.getIn();
        outing.first.commands.setControls({.forward = 1});
        outing.second.commands.setControls({.right = 1});
        outing.frames(5);
        QCOMPARE_LT(outing.passenger().z, -60);
        QCOMPARE_LT(glm::distance(outing.passenger(), outing.driver()), 10);
        QCOMPARE(outing.second.runtime.offer().kind, Interaction::Nothing);
        QCOMPARE(outing.second.runtime.story().flags()[1], 1);
        QCOMPARE(outing.first.runtime.remotePlayers().inSight()[0].driver,
                 outing.first.wire.player);

        outing.first.commands.setControls({.jump = true});
        outing.second.commands.setControls({});
        outing.frames(3);
        outing.second.commands.perform(Action::Use);
        outing.frames(1);
        QVERIFY(!outing.second.runtime.player().pose().ride);
        QCOMPARE_LT(glm::distance(outing.passenger(), outing.driver()), 4);
        outing.second.commands.setControls({.right = 1});
        outing.frames(2);
        QCOMPARE_GT(glm::distance(outing.passenger(), outing.driver()), 6);
        QCOMPARE(outing.gathering.room.movesUndone(), 0U);
    }

    void aPassengerWhosePilotLeavesIsPutOnTheGround()
    {
        Outing outing(VehicleKind::Plane);
        outing.getIn();
        outing.first.commands.setControls({.forward = 1, .jump = true});
        outing.frames(10);
        QCOMPARE_GT(outing.passenger().y, 20);
        outing.second.wire.send(messageOf(message::Ride{}));
        outing.frames(0.5);
        QVERIFY(outing.second.runtime.player().pose().ride);

        outing.gathering.room.dismiss(*outing.first.wire.player, DisconnectReason::Silent);
        outing.frames(0.5);
        QVERIFY(!outing.second.runtime.player().pose().ride);
        QCOMPARE_LT(outing.passenger().y, 0.1F);
        QCOMPARE_LT(outing.passenger().z, -100);
    }

    void aPassengerTravelsWithTheCarAndIsLetOutWithItsDriver()
    {
        Outing outing;
        outing.getIn();
        outing.first.commands.travelTo({.at = {600, 0}, .by = VehicleKind::Car});
        outing.frames(2);
        QVERIFY(outing.second.runtime.player().pose().ride);
        QCOMPARE_LT(glm::distance(outing.passenger(), Vec3(600, 0, 0)), 1);
        outing.first.commands.perform(Action::Use);
        outing.frames(1);
        QVERIFY(!outing.second.runtime.player().pose().ride);
        QCOMPARE(outing.second.runtime.player().activity(), Activity::Walking);
    }

    void noSeatIsTakenFromAfarOrTwiceOrOfSomeoneOnFoot()
    {
        Outing outing;
        const auto refused = [&](Vec2 at, const Together::Client& of) {
            Guest& guest = outing.gathering.add(at);
            outing.frames(0.3);
            guest.client.request(message::Ride{of.wire.player});
            outing.frames(0.3);
            return !guest.remotePlayers.driver() && guest.wire.all<message::Declined>().size() == 1;
        };
        QVERIFY(refused({30, 0}, outing.first));
        QVERIFY(refused({5, 0}, outing.second));
        outing.getIn();
        QVERIFY(refused({-3, 0}, outing.first));
    }

    void othersSeeAParkedCarInItsOwnersPaintEvenIfTheyComeLater()
    {
        Outing outing(VehicleKind::Car,
                      "[wear.rose]\nslot = 'paint'\nfree = true\ncolour = '#ff8080'");
        outing.first.commands.dress({"stout", "", "cap", "", "rose"});
        outing.first.commands.perform(Action::Use);
        outing.frames(1);
        const Guest& late = outing.gathering.add({20, 0});
        outing.frames(1);
        const RemotePlayer& owner = *late.remotePlayers.find(*outing.first.wire.player);
        QCOMPARE_LT(glm::length(owner.parked.value().position), 0.5F);
        QCOMPARE((*outing.gathering.world->content)[owner.outfit[WearSlot::Hat]].name, "cap");
        const auto isRose = [](const Entity& entity) {
            const auto* vehicle = std::get_if<VehicleState>(&entity.detail);
            return vehicle && vehicle->paint.number == 1;
        };
        QCOMPARE(std::ranges::count_if(outing.second.runtime.entities().pool().all(), isRose), 1);
        // People walk round it, where they would stop for a player.
        QCOMPARE(outing.second.runtime.remotePlayers().parked().size(), 1U);
        QCOMPARE(outing.second.runtime.remotePlayers().obstacles().size(), 2U);

        outing.first.commands.perform(Action::Use);
        outing.frames(1);
        QVERIFY(!late.remotePlayers.find(*outing.first.wire.player)->parked);
    }

    void othersSeeEachGestureAndADodge()
    {
        Outing outing;
        const AvatarPose& seen = outing.first.runtime.remotePlayers().inSight()[0].avatar;
        for (const Gesture gesture : numbered<Gesture>(kGestureNames.size())) {
            outing.second.commands.gesture(gesture);
            outing.frames(1);
            QVERIFY(seen.waving == 1 && seen.gesture == gesture);
        }
        outing.second.commands.perform(Action::Dodge);
        outing.frames(0.25);
        QCOMPARE_GT(seen.rolled, 0);
        for (int roll = 0; roll < 40; ++roll) {
            outing.second.commands.setControls({.right = 1, .run = true});
            outing.second.commands.perform(Action::Dodge);
            outing.frames(0.2);
        }
        QCOMPARE_GT(outing.passenger().x, 65);
        QCOMPARE(outing.gathering.room.movesUndone(), 0U);
        QVERIFY(outing.second.wire.all<message::Declined>().empty());
    }
};

const Suite kCompanionsSuite = Suite::of<CompanionsTest>();

} // namespace sf::test

#include "tst_Companions.moc"
