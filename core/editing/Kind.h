#pragma once

#include "geometry/Mesh.h"

#include <span>
#include <string_view>

namespace sf {

/// How the editor moves and draws the tables under one key of a world file.
struct Kind {
    /// How a point is raised from the ground.
    enum class Height : std::uint8_t { Never, Above, Absolute };
    /// The key that says how large it is.
    enum class Size : std::uint8_t { None, Scale, Radius, Width, Rectangle, Block, Area };
    enum class Line : std::uint8_t { None, Open, Closed };

    std::string_view key;
    std::string_view title;
    std::string_view spot; ///< The key of the point where it stands, if it has one.
    Height height = Height::Never;
    bool turns = false;
    Size size = Size::None;
    Line line = Line::None;    ///< What its "points" make.
    bool joinsRegions = false; ///< It is written in the region where it is put.
    bool unseen = false;       ///< Nothing in the world shows it, so the editor always draws it.
    Colour colour{1};

    bool placed() const { return !spot.empty() || line != Line::None; }
    bool is(std::string_view name) const { return key == name; }

    static std::span<const Kind> all();
    /// Null if there is none.
    static const Kind* find(std::string_view key);
    static const Kind& named(std::string_view key) { return *find(key); }
};

} // namespace sf
