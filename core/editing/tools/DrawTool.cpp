#include "editing/tools/DrawTool.h"

#include "editing/Edits.h"

namespace sf {
namespace {

/// A new region takes in what stands in it and is in no other.
void adoptContents(WorldEdit& edit, const Entry& region, const Rect& area)
{
    const Editor& editor = edit.editor();
    const Catalogue& catalogue = editor.catalogue();
    std::set<std::size_t> rows;
    editor.world().pieceGrid.forEachIn(
        area, [&](std::size_t piece) { rows.insert(catalogue.rowOfPiece(piece)); });
    rows.insert_range(catalogue.others());
    std::vector<Entry> inside;
    for (const std::size_t index : rows) {
        const Catalogue::Row& row = catalogue.rows()[index];
        const std::optional<Entry> entry = row.kind->joinsRegions && !row.region && !row.inherited
                                               ? editor.entryOfRow(index)
                                               : std::nullopt;
        if (const std::optional<Vec3> pivot =
                entry ? edit.geometryOf(*entry).pivot() : std::nullopt;
            pivot && area.distanceTo(flat(*pivot)) == 0)
            inside.push_back(*entry);
        if (inside.size() > Editor::kMostSelected)
            throw Error(
                "A new region can take in {} things at a time. Draw it smaller, and then widen it.",
                Editor::kMostSelected);
    }
    for (const Entry& entry : inside)
        moveToRegion(edit, entry, &region);
}

} // namespace

std::size_t DrawTool::fewestPoints() const
{
    if (m_kind.line == Kind::Line::Closed)
        return 3;
    return isBox() || (m_kind.line == Kind::Line::Open && !m_kind.is("goal")) ? 2 : 1;
}

void DrawTool::shapeLine(Geometry& geometry, std::span<const Surface> points) const
{
    Value all = Value::list();
    for (const Surface& point : points)
        all.items.push_back(geometry.written(
            flat(point.point), m_kind.height == Kind::Height::Absolute && !point.ground
                                   ? std::optional(point.point.y)
                                   : std::nullopt));
    geometry.value.set(m_kind.line == Kind::Line::None ? m_kind.spot : "points",
                       m_kind.line == Kind::Line::None ? all[0] : all);
    if (m_kind.is("place"))
        geometry.setNumber("turn", std::round(glm::degrees(turnBetween(0, m_heading)) / 15) * 15,
                           0);
    if (!m_kind.is("wilds"))
        return;
    // The beaten wake just outside it.
    const Vec2 first = flat(points.front().point);
    const Vec2 away = first - flat(*geometry.pivot());
    geometry.value.set("gate",
                       geometry.written(glm::round(first + directionOf(headingOf(away)) * 4.0F)));
    if (!points.front().ground)
        geometry.setNumber("floor", points.front().point.y);
}

void DrawTool::shapeBox(Geometry& geometry, const Surface& from, const Surface& to) const
{
    constexpr float kEarthOverhead = 0.5F;
    const World& world = editor().world();
    const Rect area = Segment{flat(from.point), flat(to.point)}.bounds();
    Vec2 size = glm::max(area.max - area.min, 0.5F);
    Value& value = geometry.value;
    if (m_kind.is("region")) {
        const Vec2 origin = glm::round(area.centre());
        value.set("origin", geometry.written(origin));
        return value.set("area", Value::list({geometry.written(area.min - origin),
                                              geometry.written(area.max - origin)}));
    }
    std::optional<float> y = from.ground || m_kind.height == Kind::Height::Never
                                 ? std::nullopt
                                 : std::optional(from.point.y);
    if (m_buried)
        y = std::floor((GroundSampler(world.terrain).rangeUnder(area).x -
                        value["size"][1].numberOr(4) - kEarthOverhead) *
                       2) /
            2;
    if (m_kind.is("hole")) {
        // Its ramp runs down the way that it was drawn, to the floor of a room that it reaches.
        const Vec2 span = flat(to.point - from.point);
        const float heading = size.x > size.y ? headingOf({-span.x, 0}) : headingOf({0, -span.y});
        geometry.setNumber("turn", std::round(glm::degrees(heading)), 0);
        // A drag along a line gives a ramp that can be walked down.
        constexpr float kNarrowest = 2.5F;
        size = glm::max(Vec2(std::min(size.x, size.y), std::max(size.x, size.y)), kNarrowest);
        y.reset();
        for (const Hollow& room : world.hollows.all())
            y = room.indoors && room.footprint().overlaps(area) &&
                        room.placement.position.y < world.onGround(area.centre()).y - 1
                    ? room.placement.position.y
                    : y;
    }
    value.set("at", geometry.written(area.centre(), y));
    value.set("size", m_kind.size == Kind::Size::Block
                          ? Value::numbers({size.x, value["size"][1].number, size.y})
                          : Value::numbers({size.x, size.y}));
}

void DrawTool::plan(std::span<const Surface> points)
{
    m_outline = {};
    if (points.empty())
        return propose({});
    Geometry geometry{&editor().world(), &m_kind, {}, editor().guide().starterOf(m_kind.key)};
    for (const Value& field : m_keys.items)
        geometry.value.set(field.key, field);
    if (isBox())
        shapeBox(geometry, points.front(), points.back());
    else
        shapeLine(geometry, points);
    if (geometry.value["turn"] == Value::of(0))
        geometry.value.set("turn", {});
    m_outline = Outline::of(geometry);
    if (points.size() < fewestPoints())
        return propose({});
    const auto add = [geometry](WorldEdit& edit) {
        Geometry drawn = geometry;
        drawn.world = &edit.editor().world();
        if (drawn.value["name"])
            drawn.value.set("name",
                            Value::of(edit.freeName(drawn.kind->key, drawn.value["name"].text)));
        edit.selection = {edit.add(drawn)};
        if (!drawn.kind->is("region"))
            return;
        const Rect area = areaOfRegion(drawn.value);
        const Vec2 origin = flat(frameIn(drawn.value).position);
        adoptContents(edit, edit.selection.front(), {area.min + origin, area.max + origin});
    };
    propose(Proposal{formatted("Add {} {}", m_kind.is("interior") ? "an" : "a", m_kind.title), add,
                     m_kind.unseen ? Box() : Box::around(points.back().point, 4)});
}

void DrawTool::hover(const Pointer& pointer)
{
    const Surfaces surfaces(editor());
    std::optional<Surface> met =
        m_kind.height == Kind::Height::Absolute && !isBox() && pointer.camera
            ? surfaces.support(pointer)
            : surfaces.land(pointer);
    // What is dug is drawn on the ground, even where that has been lifted off.
    if (const auto level =
            !m_points.empty() && isBox() && (!m_points.front().ground || (met && !met->ground))
                ? pointer.onPlane(m_points.front().point)
                : std::nullopt)
        met = Surface{*level, kUp, m_points.front().ground};
    if (!met)
        return;
    const Vec2 at =
        editor().world().bounds().nearestTo(pointer.snapping(editor()).point(flat(met->point)));
    if (m_next && flat(m_next->point) == at)
        return;
    m_next = {met->ground ? editor().world().onGround(at) : lifted(at, met->point.y), kUp,
              met->ground};
    m_heading = pointer.camera.value_or(Camera()).heading;
    std::vector<Surface> points = m_points;
    if (points.empty() || flat(points.back().point) != at)
        points.push_back(*m_next);
    plan(points);
}

bool DrawTool::press(const Pointer& pointer)
{
    constexpr float kSamePoint = 6;
    hover(pointer);
    if (!m_next)
        return true;
    const bool again = !m_points.empty() && pointer.pointsTo(m_points.back().point) < kSamePoint;
    if (!again)
        m_points.push_back(*m_next);
    if (again || (m_kind.line == Kind::Line::None && m_points.size() == fewestPoints()))
        confirm();
    return true;
}

void DrawTool::release(const Pointer&)
{
    if (finished() || !isBox() || m_points.size() != 1 ||
        flat(m_next->point) == flat(m_points.front().point))
        return;
    m_points.push_back(*m_next);
    confirm();
}

bool DrawTool::confirm()
{
    if (m_points.size() < fewestPoints())
        return true;
    plan(m_points);
    if (commit()) {
        editor().cutaway = editor().cutaway || m_buried;
        finish();
    }
    m_points.clear();
    return true;
}

bool DrawTool::erase()
{
    if (!m_points.empty())
        m_points.pop_back();
    plan(m_points);
    return true;
}

void DrawTool::draw(Sketch& sketch, const Pointer&) const
{
    trace(sketch, m_outline, m_kind.colour, 2.2F);
    for (const Surface& point : m_points)
        sketch.dots.push_back({point.point, Colour(1), 3.5F});
    if (m_next)
        sketch.dots.push_back({m_next->point, m_kind.colour, 4});
}

std::string DrawTool::hint() const
{
    if (m_kind.is("hole"))
        return "Drag from the top of the ramp to its foot, a little into a cellar  ·  Esc: cancel";
    if (isBox())
        return formatted("Drag from one corner of the {} to the other  ·  Esc: cancel",
                         m_buried ? "cellar" : m_kind.title);
    if (m_kind.line == Kind::Line::None)
        return formatted("Click where the {} is  ·  Esc: cancel", m_kind.title);
    return formatted("Click each point of the {}  ·  Enter or double-click: done  ·  Backspace: "
                     "one back  ·  Esc: cancel",
                     m_kind.title);
}

} // namespace sf
