#pragma once

#include "base/Text.h"
#include "world/content/Attacks.h"
#include "world/content/Breeds.h"
#include "world/content/Particles.h"
#include "world/content/Vehicles.h"
#include "world/content/Wear.h"

#include <memory>
#include <ranges>

namespace sf {

struct SeaColours {
    Colour shallow{};
    Colour deep{};
    Colour foam{};
    Colour underwater{}; ///< The haze that a diver sees.
    Colour shallowBed{}; ///< Multiplies the ground's own.
    Colour deepBed{};
    Colour shallowOnMap{};
    Colour deepOnMap{};
};

/// The first `count` values of an enum.
template <typename Number>
auto numbered(std::size_t count)
{
    return std::views::iota(0UZ, count) |
           std::views::transform([](std::size_t index) { return static_cast<Number>(index); });
}

/// The kinds of things in a world, with their rules and meshes: the standard ones of
/// `resources/content`, as the world's own files add to them and change them.
struct Content {
    /// What a world gets that sets none. It is read once.
    static const std::shared_ptr<const Content>& standard();

    std::vector<BreedRules> breeds;
    std::array<ItemRules, kMostItems> items;
    std::array<AttackRules, kAttackNames.size()> attacks;
    CraterRules crater;
    std::vector<VehicleRules> vehicles;
    std::vector<ParticleRules> particles;
    std::array<std::vector<WearRules>, kWearSlots.size()> wear;
    SeaColours sea;

    const BreedRules& operator[](Breed breed) const { return breeds[std::to_underlying(breed)]; }
    const ItemRules& operator[](Item item) const { return items[std::to_underlying(item)]; }
    const AttackRules& operator[](Attack kind) const { return attacks[std::to_underlying(kind)]; }
    const VehicleRules& operator[](VehicleKind kind) const
    {
        return vehicles[std::to_underlying(kind)];
    }

    const std::vector<WearRules>& operator[](WearSlot slot) const
    {
        return wear[std::to_underlying(slot)];
    }

    /// A number from outside that stands for nothing gives the first of its slot.
    const WearRules& operator[](WearId id) const
    {
        return (*this)[id.slot][has(id) ? id.number : 0];
    }

    std::optional<WearId> wearNamed(std::string_view name) const
    {
        for (const WearSlot slot : kWearSlots) {
            if (const auto number = numberNamed<std::uint8_t>((*this)[slot], name))
                return WearId{slot, *number};
        }
        return std::nullopt;
    }

    /// A villager's: of what is free.
    Outfit drawOutfit(Random& random) const
    {
        Outfit outfit;
        for (const WearSlot slot : kWearSlots) {
            auto free =
                numbered<std::uint8_t>((*this)[slot].size()) |
                std::views::filter([&](std::uint8_t number) { return (*this)[slot][number].free; });
            outfit.put({slot, *std::ranges::next(free.begin(),
                                                 random.below(std::ranges::distance(free)))});
        }
        return outfit;
    }

    /// Whether a number from outside stands for something.
    bool has(Breed breed) const { return std::to_underlying(breed) < breeds.size(); }
    bool has(Item item) const
    {
        return std::to_underlying(item) < kMostItems && !(*this)[item].name.empty();
    }
    bool has(WearId id) const { return id.number < (*this)[id.slot].size(); }
    bool has(VehicleKind kind) const { return std::to_underlying(kind) < vehicles.size(); }

    /// The top speed of any vehicle.
    float fastest() const
    {
        return std::ranges::max(vehicles | std::views::transform(&VehicleRules::fastest));
    }

    /// Each in the order of their numbers.
    auto allBreeds() const { return numbered<Breed>(breeds.size()); }
    auto allVehicles() const { return numbered<VehicleKind>(vehicles.size()); }
    auto allWeapons() const
    {
        return numbered<Item>(kMostItems) |
               std::views::filter([this](Item item) { return isWeapon(item) && has(item); });
    }
};

using ContentPtr = std::shared_ptr<const Content>;

} // namespace sf
