#pragma once

#include "editing/tools/Pointer.h"

namespace sf {

/// The arrows, rings or blocks by which the selection is moved, turned or scaled.
struct Gizmo {
    enum class Mode : std::uint8_t { Move, Turn, Scale };

    /// A part of it. From 0 to 2 they are x, y and z.
    using Part = int;
    static constexpr Part kMiddle = 3;

    /// What a drag has done, by where the pointer now is.
    using Drag = std::function<std::optional<Displacement>(const Pointer&)>;

    Mode mode = Mode::Move;
    Vec3 pivot{};
    float heading = 0; ///< Of the rings that tilt.
    bool rises = true;
    bool tilts = true;

    std::optional<Part> partAt(const Pointer& pointer) const;
    Drag dragOf(Part part, const Pointer& pressed, const Editor& editor) const;
    void draw(Sketch& sketch, const Pointer& eye, std::optional<Part> lit) const;

private:
    bool has(Part part) const;
    Vec3 axisOf(Part part) const;
    std::vector<Vec3> pointsOf(Part part, const Pointer& eye) const;
};

/// Carries the selection, whose last stands at `pivot`, over the ground and whatever is on it.
Gizmo::Drag carryingDrag(Vec3 pivot, const Pointer& pressed, const Editor& editor);

} // namespace sf
