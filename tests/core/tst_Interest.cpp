#include "core/Gathering.h"
#include "support/Suite.h"
#include "support/Worlds.h"

namespace sf::test {
namespace {

int movesOf(const Guest& mover, const Guest& viewer)
{
    int count = 0;
    for (message::Moves moves : viewer.wire.all<message::Moves>()) {
        while (!moves.records.empty())
            count += Snapshot::take(moves.records, moves.origin).player == mover.wire.player;
    }
    return count;
}

} // namespace

class InterestTest : public QObject {
    Q_OBJECT

private slots:
    void init() { m_gathering.emplace(worldWith("")); }

    void anIdleDistantPairExchangesOnlyKeepAlives()
    {
        m_gathering->add({});
        m_gathering->add({900, 900});
        settle();
        m_gathering->play(30);
        for (const Guest& guest : m_gathering->guests) {
            QCOMPARE_NEAR(std::ssize(guest.wire.sent), 30, 1);
            for (const Message& message : guest.wire.sent)
                QVERIFY(message[1] == 1 && message[3] == message::Ping::kKind);
            QCOMPARE_NEAR(std::ssize(guest.wire.received), 30, 1);
            for (const Message& message : guest.wire.received)
                QVERIFY(message[1] == 1 && message[3] == message::Pong::kKind);
        }
    }

    void nearAtTenFarAtTwoAndNoneBeyondSight()
    {
        const Guest& viewer = m_gathering->add({});
        for (const float x : {30, 150, 400})
            m_gathering->add({x, 0}).velocity = {0, 0, 1};
        settle();
        m_gathering->play(10);
        QCOMPARE_NEAR(movesOf(m_gathering->guests[1], viewer), 100, 1);
        QCOMPARE_NEAR(movesOf(m_gathering->guests[2], viewer), 20, 1);
        QCOMPARE(movesOf(m_gathering->guests[3], viewer), 0);
        QCOMPARE_NEAR(std::ssize(viewer.wire.received), 100, 1);
        QCOMPARE_NEAR(std::ssize(m_gathering->guests[1].wire.sent), 100, 1);
    }

    void noMoveIsLostWhereMovesAndTurnsCoincide()
    {
        const Guest& viewer = m_gathering->add({});
        m_gathering->play(0.5);
        Gathering::Wire& mover = m_gathering->addBare();
        settle();
        // Moves come alternately a step early and a step late, at each phase of the tick in turn.
        for (int count = 0; count < 120; ++count) {
            m_gathering->play((count % 2 == 0 ? 4 : 8 + int{count % 20 == 19}) / 60.0);
            mover.send(messageOf(message::Move{1, 0, {{0.1F * count, 0, 0}}}));
        }
        m_gathering->play(0.3);
        QCOMPARE(viewer.wire.all<message::Moves>().size(), 120);
    }

    void messagesAreSpreadOverTheTick()
    {
        std::vector<const Gathering::Wire*> wires(50);
        std::ranges::generate(wires, [&] { return &m_gathering->addBare(); });
        for (int turn = 1; turn <= Room::kTurnsPerTick; ++turn) {
            m_gathering->room.advance(kRoomTick * turn / Room::kTurnsPerTick);
            QCOMPARE(std::ranges::count(wires, 1, [](auto* wire) { return wire->received.size(); }),
                     5 * turn);
        }
    }

    void aDenseCrowdShowsTheNearest()
    {
        const Guest& viewer = m_gathering->add({});
        m_gathering->play(0.1);
        for (int rank = 400; rank > 0; --rank)
            m_gathering->addBare({.at = message::Travel{directionOf(rank) * (rank * 0.1F), 0, 0}});
        m_gathering->play(1.5);
        QCOMPARE(viewer.remotePlayers.members().size(), 401);
        QCOMPARE(viewer.remotePlayers.inSight().size(), kMostOthers);
        for (const RemotePlayer& other : viewer.remotePlayers.inSight())
            QCOMPARE_LT(glm::length(other.avatar.feet), 25.65F);
    }

    void whoIsInSightStaysRightAsPeopleComeGoAndTravel()
    {
        Random random(5);
        const Guest& viewer = m_gathering->add({});
        std::vector<Gathering::Wire*> wires;
        const auto somewhere = [&] {
            const float distance =
                random.below(2) == 0 ? random.between(1, 230) : random.between(270, 1500);
            return message::Travel{directionOf(random.between(0, 7)) * distance, 0, 0};
        };
        for (int round = 0; round < 60; ++round) {
            for (int change = 0; change < 6; ++change) {
                if (wires.size() < 12) {
                    wires.push_back(&m_gathering->addBare({.at = somewhere()}));
                    continue;
                }
                Gathering::Wire* wire = wires[random.below(wires.size())];
                if (random.below(2) == 0)
                    wire->send(messageOf(somewhere()));
                else
                    m_gathering->room.dismiss(*wire->player, DisconnectReason::Silent);
                std::erase_if(wires, [](const auto* each) { return !each->player; });
            }
            m_gathering->play(1.5);
            std::size_t inSight = 0;
            for (Gathering::Wire* wire : wires) {
                wire->send(messageOf(message::Ping{}));
                const Room::Occupant& player = m_gathering->room.player(*wire->player);
                QCOMPARE(viewer.remotePlayers.member(player.id)->account, player.account.id);
                if (glm::length(player.move.posture.feet) > InterestManager::kSight)
                    continue;
                ++inSight;
                QVERIFY(std::ranges::any_of(
                    viewer.remotePlayers.inSight(), [&](const RemotePlayer& other) {
                        return other.id == player.id &&
                               glm::distance(other.avatar.feet, player.move.posture.feet) < 0.02F;
                    }));
            }
            QCOMPARE(viewer.remotePlayers.inSight().size(), inSight);
            QCOMPARE(viewer.remotePlayers.members().size(), wires.size() + 1);
        }
    }

private:
    void settle()
    {
        m_gathering->play(2);
        for (Guest& guest : m_gathering->guests)
            guest.wire.forget();
    }

    std::optional<Gathering> m_gathering;
};

const Suite kInterestSuite = Suite::of<InterestTest>();

} // namespace sf::test

#include "tst_Interest.moc"
