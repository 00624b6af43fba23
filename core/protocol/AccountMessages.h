#pragma once

// What is said of accounts, of keeping order, and of a room's other servers.

#include "protocol/GameMessages.h"

namespace sf {

/// Who a player is to a server, for good.
using AccountId = std::uint32_t;

/// Each may do all that those before it may. A host's travel and moves are not checked.
enum class AccountRole : std::uint8_t { Player, Moderator, Host };
constexpr std::array<std::string_view, 3> kRoleNames{"player", "moderator", "host"};

namespace message {

/// A line of chat for one player, on any server.
struct Whisper {
    static constexpr std::uint8_t kKind = 20;
    AccountId account = 0;
    std::string text;

    auto fields(this auto& m) { return std::tie(m.account, m.text); }
};

/// Travel to a player, on any server.
struct Follow {
    static constexpr std::uint8_t kKind = 21;
    AccountId account = 0;

    auto fields(this auto& m) { return std::tie(m.account); }
};

/// What a moderator, a host or the server's command line asks for.
struct Order {
    /// Those from `Promote` on are for a host alone.
    enum class Verb : std::uint8_t {
        List,
        Kick,
        Ban,
        Unban,
        Mute,
        Unmute,
        Allow,
        Disallow,
        Promote,
        Demote,
        MakeHost,
        Invite,
        Recover,
        Prune,
        Restrict,
        Unrestrict
    };

    static constexpr std::uint8_t kKind = 22;
    Verb verb{};
    std::string who; ///< A name, or # and an account's number. For `List`, part of a name.
    std::string reason;
    std::uint16_t days = 0; ///< Of a ban, which with none lasts; or of absence, for `Prune`.

    auto fields(this auto& m) { return std::tie(m.verb, m.who, m.reason, m.days); }
};

/// The player leaves for good, and their account is deleted.
struct Forget {
    static constexpr std::uint8_t kKind = 23;

    static auto fields() { return std::tie(); }
};

/// Something to show the player, in English.
struct Notice {
    static constexpr std::uint8_t kKind = 86;
    std::string text;

    auto fields(this auto& m) { return std::tie(m.text); }
};

/// The player's own. Until one comes, they are a player who may speak.
struct Standing {
    static constexpr std::uint8_t kKind = 87;
    AccountRole role{};
    bool muted = false;

    auto fields(this auto& m) { return std::tie(m.role, m.muted); }
    bool operator==(const Standing&) const = default;
};

/// One entry in the list of those on other servers. An account of 0 empties it.
struct Elsewhere {
    static constexpr std::uint8_t kKind = 88;
    static constexpr std::size_t kEntries = 4096;
    std::uint16_t entry = 0;
    AccountId account = 0;
    std::string name;

    auto fields(this auto& m) { return std::tie(m.entry, m.account, m.name); }
};

/// While saves are behind, what the room tells the player is not yet safe.
struct Saving {
    static constexpr std::uint8_t kKind = 89;
    bool behind = false;

    auto fields(this auto& m) { return std::tie(m.behind); }
};

/// The room's other servers, the best first, with a space between each two. It is alone in its
/// message, so that a link can see it without reading the rest.
struct Servers {
    static constexpr std::uint8_t kKind = 90;
    static constexpr std::size_t kMost = 8;
    std::string addresses;

    auto fields(this auto& m) { return std::tie(m.addresses); }
};

/// One account that an order has found. An `Outcome` follows the last.
struct Listed {
    static constexpr std::uint8_t kKind = 93;
    static constexpr std::size_t kMost = 200;
    AccountId account = 0;
    std::string name;
    Standing standing;
    bool online = false;
    bool banned = false;
    bool allowed = false;
    std::uint32_t secondsAway = 0;

    auto fields(this auto& m)
    {
        return std::tie(m.account, m.name, m.standing, m.online, m.banned, m.allowed,
                        m.secondsAway);
    }
};

/// The answer to an order.
struct Outcome {
    static constexpr std::uint8_t kKind = 94;
    Order::Verb verb{};
    bool done = false;
    bool restricted = false; ///< Only those on the allow-list may join.
    std::string text;
    std::string code; ///< The token that `Invite` or `Recover` has made.

    auto fields(this auto& m) { return std::tie(m.verb, m.done, m.restricted, m.text, m.code); }
};

} // namespace message

} // namespace sf
