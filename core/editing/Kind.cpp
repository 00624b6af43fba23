#include "editing/Kind.h"

namespace sf {
namespace {

constexpr Colour kOfPieces = rgb(0xFFFFFF);
constexpr Colour kOfLand = rgb(0xF0E442);
constexpr Colour kOfWater = rgb(0x56B4E9);
constexpr Colour kOfPlay = rgb(0x10E0A0);
constexpr Colour kOfDanger = rgb(0xFF6A3C);
constexpr Colour kOfRooms = rgb(0xFFB040);
constexpr Colour kOfRegions = rgb(0xB9A0FF);

using Height = Kind::Height;
using Size = Kind::Size;
using Course = Kind::Line;

constexpr std::array kKinds = std::to_array<Kind>({
    {"piece", "piece", "at", Height::Above, true, Size::Scale, Course::None, true, false,
     kOfPieces},
    {"row", "row", "", Height::Above, false, Size::Scale, Course::Open, true, false, kOfPieces},
    {"scene", "scene", "at", Height::Above, true, Size::Scale, Course::None, true, false,
     kOfPieces},
    {"region", "region", "origin", Height::Above, true, Size::Area, Course::None, false, true,
     kOfRegions},
    {"road", "road", "", Height::Never, false, Size::Width, Course::Open, false, false, kOfLand},
    {"paving", "paving", "at", Height::Never, true, Size::Rectangle, Course::None, false, false,
     kOfLand},
    {"hill", "hill", "at", Height::Never, false, Size::Radius, Course::None, false, false, kOfLand},
    {"flat", "flat", "at", Height::Never, false, Size::Radius, Course::None, false, false, kOfLand},
    {"river", "river", "", Height::Never, false, Size::Width, Course::Open, false, false, kOfWater},
    {"lake", "lake", "", Height::Never, false, Size::None, Course::Closed, false, false, kOfWater},
    {"interior", "interior", "at", Height::Above, true, Size::Block, Course::None, true, true,
     kOfRooms},
    {"hole", "hole", "at", Height::Absolute, true, Size::Rectangle, Course::None, true, true,
     kOfRooms},
    {"place", "place", "at", Height::Absolute, true, Size::None, Course::None, false, true,
     kOfPlay},
    {"vehicle", "vehicle", "at", Height::Absolute, true, Size::None, Course::None, false, true,
     kOfPlay},
    {"chess", "chessboard", "at", Height::Above, true, Size::None, Course::None, false, false,
     kOfPlay},
    {"goal", "goal", "", Height::Absolute, false, Size::Radius, Course::Open, false, false,
     kOfPlay},
    {"route", "route", "", Height::Never, false, Size::None, Course::Open, false, false, kOfPlay},
    {"crowd", "crowd", "", Height::Never, false, Size::None, Course::Closed, false, false, kOfPlay},
    {"trigger", "trigger", "at", Height::Absolute, true, Size::Block, Course::None, true, true,
     kOfPlay},
    {"wilds", "monster area", "", Height::Never, false, Size::None, Course::Closed, false, true,
     kOfDanger},
    {"scatter", "scatter layer"},
    {"rule", "rule"},
    {"quest", "quest"},
    {"dialogue", "dialogue"},
    {"prefab", "prefab"},
    {"world", "world"},
});

} // namespace

std::span<const Kind> Kind::all()
{
    return kKinds;
}

const Kind* Kind::find(std::string_view key)
{
    const auto found = std::ranges::find(kKinds, key, &Kind::key);
    return found == kKinds.end() ? nullptr : &*found;
}

} // namespace sf
