#include "editing/tools/PlaceTool.h"

#include "authoring/Explanation.h"

namespace sf {

PlaceTool::PlaceTool(Editor& editor, Stamp stamp) : Tool(editor), m_stamp(std::move(stamp))
{
    if (m_stamp.mesh)
        editor.meshes().lend(m_stamp.prefab, m_stamp.mesh);
}

Box PlaceTool::bounds() const
{
    if (const Prefab* prefab = editor().prefabNamed(m_stamp.prefab))
        return prefab->bounds;
    return m_stamp.mesh && !m_stamp.mesh->empty() ? m_stamp.mesh->bounds
                                                  : Box{{-0.5F, 0, -0.5F}, {0.5F, 1, 0.5F}};
}

std::optional<PlaceTool::Spot> PlaceTool::spotAt(const Pointer& pointer) const
{
    const Surfaces surfaces(editor());
    const Snapping snapping = pointer.snapping(editor());
    const std::optional<Surface> met = snapping.ground && pointer.camera
                                           ? surfaces.support(pointer, hangs(bounds()))
                                           : surfaces.land(pointer);
    if (!met)
        return std::nullopt;
    if (met->normal.y < 0.5F)
        return Spot{glm::round(met->point * 100.0F) / 100.0F,
                    snapping.angle(headingOf(-flat(met->normal))), false};
    const Vec2 at =
        surfaces.snapped(bounds(), {met->point, m_turn}, snapping, pointer.sizeAt(met->point));
    const Surface floor = surfaces.under(lifted(at, met->point.y));
    return Spot{floor.point, m_turn, floor.ground};
}

void PlaceTool::plan(std::vector<Spot> spots)
{
    if (spots == m_spots && proposal())
        return;
    m_spots = std::move(spots);
    if (m_spots.empty())
        return propose({});
    Proposal placing{.name = "Place " + (m_spots.size() == 1 ? m_stamp.prefab
                                                             : counted(m_spots.size(), "piece")),
                     .preview = Preview()};
    std::vector<Geometry> pieces;
    for (const Spot& spot : m_spots) {
        Geometry& piece =
            pieces.emplace_back(&editor().world(), &Kind::named("piece"), Placement(),
                                Value::table({{"prefab", Value::of(m_stamp.prefab)}}));
        piece.value.set("at", piece.written(flat(spot.at),
                                            spot.ground ? std::nullopt : std::optional(spot.at.y)));
        piece.move({.pivot = spot.at, .turn = spot.turn});
        editor().addGhosts(*placing.preview, {piece.kind}, piece);
        placing.subject.include(boundsWhenPlaced(bounds(), {spot.at, spot.turn}));
    }
    placing.preview->replaced.clear();
    if (const std::optional<Entry> region = editor().regionAt(flat(m_spots.front().at)))
        placing.region = editor().valueOf(*region)["name"].text;
    placing.work = [pieces, stamp = m_stamp](WorldEdit& edit) {
        if (stamp.design && !edit.hasPrefab(stamp.prefab))
            edit.addPrefab(stamp.prefab, stamp.design);
        edit.selection.clear();
        for (Geometry piece : pieces) {
            piece.world = &edit.editor().world();
            if (stamp.varies)
                piece.value.set("id", edit.newId());
            edit.selection.push_back(edit.add(piece));
        }
    };
    propose(std::move(placing));
}

void PlaceTool::hover(const Pointer& pointer)
{
    m_pointer = pointer;
    const std::optional<Spot> spot = spotAt(pointer);
    plan(spot ? std::vector{*spot} : std::vector<Spot>());
}

bool PlaceTool::press(const Pointer& pointer)
{
    hover(pointer);
    m_first = m_spots.empty() ? std::nullopt : std::optional(m_spots.front());
    return true;
}

void PlaceTool::drag(const Pointer& pointer)
{
    constexpr int kLongestRun = 200;
    const std::optional<Vec3> reached = m_first ? pointer.onPlane(m_first->at) : std::nullopt;
    if (!reached)
        return;
    const Snapping snapping = pointer.snapping(editor());
    const Box box = bounds();
    const Vec2 span = flat(*reached - m_first->at);
    const float length = std::max(box.size().x, 0.25F);
    const int count =
        std::min(static_cast<int>(std::round(glm::length(span) / length)), kLongestRun);
    if (count == 0)
        return plan({*m_first});

    // A wall runs from where the drag began to where it ends. Anything squarer is centred on both.
    const float heading = snapping.angle(headingOf(span));
    const bool wall = box.size().x > 2 * box.size().z;
    const Vec2 start =
        wall ? snapping.point(flat(m_pointer->onPlane(m_first->at).value_or(m_first->at)))
             : flat(m_first->at);
    std::vector<Spot> spots;
    for (int index = 0; index < count + !wall; ++index) {
        const Vec2 at = start + directionOf(heading) * (index * length - (wall ? box.min.x : 0));
        const Surface floor = m_first->ground ? Surface{editor().world().onGround(at)}
                                              : Surface{lifted(at, m_first->at.y), kUp, false};
        spots.push_back({floor.point, wall ? heading + kPi / 2 : m_turn, floor.ground});
    }
    plan(std::move(spots));
}

void PlaceTool::release(const Pointer&)
{
    if (std::exchange(m_first, {}))
        commit();
    m_spots.clear();
}

void PlaceTool::leave()
{
    m_pointer.reset();
    plan({});
}

bool PlaceTool::cancel()
{
    plan({});
    return std::exchange(m_first, {}).has_value();
}

bool PlaceTool::turn(float radians)
{
    m_turn += radians;
    if (m_pointer && !m_first)
        hover(Pointer(*m_pointer));
    return true;
}

void PlaceTool::draw(Sketch& sketch, const Pointer&) const
{
    Outline outline;
    for (const Spot& spot : m_spots)
        outline.addBox(bounds(), {spot.at, spot.turn});
    trace(sketch, outline, kSelectionColour, 1.2F, 0.8F);
}

std::string PlaceTool::hint() const
{
    return formatted("Click to place {}, or drag a run  ·  Q, [ and ]: turn it  ·  Ctrl: no "
                     "snapping  ·  Esc: done",
                     m_stamp.prefab);
}

} // namespace sf
