#pragma once

#include "editing/Geometry.h"

namespace sf {

/// A point of an outline that can be dragged.
struct Handle {
    enum class Role : std::uint8_t {
        Spot,
        Middle, ///< Between the spot at `path` and the next. A drag adds one there.
        Radius,
        Side,
        Top,
    };

    Role role = Role::Spot;
    Vec3 at{};
    KeyPath path;
    Vec2 outward{}; ///< Of a side, in the entry's own axes.
};

/// The lines that show an entry in the view, and its handles.
struct Outline {
    std::vector<std::array<Vec3, 2>> lines;
    std::vector<Handle> handles;
    Box bounds;
    float width = 0; ///< Of a road or a river.

    /// A region with no "area" is drawn round its `contents`.
    static Outline of(const Geometry& geometry, const Rect& contents = {});
    void addBox(const Box& box, const Placement& placement);
};

/// The entry with one of its handles at `to`.
Geometry withHandleAt(Geometry geometry, const Handle& handle, Vec3 to, const Rect& contents);

/// The rectangle of a region, in its own frame. Empty if it has neither an "area" nor `contents`.
Rect areaOfRegion(const Value& region, const Rect& contents = {});

} // namespace sf
