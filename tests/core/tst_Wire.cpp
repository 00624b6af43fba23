#include "core/Gathering.h"
#include "support/Standard.h"
#include "support/Suite.h"
#include "support/Worlds.h"

namespace sf::test {
namespace {

using namespace message;

const Identity kIdentity{"Zoë 世界", {{1, 2, 3, 4, 4, 3}}};
const Travel kTravel{{3, -4}, 1.5F, 20, VehicleKind::Plane};
const Posture kPosture{{1, 2, -3}, 0.5F, 0.25F, -0.25F, Stance::Boosting, true};

std::vector<Message> everyMessageToRoom()
{
    return {
        messageOf(Join{7, "token", "password", kIdentity, kTravel}),
        messageOf(Move{300, 200, kPosture}, Ping{70000}),
        messageOf(kTravel),
        messageOf(Clock{13.5F, false}),
        messageOf(kIdentity),
        messageOf(Say{true, "Hello"}),
        messageOf(Visit{2047}),
        messageOf(Recall{Message(16, 7)}),
        messageOf(Whisper{9, "Psst"}, Follow{9}, Order{Order::Verb::Ban, "#9", "Why", 3}, Forget{}),
        messageOf(Fetch{"token", "password", sha256Of("base")}),
        messageOf(Dress{{{1, 2, 0, 1, 0}}}, Gesticulate{Gesture::Point}, Dodge{}, Ride{2047}),
        messageOf(Park{ParkedVehicle{VehicleKind::Plane, {1, 2, 3}, 1}}, Buy{1, 2}, StartRace{3}),
        messageOf(Strike{Attack::Ultimate, 1}, Wield{kSunblade}, Drink{}),
        messageOf(TakeSide{chess::Side::Black}, ChessMove{300, {52, 60, chess::Role::Queen}},
                  ChessWish{ChessWish::Kind::SetStrength, chess::Strength::Sharp})};
}

std::vector<Message> everyMessageToClient()
{
    const Snapshot::Record record = Snapshot{5, 9, true, kPosture}.packed();
    return {
        messageOf(Welcome{5, "token", true}, Placed{1, {1, 2, 3}, 1, VehicleKind::Car}),
        messageOf(Clock{6, true}, Pong{9, 30, {1, 0.5F, 40}}),
        messageOf(Who{5, 99, kIdentity}, Left{6}, Unseen{6}),
        messageOf(Said{99, "Ada", {false, "Hi"}}, Declined{Say::kKind}),
        messageOf(Recalled{Message(32, 7)}),
        messageOf(Notice{"Hm"}, Standing{AccountRole::Moderator, true}, Elsewhere{4095, 9, "Bo"},
                  Saving{true}),
        messageOf(Servers{"ws://a:1 ws://b:2"}, WorldOffer{sha256Of("a"), 9, "Hamlet"}),
        messageOf(WorldPart{sha256Of("a"), 9, Message(5, 1)}),
        messageOf(Listed{9, "Bo", {}, true, false, true, 60},
                  Outcome{Order::Verb::Invite, true, true, "Done", "code"}),
        messageOf(Appearance{5, {{1, 2, 0, 1, 0}}, Gesture::Bow, 6, ParkedVehicle{}}, Dodged{5}),
        messageOf(ShopOpened{1}, RaceCalled{2, 3000, 4}, RaceResult{2, 5, 1, 612, true, false}),
        messageOf(Moves{{0, 0, 0}, record.bytes}),
        messageOf(Vitals{{900, 5, kSabre, 2, 1}, 80, 7}, Blow{9, 5, true, 33}, Fell{}),
        messageOf(Sighted{9, {kCairnKing, Mood::WindingUp, 2, {1, 2, 3}, 1, 7, 9, Vec2(4)}}),
        messageOf(Brandished{5, kMaul, Attack::Dive}, Crater{}, Loot{3, Item::Essence}),
        messageOf(Board{5, {}, chess::Strength::Steady, chess::Side::White, Message{12, 28, 0}})};
}

template <typename Section>
std::optional<Message> rewritten(const Message& message)
{
    std::vector<Section> sections;
    if (!decode(message, sections))
        return std::nullopt;
    Packet packet;
    for (const Section& section : sections)
        std::visit([&](const auto& content) { packet.add(content); }, section);
    return Message(packet.bytes().begin(), packet.bytes().end());
}

template <typename Section>
void checkEveryCut(const std::vector<Message>& messages)
{
    std::vector<Section> sections;
    for (const Message& whole : messages) {
        QVERIFY(rewritten<Section>(whole) == whole);
        for (std::size_t size = 0; size < whole.size(); ++size) {
            // A copy, so that a sanitizer sees any read beyond it.
            const Message cut(whole.begin(), whole.begin() + static_cast<std::ptrdiff_t>(size));
            QVERIFY(decode(cut, sections) == std::unexpected(DisconnectReason::Malformed));
            QVERIFY(sections.empty());
        }
    }
}

Message damaged(Message message, Random& random)
{
    for (std::size_t flips = 1 + random.below(3); flips > 0; --flips)
        message[random.below(message.size())] = static_cast<std::uint8_t>(random.next());
    return message;
}

QByteArray hexOf(Bytes bytes)
{
    return QByteArrayView(bytes).toByteArray().toHex(' ');
}

} // namespace

class WireTest : public QObject {
    Q_OBJECT

private slots:
    void everyMessageIsReadBackAndRefusedWhenCutAtAnyByte()
    {
        checkEveryCut<ToRoom>(everyMessageToRoom());
        checkEveryCut<ToClient>(everyMessageToClient());
    }

    void theBytesAreThoseOfVersionOne()
    {
        QCOMPARE(hexOf(messageOf(Join{.identity = Identity{"Ada"}})),
                 "01 01 00 01 19 00 00 00 00 00 00 00 00 00 00 00 00 00 01 03 00 41 64 61 "
                 "00 06 09 02 00 00 00");
        QCOMPARE(hexOf(messageOf(Move{300, 200, kPosture})),
                 "01 01 00 02 1d 00 2c 01 c8 00 00 80 3f 00 00 00 40 00 00 40 c0 00 00 00 3f "
                 "00 00 80 3e 00 00 80 be 05 01");
        QCOMPARE(hexOf(Snapshot{5, 9, true, kPosture}.packed().bytes),
                 "05 e8 40 00 80 00 40 ff 14 09 14 ec");
    }

    void skipsUnknownKindsAndFieldsAddedLater()
    {
        const Message later{1, 2, 0, 200, 3, 0, 9, 9, 9, Visit::kKind, 4, 0, 7, 0, 42, 42};
        QVERIFY(rewritten<ToRoom>(later) == messageOf(Visit{7}));
    }

    void aWorldsOwnWeaponsAndVehiclesOnlyAddTrailingBytes()
    {
        QCOMPARE(hexOf(messageOf(Vitals{{1, 5, kSabre, 2, 1}, 80, 7})),
                 "01 01 00 49 0d 00 01 00 00 00 05 01 02 02 01 50 00 07 00");
        const Message rich = messageOf(Vitals{{1, 0x205, kSabre, 2, 1}, 80, 7},
                                       Brandished{5, {}, {}, VehicleKind{2}});
        QCOMPARE(hexOf(rich), "01 02 00 49 11 00 01 00 00 00 05 01 02 02 01 50 00 07 00 05 02 00 "
                              "00 4c 05 00 05 00 00 00 02");
        QVERIFY(rewritten<ToClient>(rich) == rich);
    }

    void aClientSkipsValuesFromANewerRoom()
    {
        Message records(Snapshot{5, 9, true, kPosture}.packed().size);
        std::ranges::copy(Snapshot{5, 9, true, kPosture}.packed().bytes, records.begin());
        Message more = records;
        more.append_range(Snapshot{6, 9, true, {.stance = Stance{7}}}.packed().bytes);
        const Message newer = messageOf(
            Sighted{1, {Breed{20}}}, Sighted{1, {.mood = Mood{9}}}, Sighted{1, {.assault = 5}},
            Loot{40}, Placed{1, {}, 0, VehicleKind{5}}, Loot{3, Item{20}},
            Brandished{5, Item{200}, Attack{9}}, Who{5, 1, {"Bo", {{99}}}}, Moves{{}, more});
        QVERIFY(rewritten<ToClient>(newer) == messageOf(Placed{1}, Loot{3}, Brandished{5},
                                                        Who{5, 1, {"Bo", {{0}}}},
                                                        Moves{{}, records}));
        QVERIFY(!rewritten<ToRoom>(messageOf(Wield{Item{20}})));
    }

    void namesAnotherVersion()
    {
        std::vector<ToRoom> sections;
        QVERIFY(decode(Message{2, 0, 0}, sections) ==
                std::unexpected(DisconnectReason::OtherVersion));
    }

    void refusesValuesOutOfRange()
    {
        for (const Message& bad :
             {messageOf(Move{.posture = {.feet = {0, std::nanf(""), 0}}}),
              messageOf(Move{.posture = {.heading = kInfinity}}),
              messageOf(Move{.posture = {.stance = Stance{7}}}), messageOf(Travel{{1e30F, 0}}),
              messageOf(Clock{25}), messageOf(Visit{2048}), messageOf(Recall{Message(7)}),
              messageOf(Recall{Message(Recall::kHintBytes * 65)}),
              messageOf(Identity{"", {{0, 0, 0, 0, 5, 0}}})})
            QVERIFY(!rewritten<ToRoom>(bad));
        const Message halfARecord(7);
        QVERIFY(!rewritten<ToClient>(messageOf(Moves{{}, halfARecord})));
    }

    void aRecordTakesAtMostTwelveBytesAndKeepsThePosture()
    {
        Random random(4);
        for (int round = 0; round < 2000; ++round) {
            const Vec3 origin =
                lifted(random.within(Rect::around({}, 8000)), random.between(0, 900));
            const Vec3 feet =
                origin + lifted(random.within(Rect::around({}, 270)), random.between(-270, 270));
            const Snapshot snapshot{static_cast<PlayerId>(random.below(kMostPlayers)),
                                    static_cast<ClientTick>(round),
                                    round % 3 == 0,
                                    {feet, random.between(-20, 20), 0.3F, -0.7F,
                                     static_cast<Stance>(round % 7), round % 2 == 0}};
            const Snapshot::Record record = snapshot.packed();
            QCOMPARE(record.size, isAboard(snapshot.posture.stance) ? 12 : 10);
            Bytes bytes = Bytes(record.bytes).first(record.size);
            const Snapshot read = Snapshot::take(bytes, origin);
            QVERIFY(bytes.empty() && read.player == snapshot.player &&
                    read.clientTick == snapshot.clientTick && read.oddEpoch == snapshot.oddEpoch);
            QVERIFY(read.posture.stance == snapshot.posture.stance &&
                    read.posture.waving == snapshot.posture.waving);
            QCOMPARE_LT(glm::distance(read.posture.feet, feet), 0.015F);
            QCOMPARE_NEAR(turnBetween(read.posture.heading, snapshot.posture.heading), 0, 0.013F);
            QCOMPARE_NEAR(read.posture.roll, record.size == 12 ? -0.7F : 0, 0.007F);
        }
    }

    void randomBytesAreRefused()
    {
        Random random(11);
        std::vector<ToRoom> toRoom;
        std::vector<ToClient> toClient;
        for (int round = 0; round < 50'000; ++round) {
            Message noise(4 + random.below(80));
            std::ranges::generate(noise, [&] { return static_cast<std::uint8_t>(random.next()); });
            noise[0] = round % 2 == 0 ? kProtocolVersion : noise[0];
            QVERIFY(!decode(noise, toRoom) && !decode(noise, toClient));
        }
    }

    void damagedMessagesCostOnlyTheirSender()
    {
        Gathering gathering(worldWith(""));
        const Gathering::Guest& bystander = gathering.add({5, 5});
        Random random(12);
        const std::vector<Message> messages = everyMessageToRoom();
        int dismissed = 0;
        for (int round = 0; round < 600; ++round) {
            Gathering::Wire& wire = gathering.addBare();
            for (int count = 0; count < 10 && wire.player; ++count)
                wire.send(damaged(messages[random.below(messages.size())], random));
            gathering.step();
            dismissed += wire.reason.has_value();
            if (wire.player)
                gathering.room.dismiss(*wire.player, DisconnectReason::Silent);
        }
        QCOMPARE_GT(dismissed, 400);
        QVERIFY(bystander.client.joined() && bystander.posture.feet == Vec3(5, 0, 5));
    }

    void aClientSurvivesDamagedMessages()
    {
        Random random(13);
        const std::vector<Message> messages = everyMessageToClient();
        std::vector<ToClient> sections;
        RemotePlayers remotePlayers{Content::standard()};
        for (int round = 0; round < 30'000; ++round) {
            const Message message = damaged(messages[random.below(messages.size())], random);
            if (!decode(message, sections))
                continue;
            for (const ToClient& section : sections)
                remotePlayers.take(section, {});
            remotePlayers.advance(0.016F, {});
            for (const RemotePlayer& other : remotePlayers.inSight())
                QVERIFY(std::isfinite(glm::length(other.avatar.feet) + other.avatar.stride));
        }
        QVERIFY(remotePlayers.chat().full());
    }
};

const Suite kWireSuite = Suite::of<WireTest>();

} // namespace sf::test

#include "tst_Wire.moc"
