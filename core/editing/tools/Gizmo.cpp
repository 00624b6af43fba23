#include "editing/tools/Gizmo.h"

namespace sf {
namespace {

constexpr float kGizmoPoints = 78;
constexpr float kGripPoints = 9;
constexpr int kGizmoRingSides = 40;
constexpr std::array kAxisColours{rgb(0xFF5A4C), rgb(0x9BE84A), rgb(0x4C9CFF), rgb(0xFFFFFF)};

/// The last piece of the selection, by which all of it snaps.
struct Leader {
    Box bounds;
    Placement placement;

    explicit Leader(const Editor& editor)
    {
        const Geometry geometry = editor.geometryOf(editor.selection().back());
        placement = geometry.placement();
        if (const Prefab* prefab = editor.prefabNamed(geometry.value["prefab"].text);
            prefab && geometry.kind->is("piece"))
            bounds = prefab->bounds;
    }

    Vec2 snapped(Vec3 to, const Surfaces& surfaces, const Snapping& snapping, float pointSize) const
    {
        return bounds.empty()
                   ? snapping.point(flat(to))
                   : surfaces.snapped(bounds, placement.movedTo(to), snapping, pointSize);
    }
};

Gizmo::Drag slidingDrag(Vec3 pivot, Vec3 axis, const Pointer& pressed, const Editor& editor)
{
    return [=, &editor, leader = Leader(editor), surfaces = Surfaces(editor, editor.selection()),
            first = pressed.shareAlong(pivot, pivot + axis)](const Pointer& pointer) {
        const Snapping snapping = pointer.snapping(editor);
        const float along =
            std::clamp(pointer.shareAlong(pivot, pivot + axis) - first, -2000.0F, 2000.0F);
        if (axis.y != 0)
            return std::optional(Displacement{pivot, axis * snapping.length(along)});
        const Vec2 to =
            leader.snapped(pivot + axis * along, surfaces, snapping, pointer.sizeAt(pivot));
        return std::optional(Displacement{pivot, axis * glm::dot(to - flat(pivot), flat(axis))});
    };
}

Gizmo::Drag turningDrag(Vec3 pivot, Vec3 axis, const Pointer& pressed, const Editor& editor)
{
    const auto spokeOf = [=](const Pointer& pointer) {
        // A ring that is seen edge on is turned as if it faced the eye.
        const bool edgeOn = std::abs(glm::dot(pressed.way, axis)) < 0.15F;
        const Vec3 spoke =
            pointer.onPlane(pivot, edgeOn ? pressed.way : axis).value_or(pivot) - pivot;
        return edgeOn ? spoke - pressed.way * pressed.sizeAt(pivot) * kGizmoPoints : spoke;
    };
    return [=, &editor, first = spokeOf(pressed),
            heading = Leader(editor).placement.turn](const Pointer& pointer) {
        const Vec3 now = spokeOf(pointer);
        const float angle =
            std::atan2(glm::dot(glm::cross(first, now), axis),
                       glm::dot(first, now) - glm::dot(first, axis) * glm::dot(now, axis));
        const Snapping snapping = pointer.snapping(editor);
        if (axis.y != 0)
            return std::optional(
                Displacement{.pivot = pivot, .turn = snapping.angle(heading + angle) - heading});
        return std::optional(
            Displacement{.pivot = pivot, .tilt = glm::angleAxis(snapping.angle(angle), axis)});
    };
}

Gizmo::Drag scalingDrag(Vec3 pivot, Vec3 axis, const Pointer& pressed, const Editor& editor)
{
    return [=, &editor, first = pressed.shareAlong(pivot, pivot + axis)](const Pointer& pointer) {
        const float step = pointer.snapping(editor).grid > 0 ? 0.1F : 0.01F;
        const float factor = std::exp2((pointer.shareAlong(pivot, pivot + axis) - first) /
                                       (pressed.sizeAt(pivot) * kGizmoPoints));
        return std::optional(Displacement{
            .pivot = pivot, .scale = std::clamp(std::round(factor / step) * step, step, 100.0F)});
    };
}

} // namespace

Gizmo::Drag carryingDrag(Vec3 pivot, const Pointer& pressed, const Editor& editor)
{
    const Leader leader(editor);
    const Surfaces surfaces(editor, editor.selection());
    const Kind& kind = *editor.selection().back().kind;
    const bool stands =
        editor.selection().size() == 1 &&
        (kind.is("piece") || kind.is("place") || kind.is("vehicle") || kind.is("trigger"));
    const bool hung = !leader.bounds.empty() && hangs(leader.bounds);
    const Vec3 foot = stands && !hung ? surfaces.under(pivot).point : pivot;
    const float clearance = std::abs(pivot.y - foot.y) < 0.02F ? 0 : pivot.y - foot.y;
    return [=, &editor](const Pointer& pointer) -> std::optional<Displacement> {
        const Snapping snapping = pointer.snapping(editor);
        const Pointer ray = pointer.carrying(foot, pressed);
        const bool follows = stands && snapping.ground && pointer.camera;
        const std::optional<Surface> met =
            follows ? surfaces.support(ray, hung)
                    : ray.onPlane(foot).transform([](Vec3 point) { return Surface{point}; });
        if (!met)
            return std::nullopt;
        if (follows && met->normal.y < 0.5F) {
            const Vec3 at = glm::round(met->point * 100.0F) / 100.0F;
            return Displacement{
                pivot,
                lifted(flat(at - pivot), 0),
                turnBetween(leader.placement.turn, snapping.angle(headingOf(-flat(met->normal)))),
                {},
                1,
                Displacement::Footing{false, at.y}};
        }
        const Vec2 to = leader.snapped(met->point + kUp * clearance, surfaces, snapping,
                                       pointer.sizeAt(met->point));
        Displacement motion{pivot, lifted(to - flat(pivot), 0)};
        if (follows) {
            const Surface floor = surfaces.under(lifted(to, met->point.y));
            motion.footing = {floor.ground, (floor.ground ? 0 : floor.point.y) + clearance};
        }
        return motion;
    };
}

bool Gizmo::has(Part part) const
{
    if (mode == Mode::Turn)
        return part == 1 || (tilts && part != kMiddle);
    return mode == Mode::Scale || part != 1 || rises;
}

Vec3 Gizmo::axisOf(Part part) const
{
    Vec3 axis{};
    axis[part] = 1;
    return mode == Mode::Turn ? lifted(turned(flat(axis), heading), axis.y) : axis;
}

std::vector<Vec3> Gizmo::pointsOf(Part part, const Pointer& eye) const
{
    const float length = eye.sizeAt(pivot) * kGizmoPoints;
    if (part == kMiddle)
        return {pivot, pivot};
    if (mode != Mode::Turn) {
        const bool endOn =
            std::abs(glm::dot(axisOf(part),
                              eye.camera ? glm::normalize(pivot - eye.from) : eye.way)) > 0.96F;
        return endOn ? std::vector<Vec3>()
                     : std::vector{pivot + axisOf(part) * length * 0.2F,
                                   pivot + axisOf(part) * length};
    }
    std::vector<Vec3> ring;
    for (int side = 0; side <= kGizmoRingSides; ++side)
        ring.push_back(pivot + glm::angleAxis(2 * kPi * side / kGizmoRingSides, axisOf(part)) *
                                   axisOf((part + 1) % 3) * length * (part == 1 ? 1 : 0.75F));
    return ring;
}

std::optional<Gizmo::Part> Gizmo::partAt(const Pointer& pointer) const
{
    std::optional<Part> found;
    float nearest = kGripPoints;
    for (const Part part : {kMiddle, 1, 0, 2}) {
        const std::vector<Vec3> points = has(part) ? pointsOf(part, pointer) : std::vector<Vec3>();
        for (const auto [from, to] : points | std::views::pairwise) {
            if (const float distance = pointer.pointsTo(from, to); distance < nearest) {
                nearest = distance;
                found = part;
            }
        }
    }
    return found;
}

Gizmo::Drag Gizmo::dragOf(Part part, const Pointer& pressed, const Editor& editor) const
{
    if (mode == Mode::Turn)
        return turningDrag(pivot, axisOf(part), pressed, editor);
    if (mode == Mode::Scale)
        return scalingDrag(
            pivot, part != kMiddle ? axisOf(part) : pressed.camera.value_or(Camera()).right(),
            pressed, editor);
    return part == kMiddle ? carryingDrag(pivot, pressed, editor)
                           : slidingDrag(pivot, axisOf(part), pressed, editor);
}

void Gizmo::draw(Sketch& sketch, const Pointer& eye, std::optional<Part> lit) const
{
    for (const Part part : {0, 2, 1, kMiddle}) {
        const std::vector<Vec3> points = has(part) ? pointsOf(part, eye) : std::vector<Vec3>();
        if (points.empty())
            continue;
        const Colour colour = part == lit ? rgb(0xFFE94A) : kAxisColours[part];
        const bool arrow = mode == Mode::Move && part != kMiddle;
        const Vec3 neck = glm::mix(pivot, points.back(), 0.78F);
        for (const auto [from, to] : points | std::views::pairwise)
            sketch.strokes.push_back({from, arrow ? neck : to, colour, Vec2(3)});
        if (arrow)
            sketch.strokes.push_back({neck, points.back(), colour, {13, 0}});
        else if (mode != Mode::Turn)
            sketch.dots.push_back({points.back(), colour, 5});
    }
}

} // namespace sf
