#pragma once

#include "geometry/Shapes.h"

#include <optional>

namespace sf {

/// What can be lettered, besides the digits and A to Z. '<' and '>' are arrows.
constexpr std::string_view kLetteringMarks = " .,:!?'-+/<>";

/// The position of the first character that cannot be lettered, if there is one.
std::optional<std::size_t> firstUnletterable(std::string_view text);

/// One line of capitals made of strokes, facing +z and centred over the origin. It is `size.y`
/// high, and is narrowed if it would be wider than `size.x`.
std::vector<Polygon> lettering(std::string_view text, Vec2 size);

} // namespace sf
