#pragma once

#include "world/story/Flags.h"

#include <optional>
#include <tuple>

namespace sf::message {

// What is said of things to use and of bodies. A client only asks: the room decides every effect.

/// Does whatever the flags now allow with a piece.
struct UseThing {
    static constexpr std::uint8_t kKind = 16;
    std::uint32_t piece = 0;
    auto fields(this auto& m) { return std::tie(m.piece); }
};

/// With no choice, it goes on from a line that has none to make.
struct Answer {
    static constexpr std::uint8_t kKind = 17;
    std::uint16_t line = 0;
    std::optional<std::uint8_t> choice;
    auto fields(this auto& m) { return std::tie(m.line, m.choice); }
};

struct EndTalk {
    static constexpr std::uint8_t kKind = 18;
    static auto fields() { return std::tie(); }
};

/// From a client, the bodies that it simulates. From the room, those that others have moved.
struct BodyMoves {
    static constexpr std::uint8_t kKind = 19;
    std::span<const std::uint8_t> records; ///< Borrowed. `BodyRecord` reads them.
    auto fields(this auto& m) { return std::tie(m.records); }
};

/// The time by which platforms move and people walk.
struct RoomTime {
    static constexpr std::uint8_t kKind = 82;
    std::uint64_t milliseconds = 0;
    auto fields(this auto& m) { return std::tie(m.milliseconds); }
};

/// Flags that differ from what the player was last told, or from how they start.
struct Flags {
    static constexpr std::uint8_t kKind = 83;
    static constexpr std::size_t kRecordBytes = sizeof(FlagId) + sizeof(FlagValue);
    bool found = false; ///< They were so when the player came, and have not just changed.
    std::span<const std::uint8_t> records; ///< Borrowed. Each is a flag's number and its value.
    auto fields(this auto& m) { return std::tie(m.found, m.records); }
};

struct Saying {
    static constexpr std::uint8_t kKind = 84;
    std::uint16_t saying = 0;
    auto fields(this auto& m) { return std::tie(m.saying); }
};

/// With no line, the talk is over.
struct Talk {
    static constexpr std::uint8_t kKind = 85;
    std::uint32_t piece = 0;
    std::optional<std::uint16_t> line;
    auto fields(this auto& m) { return std::tie(m.piece, m.line); }
};

} // namespace sf::message
