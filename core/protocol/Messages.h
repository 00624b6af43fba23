#pragma once

// All that a client and a room say to each other, with the four files that it includes. `kKind`
// and the order in `fields` are the wire format, which docs/protocol.md describes and released
// clients rely on.

#include "protocol/AccountMessages.h"
#include "protocol/GameMessages.h"
#include "protocol/PastimeMessages.h"
#include "protocol/WorldMessages.h"
#include "world/WorldHash.h"

#include <variant>

namespace sf {

using Bytes = std::span<const std::uint8_t>;

constexpr std::uint8_t kProtocolVersion = 1;
constexpr std::size_t kMostPlayers = 2048;
constexpr std::size_t kLargestMessageToRoom = 2048;
constexpr std::size_t kLargestMessageToClient = 65536;

/// Within this many metres, moves are passed on at every tick.
constexpr float kNearRange = 64;
/// A room sends each player at most one message in this time.
constexpr Seconds kRoomTick{0.1};

// In Unicode code points.
constexpr int kLongestName = 24;
constexpr int kLongestLine = 200;
constexpr int kLongestPassword = 128;

enum class Stance : std::uint8_t {
    Walking,
    Airborne,
    Swimming,
    Sitting,
    Driving,
    Boosting,
    Flying
};

constexpr bool isAboard(Stance stance)
{
    return stance >= Stance::Driving;
}

/// Where a player is and what they are doing. Others work out the rest of the pose.
struct Posture {
    Vec3 feet{};
    float heading = 0;
    float pitch = 0; ///< Of a vehicle, as is `roll`.
    float roll = 0;
    Stance stance = Stance::Walking;
    bool waving = false;
    message::Trailing<VehicleKind> ownKind; ///< Set for a vehicle of a world's own kinds.

    /// At rest, on foot or in `by`.
    static Posture at(const Content& content, Vec3 feet, float heading,
                      std::optional<VehicleKind> by)
    {
        const Stance aboard = by && content[*by].flies ? Stance::Flying : Stance::Driving;
        return {.feet = feet,
                .heading = heading,
                .stance = by ? aboard : Stance::Walking,
                .ownKind = by > VehicleKind::Plane ? by : std::nullopt};
    }

    /// An `ownKind` that does not fit the stance counts for nothing.
    std::optional<VehicleKind> vehicle(const Content& content) const
    {
        const bool flying = stance == Stance::Flying;
        if (!isAboard(stance))
            return std::nullopt;
        if (ownKind && content.has(*ownKind) && content[*ownKind].flies == flying)
            return ownKind;
        return flying ? VehicleKind::Plane : VehicleKind::Car;
    }

    Activity activity() const
    {
        using enum Activity;
        constexpr std::array kByStance{Walking, Walking,  Swimming, Sitting,
                                       Driving, Boosting, Flying};
        return waving && stance <= Stance::Airborne ? Waving
                                                    : kByStance[std::to_underlying(stance)];
    }

    auto fields(this auto& m)
    {
        return std::tie(m.feet, m.heading, m.pitch, m.roll, m.stance, m.waving, m.ownKind);
    }
    bool operator==(const Posture&) const = default;
};

namespace message {

/// Counts the room's placements of one player. A move made before the latest one is stale.
using Epoch = std::uint16_t;

/// A player's own count of sixtieths of a second, by which others space out their moves.
using ClientTick = std::uint8_t;

struct Move {
    static constexpr std::uint8_t kKind = 2;
    Epoch epoch = 0;
    ClientTick clientTick = 0;
    Posture posture;

    auto fields(this auto& m) { return std::tie(m.epoch, m.clientTick, m.posture); }
};

struct Travel {
    static constexpr std::uint8_t kKind = 3;
    Vec2 to{};
    float heading = 0;
    std::optional<float> y; ///< Empty for free ground nearby.
    std::optional<VehicleKind> by;

    auto fields(this auto& m) { return std::tie(m.to, m.heading, m.y, m.by); }
};

/// From the room, the time of day. From a client, a request to set it.
struct Clock {
    static constexpr std::uint8_t kKind = 4;
    float hour = 0;
    bool running = true;

    auto fields(this auto& m) { return std::tie(m.hour, m.running); }
};

struct Ping {
    static constexpr std::uint8_t kKind = 5;
    std::uint32_t stamp = 0;

    auto fields(this auto& m) { return std::tie(m.stamp); }
};

struct Identity {
    static constexpr std::uint8_t kKind = 6;
    std::string name;
    Look look;

    auto fields(this auto& m) { return std::tie(m.name, m.look); }
    bool operator==(const Identity&) const = default;
};

struct Say {
    static constexpr std::uint8_t kKind = 7;
    bool nearby = false;
    std::string text;

    auto fields(this auto& m) { return std::tie(m.nearby, m.text); }
};

/// Travel to another player.
struct Visit {
    static constexpr std::uint8_t kKind = 8;
    PlayerId player = 0;

    auto fields(this auto& m) { return std::tie(m.player); }
};

struct Join {
    static constexpr std::uint8_t kKind = 1;
    Seed world = 0; ///< Its fingerprint, or 0 for any.
    std::string token;
    std::string password;
    std::optional<Identity> identity; ///< Empty for the one that the room remembers, as is `at`.
    std::optional<Travel> at;
    Trailing<WorldHash> hash; ///< It counts in place of `world`, and asks for an offer.

    auto fields(this auto& m)
    {
        return std::tie(m.world, m.token, m.password, m.identity, m.at, m.hash);
    }
};

/// In place of a join: asks for the room's world.
struct Fetch {
    static constexpr std::uint8_t kKind = 24;
    std::string token;
    std::string password;
    std::optional<WorldHash> base; ///< Of a version that the client has packed.

    auto fields(this auto& m) { return std::tie(m.token, m.password, m.base); }
};

/// The room plays another world than the client's, and would send it.
struct WorldOffer {
    static constexpr std::uint8_t kKind = 91;
    WorldHash hash{};
    std::uint32_t bytes = 0;
    std::string name;

    auto fields(this auto& m) { return std::tie(m.hash, m.bytes, m.name); }
};

struct WorldPart {
    static constexpr std::uint8_t kKind = 92;
    WorldHash hash{};
    std::uint32_t total = 0;
    Bytes bytes; ///< Borrowed.

    auto fields(this auto& m) { return std::tie(m.hash, m.total, m.bytes); }
};

/// Before a join, in a tunnel: which of the client's tokens does the room know?
struct Recall {
    static constexpr std::uint8_t kKind = 15;
    static constexpr std::size_t kHintBytes = 8;
    static constexpr std::size_t kMostHints = 64;
    Bytes hints; ///< Borrowed. The start of each token's hash.

    auto fields(this auto& m) { return std::tie(m.hints); }
};

struct Recalled {
    static constexpr std::uint8_t kKind = 81;
    Bytes proofs; ///< Borrowed. One for each token that the room knows.

    auto fields(this auto& m) { return std::tie(m.proofs); }
};

struct Welcome {
    static constexpr std::uint8_t kKind = 64;
    PlayerId player = 0;
    std::string token;
    bool setsClock = false;

    auto fields(this auto& m) { return std::tie(m.player, m.token, m.setsClock); }
};

/// The room puts the player somewhere: on joining, on travel, or to undo an impossible move.
struct Placed {
    static constexpr std::uint8_t kKind = 65;
    Epoch epoch = 0;
    Vec3 feet{};
    float heading = 0;
    std::optional<VehicleKind> by;

    auto fields(this auto& m) { return std::tie(m.epoch, m.feet, m.heading, m.by); }
};

/// How the server fared over its last second.
struct Health {
    float lagMs = 0;      ///< The most by which its event loop was late.
    float cpuShare = 0;   ///< Of one core.
    float moveCostUs = 0; ///< All of its CPU time over the moves that it took; 0 with none.

    auto fields(this auto& m) { return std::tie(m.lagMs, m.cpuShare, m.moveCostUs); }
};

struct Pong {
    static constexpr std::uint8_t kKind = 66;
    std::uint32_t stamp = 0;
    float heldMs = 0; ///< How long the answer waited for the player's tick.
    Health health;

    auto fields(this auto& m) { return std::tie(m.stamp, m.heldMs, m.health); }
};

/// Someone is in the room, or has changed their name or look.
struct Who {
    static constexpr std::uint8_t kKind = 67;
    PlayerId player = 0;
    AccountId account = 0;
    Identity identity;

    auto fields(this auto& m) { return std::tie(m.player, m.account, m.identity); }
};

struct Left {
    static constexpr std::uint8_t kKind = 68;
    PlayerId player = 0;

    auto fields(this auto& m) { return std::tie(m.player); }
};

struct Said {
    static constexpr std::uint8_t kKind = 69;
    AccountId account = 0;
    std::string name;
    Say line;
    Trailing<AccountId> to; ///< Of a whisper.

    auto fields(this auto& m) { return std::tie(m.account, m.name, m.line, m.to); }
};

/// Someone has gone out of sight.
struct Unseen {
    static constexpr std::uint8_t kKind = 70;
    PlayerId player = 0;

    auto fields(this auto& m) { return std::tie(m.player); }
};

/// Those in sight who have moved. `Snapshot` reads the records, which are borrowed.
struct Moves {
    static constexpr std::uint8_t kKind = 71;
    Vec3 origin{};
    Bytes records;

    auto fields(this auto& m) { return std::tie(m.origin, m.records); }
};

/// A request was well formed, but not granted.
struct Declined {
    static constexpr std::uint8_t kKind = 72;
    std::uint8_t request = 0; ///< Its kind.

    auto fields(this auto& m) { return std::tie(m.request); }
};

using ToRoom = std::variant<Join, Move, Travel, Clock, Ping, Identity, Say, Visit, Strike, Wield,
                            Drink, TakeSide, ChessMove, ChessWish, Recall, UseThing, Answer,
                            EndTalk, BodyMoves, Whisper, Follow, Order, Forget, Fetch, Dress,
                            Gesticulate, Dodge, Ride, Park, Buy, StartRace>;
using ToClient = std::variant<Welcome, Placed, Clock, Pong, Who, Left, Said, Unseen, Moves,
                              Declined, Vitals, Sighted, Blow, Brandished, Crater, Loot, Fell,
                              Board, Recalled, BodyMoves, RoomTime, Flags, Saying, Talk, Notice,
                              Standing, Elsewhere, Saving, Servers, WorldOffer, WorldPart, Listed,
                              Outcome, Appearance, Dodged, ShopOpened, RaceCalled, RaceResult>;

} // namespace message

/// The hour `elapsed` later, in a world whose day lasts `dayLength`.
inline float hourAfter(message::Clock clock, Seconds elapsed, Seconds dayLength)
{
    return static_cast<float>(
        std::fmod(clock.hour + (clock.running ? 24 * elapsed / dayLength : 0), 24));
}
} // namespace sf
