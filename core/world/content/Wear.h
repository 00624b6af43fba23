#pragma once

#include "geometry/Mesh.h"

namespace sf {

/// The order is on the wire.
enum class WearSlot : std::uint8_t { Build, Hair, Hat, Clothes, Paint };
constexpr std::array<std::string_view, 5> kWearSlotNames{"build", "hair", "hat", "clothes",
                                                         "paint"};
constexpr std::array kWearSlots{WearSlot::Build, WearSlot::Hair, WearSlot::Hat, WearSlot::Clothes,
                                WearSlot::Paint};

/// In one slot.
constexpr std::size_t kMostWear = 64;

/// One thing to wear: its slot, and its place among that slot's in `Content::wear`.
struct WearId {
    WearSlot slot{};
    std::uint8_t number = 0;

    bool operator==(const WearId&) const = default;
};

/// What a figure wears: a number for each slot. Number 0 is always there, and free.
struct Outfit {
    std::array<std::uint8_t, kWearSlots.size()> numbers{};

    WearId operator[](WearSlot slot) const { return {slot, numbers[std::to_underlying(slot)]}; }
    void put(WearId wear) { numbers[std::to_underlying(wear.slot)] = wear.number; }

    auto fields(this auto& m) { return std::tie(m.numbers); }
    bool operator==(const Outfit&) const = default;
};

/// An outfit by name, as settings keep it, since numbers differ between worlds.
using OutfitNames = std::array<std::string, kWearSlots.size()>;

struct WearRules {
    std::string name;
    std::string title;
    bool free = false; ///< Every player has it, and villagers pick from these.

    /// Hair and hats stand on the neck, and clothes on the hips. Its first dye is the colour of
    /// the hair, the hat or the coat, and its second is that of the scarf.
    Mesh mesh;
    bool bareArms = false;

    Vec2 size{1}; ///< Of a build: its girth and its height.

    // Of paint. Without them a vehicle has its own.
    std::optional<Colour> paint;
    std::optional<Colour> trim;
};

} // namespace sf
