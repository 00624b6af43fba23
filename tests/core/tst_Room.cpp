#include "core/Gathering.h"
#include "core/Solo.h"
#include "support/Suite.h"
#include "support/Worlds.h"

namespace sf::test {

using Wire = Gathering::Wire;

class RoomTest : public QObject {
    Q_OBJECT

private slots:
    void init() { m_gathering.emplace(worldWith("")); }

    void thePlayerJoinsAndReportsByMessages()
    {
        Solo solo(worldWith(""), {.playerName = "Walker"});
        solo.commands.setControls({.forward = 1, .run = true});
        solo.play(5);
        QCOMPARE(solo.link.player().account.identity.name, "Walker");
        QCOMPARE(solo.link.player().refusedMoves, 0);
        QCOMPARE_LT(glm::distance(solo.link.player().move.posture.feet, solo.feet()), 1.0F);
        QCOMPARE_LT(solo.feet().z, -35.0F);
    }

    void theHourRunsAndWraps()
    {
        Solo solo(worldWith(""), {.clock = message::Clock{23.75F}});
        solo.play(30, 10);
        QCOMPARE_NEAR(solo.runtime.frame().hour, 0.25F, 0.005F);
        QCOMPARE(solo.runtime.frame().daylight.lamps, 1.0F);
        solo.commands.setClock({12, false});
        solo.play(30, 10);
        QCOMPARE(solo.runtime.frame().hour, 12.0F);
        QCOMPARE(solo.runtime.frame().daylight.lamps, 0.0F);
    }

    void theHourIsSharedAndAGuestCannotSetIt()
    {
        Guest& early = m_gathering->add({});
        m_gathering->play(30);
        const Guest& late = m_gathering->add({});
        early.client.setClock({3});
        m_gathering->play(30);
        QCOMPARE_NEAR(early.client.clock().hour, 11, 0.005F);
        QCOMPARE_NEAR(late.client.clock().hour, 11, 0.005F);
        QCOMPARE(early.wire.all<message::Declined>().size(), 1);
    }

    void undoesImpossibleMovesAndDropsWhoeverKeepsOn()
    {
        Wire& wire = m_gathering->addBare();
        move(wire, {500, 0, 0});
        QCOMPARE(playerOf(wire).refusedMoves, 1);
        QVERIFY(playerOf(wire).move.posture.feet == Vec3(0));
        for (int count = 0; count < 19; ++count)
            move(wire, {0, 300, 0});
        QVERIFY(!wire.reason);
        move(wire, {0, 300, 0});
        QVERIFY(wire.reason == DisconnectReason::ImpossibleMoves);
    }

    void manySmallMovesBuyNoSpeed()
    {
        Wire& wire = m_gathering->addBare();
        for (int count = 0; count < 300 && playerOf(wire).refusedMoves == 0; ++count) {
            move(wire, playerOf(wire).move.posture.feet + Vec3(4, 0, 0));
            m_gathering->play(1.0 / 30);
        }
        QCOMPARE_LT(playerOf(wire).move.posture.feet.x, 120.0F);
    }

    void takesMovesThatTheNetworkHeldUp()
    {
        Wire& wire = m_gathering->addBare();
        m_gathering->play(5);
        for (int count = 1; count <= 50; ++count)
            move(wire, {0.8F * count, 0, 0});
        QCOMPARE(playerOf(wire).move.posture.feet.x, 40.0F);
    }

    void ignoresMovesFromBeforeATravel()
    {
        Wire& wire = m_gathering->addBare();
        const message::Move late{playerOf(wire).move.epoch, 0, {{1, 0, 0}}};
        wire.send(messageOf(message::Travel{{300, 0}}, late));
        QCOMPARE(playerOf(wire).move.posture.feet.x, 300.0F);
        QCOMPARE(playerOf(wire).refusedMoves, 0);
    }

    void refusesAtTheDoor()
    {
        QVERIFY(m_gathering->admit(messageOf(message::Clock{3})).error() ==
                DisconnectReason::Malformed);
        const WorldPtr commented = worldWith("# An edit");
        QVERIFY(m_gathering->addBare({commented->fingerprint}).reason ==
                DisconnectReason::OtherWorld);
        QVERIFY(m_gathering->addBare({worldWith("")->fingerprint}).player);
        QCOMPARE(worldWith("\r\n")->fingerprint, worldWith("\n")->fingerprint);
        QVERIFY(m_gathering->addBare({.world = commented->fingerprint, .hash = commented->hash})
                    .player);
        QVERIFY(m_gathering->addBare({.hash = worldWith(piece("hut", {9, 9}))->hash}).reason ==
                DisconnectReason::OtherWorld);
    }

    void dropsTheFloodingTheSilentAndTheDeaf()
    {
        const Guest& idle = m_gathering->add({});
        Guest& deaf = m_gathering->add({});
        const Wire& silent = m_gathering->addBare();
        Wire& flooding = m_gathering->addBare();
        deaf.wire.reading = false;
        while (flooding.player)
            flooding.send(messageOf());
        QVERIFY(flooding.reason == DisconnectReason::Flooding);
        QCOMPARE(flooding.sent.size(), 1 + 201);
        m_gathering->play(14.5);
        QVERIFY(deaf.wire.reason == DisconnectReason::NotReading && !silent.reason);
        m_gathering->play(1);
        QVERIFY(silent.reason == DisconnectReason::Silent);
        QCOMPARE(idle.remotePlayers.members().size(), 1);
    }

    void chatReachesTheRoomOrThoseNearbyAndCanBeMuted()
    {
        Guest& ada = m_gathering->add({}, "Ada");
        Guest& near = m_gathering->add({25, 0});
        const Guest& far = m_gathering->add({900, 0});
        m_gathering->play(0.3);
        ada.client.say({false, "To all"});
        ada.client.say({true, "Psst"});
        m_gathering->play(0.2);
        QCOMPARE(ada.remotePlayers.chat().size(), 2);
        QCOMPARE(near.remotePlayers.chat().newest().said.line.text, "Psst");
        QCOMPARE(far.remotePlayers.chat().size(), 1);
        QCOMPARE(far.remotePlayers.chat().newest().said.name, "Ada");

        near.remotePlayers.setMuted(playerOf(ada.wire).account.id, true);
        for (int count = 0; count < 5; ++count)
            ada.client.say({false, "Again"});
        m_gathering->play(0.2);
        QCOMPARE(near.remotePlayers.chat().size(), 2);
        QCOMPARE(far.remotePlayers.chat().size(), 1 + 3);
        QCOMPARE(ada.wire.all<message::Declined>().size(), 2);
    }

    void arrivalsStandBesideEachOtherAndNeverBehindAWall()
    {
        m_gathering.emplace(worldWith(piece("hut", {3, 0})));
        std::vector<Vec3> spots;
        for (int count = 0; count < 8; ++count) {
            const Vec3 feet = playerOf(m_gathering->addBare()).move.posture.feet;
            QVERIFY(feet.x < 1 || std::abs(feet.z) > 2);
            for (const Vec3 spot : spots)
                QCOMPARE_GE(glm::distance(spot, feet), 1.0F);
            spots.push_back(feet);
        }
    }

    void travelsToAPlayerAndToTheGroundUnderAPilot()
    {
        Guest& host = m_gathering->trusting().add({700, -300});
        m_gathering->step();
        m_gathering->accounts.role = AccountRole::Player;
        Guest& visitor = m_gathering->add({});
        m_gathering->play(0.3);
        visitor.client.visit(*host.wire.player);
        m_gathering->play(0.3);
        QCOMPARE_NEAR(glm::distance(visitor.posture.feet, host.posture.feet), 1.3F, 0.1F);
        host.posture.stance = Stance::Flying;
        host.client.travel({.at = {-500, 0}, .y = 200, .by = VehicleKind::Plane});
        visitor.client.visit(*host.wire.player);
        visitor.client.visit(77);
        m_gathering->play(0.3);
        QVERIFY(visitor.posture.feet == Vec3(-500, 0, 0));
        QCOMPARE(visitor.wire.all<message::Declined>().size(), 1);
    }

    void oneAvatarRemainsAfterAReconnectAndPlayGoesOnMeanwhile()
    {
        const Guest& watcher = m_gathering->add({});
        Guest& walker = m_gathering->add({5, 0}, "Walker");
        walker.velocity = {3, 0, 0};
        m_gathering->play(1);
        walker.wire.up = false;
        walker.client.travel({.at = {0, 20}});
        m_gathering->play(4);
        walker.wire.reconnect();
        m_gathering->play(1.5);
        QCOMPARE(m_gathering->room.playerCount(), 2);
        QCOMPARE(watcher.remotePlayers.members().size(), 2);
        QCOMPARE(watcher.remotePlayers.inSight().size(), 1);
        QCOMPARE_NEAR(walker.posture.feet.x, 16.5F, 0.1F);
        QCOMPARE_LT(glm::distance(watcher.sees(walker)->avatar.feet, walker.posture.feet), 1.5F);
        QCOMPARE(playerOf(walker.wire).refusedMoves, 0);
    }

    void confirmsOnlyWhatIsCommitted()
    {
        Wire& wire = m_gathering->addBare();
        wire.delay = [&] {
            m_committedWhenSent = m_gathering->accounts.committedAccounts[1];
            return Seconds();
        };
        m_gathering->play(0.2);
        wire.send(messageOf(message::Travel{{300, 0}}, message::Identity{"Ada"}));
        m_gathering->play(0.2);
        QCOMPARE(m_committedWhenSent.identity.name, "Ada");
        QCOMPARE(m_committedWhenSent.place->to.x, 300.0F);

        m_gathering->accounts.broken = true;
        wire.forget();
        wire.send(messageOf(message::Travel{{400, 0}}));
        m_gathering->play(4);
        QVERIFY(wire.received.empty() && !wire.reason);
        m_gathering->play(1.5);
        QVERIFY(wire.received.empty() && wire.reason == DisconnectReason::CannotStore);
    }

    void withASharedStorePlayGoesOnAndThePlayerIsToldWhatIsNotSafe()
    {
        m_gathering.emplace(worldWith(""),
                            RoomRules{.longestHold = Seconds(1), .playsUnsaved = true});
        Guest& guest = m_gathering->add({});
        m_gathering->play(0.3);
        m_gathering->accounts.broken = true;
        guest.client.travel({.at = {400, 0}});
        m_gathering->play(0.9);
        QVERIFY(guest.posture.feet.x == 0 && !guest.client.savesBehind());
        m_gathering->play(0.4);
        QVERIFY(guest.posture.feet.x == 400 && guest.client.savesBehind());
        guest.client.travel({.at = {500, 0}});
        m_gathering->play(0.2);
        QCOMPARE(guest.posture.feet.x, 500.0F);
        m_gathering->accounts.broken = false;
        m_gathering->accounts.commit();
        m_gathering->play(0.2);
        QVERIFY(!guest.client.savesBehind());
        QCOMPARE(m_gathering->accounts.committedAccounts[1].place->to.x, 500.0F);
    }

    void aWhisperReachesOneAndTheMutedNobody()
    {
        Guest& ada = m_gathering->add({}, "Ada");
        const Guest& bo = m_gathering->add({900, 0}, "Bo");
        const Guest& beside = m_gathering->add({1, 0});
        m_gathering->play(0.3);
        ada.client.request(message::Whisper{2, "Psst"});
        m_gathering->play(0.2);
        QCOMPARE(bo.remotePlayers.chat().newest().said.line.text, "Psst");
        QCOMPARE(ada.remotePlayers.chat().size(), 1);
        m_gathering->room.setStanding(*ada.wire.player, {.muted = true});
        ada.client.request(message::Whisper{2, "Again"});
        ada.client.say({false, "To all"});
        ada.client.setIdentity({"Buy my wares"});
        m_gathering->play(0.4);
        QVERIFY(beside.remotePlayers.chat().empty() && bo.remotePlayers.chat().size() == 1);
        QCOMPARE(playerOf(ada.wire).account.identity.name, "Ada");
    }

    void thoseOnOtherServersAreListedAFewAtATime()
    {
        const Guest& guest = m_gathering->add({});
        Random random(3);
        for (int round = 0; round < 6; ++round) {
            std::map<AccountId, std::string> names;
            for (int count = 0; count < 500 * (round % 3); ++count)
                names[2 + random.below(1500)] = std::to_string(random.below(3));
            m_gathering->room.setElsewhere(names);
            m_gathering->play(1.2);
            std::map<AccountId, std::string> told;
            for (const auto& [entry, member] : guest.remotePlayers.elsewhere())
                told[member.account] = member.identity.name;
            QVERIFY(told == names && guest.remotePlayers.elsewhere().size() == names.size());
        }
    }

    void theRoundTripLeavesOutTheWaitForATick()
    {
        Guest& guest = m_gathering->add({});
        guest.wire.delay = [] { return Seconds(0.07); };
        m_gathering->room.setHealth({.lagMs = 3});
        m_gathering->play(3);
        QCOMPARE_NEAR(guest.client.traffic().roundTripMs.value(), 70, 0.5F);
        QCOMPARE(guest.client.traffic().server->lagMs, 3.0F);
        guest.wire.delay = [] { return Seconds(60); };
        m_gathering->play(10);
        QVERIFY(!guest.client.joined());
    }

    void theRoundTripGrowsWhileTheRoomDoesNotAnswer()
    {
        Guest& guest = m_gathering->add({});
        const Traffic& traffic = guest.client.traffic();
        guest.wire.delay = [] { return Seconds(1.5); };
        m_gathering->play(4);
        // A slow room that does answer is not taken for a silent one.
        for (int step = 0; step < 200; ++step) {
            m_gathering->step();
            QVERIFY(traffic.server);
        }
        guest.wire.delay = [] { return Seconds(); };
        m_gathering->play(4);
        QCOMPARE_LT(traffic.roundTripMs.value(), 20);

        const Seconds resumes = m_gathering->now + Seconds(4);
        guest.wire.delay = [&] { return std::max(resumes - m_gathering->now, Seconds()); };
        for (const float least : {300.0F, 1800.0F}) {
            m_gathering->play(1.5);
            QCOMPARE_GT(traffic.roundTripMs.value(), least);
            QVERIFY(!traffic.server);
        }
        m_gathering->play(3);
        QVERIFY(traffic.server && traffic.roundTripMs < 20);
    }

private:
    const Room::Occupant& playerOf(const Wire& wire) const
    {
        return m_gathering->room.player(wire.player.value());
    }

    void move(Wire& wire, Vec3 feet) const
    {
        wire.send(messageOf(message::Move{playerOf(wire).move.epoch, 0, {feet}}));
    }

    std::optional<Gathering> m_gathering;
    Account m_committedWhenSent;
};

const Suite kRoomSuite = Suite::of<RoomTest>();

} // namespace sf::test

#include "tst_Room.moc"
