#pragma once

#include "editing/Editor.h"
#include "view/Camera.h"

namespace sf {

/// The pointer as a ray into the world, from the 3D view or from a map.
struct Pointer {
    Vec3 from{};
    Vec3 way{0, -1, 0};           ///< Its length is 1.
    float pointSize = 0;          ///< Of a point of the screen, in metres at `from`,
    float pointSpread = 0;        ///< and more for each metre along the ray.
    Vec2 spot{};                  ///< From 0 to 1 across and down the picture.
    std::optional<Camera> camera; ///< Empty on a map.
    bool adds = false;            ///< Shift is held.
    bool frees = false;           ///< Ctrl is held, which turns snapping off.

    static Pointer through(const Camera& camera, Vec2 spot, float pointsHigh);
    static Pointer onMap(Vec2 point, float metresPerPoint);

    float sizeAt(Vec3 point) const { return pointSize + pointSpread * glm::distance(point, from); }
    /// How many points of the screen it is from a point, or from a line.
    float pointsTo(Vec3 point) const;
    float pointsTo(Vec3 start, Vec3 end) const
    {
        return pointsTo(glm::mix(start, end, std::clamp(shareAlong(start, end), 0.0F, 1.0F)));
    }
    /// The place on a line that it passes nearest to: 0 at its start, and 1 at its end.
    float shareAlong(Vec3 start, Vec3 end) const;
    std::optional<Vec3> onPlane(Vec3 point, Vec3 normal = kUp) const;
    /// The ray that would have met `held` when this was `then`, and has moved with it since.
    Pointer carrying(Vec3 held, const Pointer& then) const;

    Snapping snapping(const Editor& editor) const
    {
        return frees ? Snapping::none() : editor.snapping;
    }
};

/// Where a ray meets something.
struct Surface {
    Vec3 point{};
    Vec3 normal = kUp;
    bool ground = true; ///< Otherwise a piece, or the lining of a hollow.
};

/// Finds what a pointer is over, leaving out what is hidden and the pieces that are being moved.
class Surfaces {
public:
    /// `editor` must outlive this.
    explicit Surfaces(const Editor& editor, std::span<const Entry> moved = {});

    /// The ground, or the floor of a hollow that it shows.
    std::optional<Surface> land(const Pointer& pointer, bool walls = false) const;
    /// The first of those or of pieces that something can stand on, or with `walls` hang on.
    std::optional<Surface> support(const Pointer& pointer, bool walls = false) const;
    /// What something would stand on that was let go at a point.
    Surface under(Vec3 point) const;

    /// How far a box must move along each of its own level axes to meet a neighbour's face or edge,
    /// if one is within `reach`.
    std::array<std::optional<float>, 2> toFaces(const Box& box, const Placement& placement,
                                                float reach) const;
    /// `placement`'s position on the grid, or against the faces that look near at that size of a
    /// point.
    Vec2 snapped(const Box& box, const Placement& placement, const Snapping& snapping,
                 float pointSize) const;

private:
    bool passes(std::size_t piece) const;
    std::optional<float> groundAlong(const Pointer& pointer) const;

    const Editor& m_editor;
    std::vector<Entry> m_moved;
    mutable std::set<std::size_t> m_rows; ///< Of those, in the catalogue of this revision.
    mutable std::optional<std::size_t> m_revision;
};

/// Whether a prefab is made to hang on a wall: its back is at its origin, and it reaches below
/// that.
bool hangs(const Box& bounds);

} // namespace sf
