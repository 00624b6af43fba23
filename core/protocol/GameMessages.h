#pragma once

// What is said of fighting and of chess. A client only asks: no message of its own names a target,
// an amount or an item.

#include "chess/Search.h"
#include "combat/Hero.h"
#include "combat/Monster.h"
#include "game/RemotePlayer.h"

namespace sf::message {

/// A last field that is written only if it has a value, so that a message without one has the bytes
/// that it always had.
template <typename T>
struct Trailing : std::optional<T> {
    using std::optional<T>::optional;
    Trailing(const std::optional<T>& given) : std::optional<T>(given) {} // NOLINT(*-explicit-*)
    friend bool operator==(const Trailing& a, const Trailing& b)
    {
        return a.has_value() == b.has_value() && (!a || *a == *b);
    }
};

struct Strike {
    static constexpr std::uint8_t kKind = 9;
    Attack attack{};
    float heading = 0;

    auto fields(this auto& m) { return std::tie(m.attack, m.heading); }
};

struct Wield {
    static constexpr std::uint8_t kKind = 10;
    Item weapon{};

    auto fields(this auto& m) { return std::tie(m.weapon); }
};

struct Drink {
    static constexpr std::uint8_t kKind = 11;

    static auto fields() { return std::tie(); }
};

/// With no side, the player leaves the chessboard.
struct TakeSide {
    static constexpr std::uint8_t kKind = 12;
    std::optional<chess::Side> side;

    auto fields(this auto& m) { return std::tie(m.side); }
};

struct ChessMove {
    static constexpr std::uint8_t kKind = 13;
    std::uint16_t ply = 0; ///< How many have been played before it.
    chess::Move move;

    auto fields(this auto& m) { return std::tie(m.ply, m.move); }
};

struct ChessWish {
    enum class Kind : std::uint8_t { NewGame, Undo, Resign, SetStrength };

    static constexpr std::uint8_t kKind = 14;
    Kind kind{};
    chess::Strength strength{};

    auto fields(this auto& m) { return std::tie(m.kind, m.strength); }
};

/// The player's own hero, health and mana.
struct Vitals {
    static constexpr std::uint8_t kKind = 73;
    Hero hero;
    std::uint16_t health = 0;
    std::uint16_t mana = 0;

    /// The first eight weapons have a byte, and any others trail.
    struct Wire {
        std::uint32_t experience = 0;
        std::uint8_t firstWeapons = 0;
        std::optional<Item> wielded;
        std::uint8_t potions = 0;
        std::uint8_t bosses = 0;
        std::uint16_t health = 0;
        std::uint16_t mana = 0;
        Trailing<std::uint32_t> allWeapons;

        auto fields(this auto& m)
        {
            return std::tie(m.experience, m.firstWeapons, m.wielded, m.potions, m.bosses, m.health,
                            m.mana, m.allWeapons);
        }
    };

    Wire toWire() const
    {
        const auto first = static_cast<std::uint8_t>(hero.weapons);
        const auto all = hero.weapons > 0xFF ? std::optional(hero.weapons) : std::nullopt;
        return {hero.experience, first, hero.wielded, hero.potions, hero.bosses, health, mana, all};
    }

    static Vitals fromWire(const Wire& wire)
    {
        const Hero hero{wire.experience, wire.allWeapons.value_or(wire.firstWeapons), wire.wielded,
                        wire.potions, wire.bosses};
        return {hero.mended(), wire.health, wire.mana};
    }

    bool operator==(const Vitals&) const = default;
};

struct Sighted {
    static constexpr std::uint8_t kKind = 74;
    MonsterId monster = 0;
    MonsterState state;
    Trailing<std::uint8_t> offBalance =
        state.offBalance ? std::optional<std::uint8_t>(1) : std::nullopt;

    auto fields(this auto& m) { return std::tie(m.monster, m.state, m.offBalance); }
};

struct Blow {
    static constexpr std::uint8_t kKind = 75;
    MonsterId monster = 0;
    PlayerId player = 0;
    bool onPlayer = false;
    std::uint16_t amount = 0;

    auto fields(this auto& m) { return std::tie(m.monster, m.player, m.onPlayer, m.amount); }
    bool operator==(const Blow&) const = default;
};

/// Another player has begun an attack or, if there is none, has changed weapon or vehicle.
struct Brandished {
    static constexpr std::uint8_t kKind = 76;
    PlayerId player = 0;
    std::optional<Item> weapon;
    std::optional<Attack> attack;
    Trailing<VehicleKind> vehicle; ///< The one last ridden, if it is of a world's own kinds.

    auto fields(this auto& m) { return std::tie(m.player, m.weapon, m.attack, m.vehicle); }
};

struct Crater {
    static constexpr std::uint8_t kKind = 77;
    Vec3 at{};

    auto fields(this auto& m) { return std::tie(m.at); }
};

/// What lies in one of the player's own slots for drops.
struct Loot {
    static constexpr std::uint8_t kKind = 78;
    static constexpr std::uint8_t kSlots = 24;
    std::uint8_t slot = 0;
    std::optional<Item> item;
    Vec3 at{};

    auto fields(this auto& m) { return std::tie(m.slot, m.item, m.at); }
};

/// The player has been beaten, and is about to be placed at the gate.
struct Fell {
    static constexpr std::uint8_t kKind = 79;

    static auto fields() { return std::tie(); }
};

/// The whole game. The computer plays a side that has no player.
struct Board {
    static constexpr std::uint8_t kKind = 80;
    std::optional<PlayerId> white;
    std::optional<PlayerId> black;
    chess::Strength strength{};
    std::optional<chess::Side> resigned;
    std::span<const std::uint8_t> moves; ///< Borrowed. Three bytes each, as in `chess::Move`.

    auto fields(this auto& m)
    {
        return std::tie(m.white, m.black, m.strength, m.resigned, m.moves);
    }
};

} // namespace sf::message
