#pragma once

#include "protocol/GameMessages.h"

namespace sf::message {

// What is said of outfits, gestures, shared vehicles, shops and races.

/// It is declined if the player lacks any of it.
struct Dress {
    static constexpr std::uint8_t kKind = 25;
    Outfit outfit;

    auto fields(this auto& m) { return std::tie(m.outfit); }
};

/// Says which gesture a posture's `waving` stands for.
struct Gesticulate {
    static constexpr std::uint8_t kKind = 26;
    Gesture gesture{};

    auto fields(this auto& m) { return std::tie(m.gesture); }
};

struct Dodge {
    static constexpr std::uint8_t kKind = 27;

    static auto fields() { return std::tie(); }
};

/// With no driver, the player gets out.
struct Ride {
    static constexpr std::uint8_t kKind = 28;
    std::optional<PlayerId> driver;

    auto fields(this auto& m) { return std::tie(m.driver); }
};

struct Park {
    static constexpr std::uint8_t kKind = 29;
    std::optional<ParkedVehicle> vehicle;

    auto fields(this auto& m) { return std::tie(m.vehicle); }
};

struct Buy {
    static constexpr std::uint8_t kKind = 30;
    std::uint8_t shop = 0;
    std::uint8_t ware = 0;

    auto fields(this auto& m) { return std::tie(m.shop, m.ware); }
};

struct StartRace {
    static constexpr std::uint8_t kKind = 31;
    std::uint8_t goal = 0;

    auto fields(this auto& m) { return std::tie(m.goal); }
};

/// What there is to see of a player that their moves do not say.
struct Appearance {
    static constexpr std::uint8_t kKind = 95;
    PlayerId player = 0;
    Outfit outfit;
    Gesture gesture{};
    std::optional<PlayerId> driver;
    std::optional<ParkedVehicle> parked;

    auto fields(this auto& m)
    {
        return std::tie(m.player, m.outfit, m.gesture, m.driver, m.parked);
    }
    bool operator==(const Appearance&) const = default;
};

struct Dodged {
    static constexpr std::uint8_t kKind = 96;
    PlayerId player = 0;

    auto fields(this auto& m) { return std::tie(m.player); }
};

struct ShopOpened {
    static constexpr std::uint8_t kKind = 97;
    std::uint8_t shop = 0;

    auto fields(this auto& m) { return std::tie(m.shop); }
};

/// The player is in a race, which begins after a countdown.
struct RaceCalled {
    static constexpr std::uint8_t kKind = 98;
    std::uint8_t goal = 0;
    std::uint16_t countdownMs = 0;
    std::uint8_t entrants = 0;

    auto fields(this auto& m) { return std::tie(m.goal, m.countdownMs, m.entrants); }
};

/// Someone in the player's race is done. With a rank of 0, they have dropped out.
struct RaceResult {
    static constexpr std::uint8_t kKind = 99;
    std::uint8_t goal = 0;
    PlayerId player = 0;
    std::uint8_t rank = 0;
    std::uint32_t tenths = 0;
    bool ownBest = false;
    bool record = false;

    auto fields(this auto& m)
    {
        return std::tie(m.goal, m.player, m.rank, m.tenths, m.ownBest, m.record);
    }
};

} // namespace sf::message
