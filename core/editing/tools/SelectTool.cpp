#include "editing/tools/SelectTool.h"

#include "authoring/Picking.h"
#include "editing/Edits.h"

namespace sf {
namespace {

constexpr float kHandlePoints = 9;
constexpr float kOutlinesWithin = 300;

/// Where an entry that is not selected can be clicked, if it has no pieces to click.
std::optional<Vec3> markerOf(const Catalogue::Row& row)
{
    if (!row.outline || row.outline->bounds.empty() || row.kind->size == Kind::Size::Scale)
        return std::nullopt;
    return row.outline->lines.empty() ? row.outline->bounds.centre()
                                      : row.outline->lines.front().front();
}

/// Calls `visit(index, Row)`.
void forEachOutlineNear(const Editor& editor, Vec2 near, float within, const auto& visit)
{
    for (const std::size_t index : editor.catalogue().others()) {
        const Catalogue::Row& row = editor.catalogue().rows()[index];
        if (markerOf(row) && row.outline->bounds.footprint().distanceTo(near) < within &&
            !editor.hides(index))
            visit(index, row);
    }
}

std::string readoutOf(const Displacement& motion, const Geometry& moved)
{
    const std::string key = motion.scale != 1 ? (moved.value["size"] ? "size" : "scale")
                            : motion.tilt     ? "tilt"
                            : motion.turn != 0 && !motion.footing ? "turn"
                                                                  : std::string(moved.kind->spot);
    const std::string above = key == moved.kind->spot && moved.value["above"]
                                  ? ", above = " + moved.value["above"].toml()
                                  : "";
    return moved.value[key] ? key + " = " + moved.value[key].toml() + above : "";
}

} // namespace

void drawUnselected(Sketch& sketch, const Editor& editor, Vec2 near)
{
    std::set<std::size_t> selected;
    for (const Entry& entry : editor.selection()) {
        if (!entry.kind->is("piece"))
            selected.insert(editor.rowOf(entry).value_or(SIZE_MAX));
    }
    forEachOutlineNear(
        editor, near, kOutlinesWithin, [&](std::size_t index, const Catalogue::Row& row) {
            if (selected.contains(index))
                return;
            // The edges of a wide region would cross the whole view.
            const Vec2 size = flat(row.outline->bounds.size());
            if (row.kind->unseen &&
                (!row.kind->is("region") || std::max(size.x, size.y) < kOutlinesWithin))
                trace(sketch, *row.outline, row.kind->colour, 1.2F, 0.5F);
            if (glm::distance(flat(*markerOf(row)), near) < kOutlinesWithin / 2)
                sketch.dots.push_back({*markerOf(row), row.kind->colour, 2.5F});
        });
}

const SelectTool::Shown& SelectTool::shown() const
{
    const Editor& source = editor();
    if (m_shown.revision == source.document().revision() &&
        m_shown.catalogue == &source.catalogue() && m_shown.entries == source.selection())
        return m_shown;
    m_shown = {source.document().revision(), &source.catalogue(), source.selection()};
    for (const Entry& entry : m_shown.entries) {
        const Geometry geometry = source.geometryOf(entry);
        m_shown.outlines.push_back(source.outlineOf(entry, geometry));
        const std::optional<Vec3> pivot = geometry.value ? geometry.pivot() : std::nullopt;
        m_shown.gizmo = pivot.transform([&](Vec3 at) {
            return Gizmo{m_mode, at, geometry.heading(), entry.kind->height != Kind::Height::Never,
                         entry.kind->is("piece")};
        });
    }
    return m_shown;
}

SelectTool::Grip SelectTool::gripAt(const Pointer& pointer) const
{
    const Shown& now = shown();
    Grip grip;
    float nearest = kHandlePoints;
    for (const Handle& handle :
         now.outlines.size() == 1 ? now.outlines.front().handles : std::span<const Handle>()) {
        if (const float distance = pointer.pointsTo(handle.at);
            distance < nearest && (pointer.camera || handle.role != Handle::Role::Top)) {
            nearest = distance;
            grip.handle = handle;
        }
    }
    if (!grip.handle && now.gizmo)
        grip.part = now.gizmo->partAt(pointer);
    return grip;
}

/// A dot comes before a piece, and a piece before a line.
std::optional<Entry> SelectTool::entryAt(const Pointer& pointer) const
{
    const Editor& source = editor();
    std::pair<float, std::size_t> dot{kHandlePoints, SIZE_MAX};
    std::pair<float, std::size_t> line{kHandlePoints / 2, SIZE_MAX};
    forEachOutlineNear(
        source, flat(pointer.from),
        pointer.camera ? kOutlinesWithin : kHandlePoints * pointer.pointSize + 30,
        [&](std::size_t index, const Catalogue::Row& row) {
            if (!source.pickable(index))
                return;
            if (glm::distance(flat(*markerOf(row)), flat(pointer.from)) < kOutlinesWithin / 2)
                dot = std::min(dot, {pointer.pointsTo(*markerOf(row)), index});
            for (const auto& [from, to] : row.kind->unseen || row.outline->width > 0 ||
                                                  row.kind->is("lake") || row.kind->is("paving")
                                              ? row.outline->lines
                                              : std::span<const std::array<Vec3, 2>>())
                line = std::min(line, {std::max(pointer.pointsTo(from, to) -
                                                    row.outline->width / 3 / pointer.sizeAt(from),
                                                row.outline->width > 0 ? 3.0F : 0.0F),
                                       index});
        });
    if (dot.second != SIZE_MAX)
        return source.entryOfRow(dot.second);
    const std::optional<Surface> land = Surfaces(source).land(pointer);
    const float reach = land ? glm::distance(land->point, pointer.from) + 0.1F : 1500;
    const auto passes = [&](std::size_t piece) {
        return !source.pickable(source.catalogue().rowOfPiece(piece));
    };
    if (const auto hit =
            firstPieceAlong(source.world(), pointer.from, pointer.way, reach, m_entities(), passes))
        return source.entryOfPiece(hit->piece);
    if (const auto near = pointer.camera ? std::nullopt
                                         : pieceNear(source.world(), flat(pointer.from),
                                                     std::min(5 * pointer.pointSize, kCellSize));
        near && !passes(*near))
        return source.entryOfPiece(*near);
    const bool onWater =
        land && source.world().terrain.waters().levelAt(flat(land->point)) > land->point.y;
    if (onWater && line.second == SIZE_MAX)
        forEachOutlineNear(source, flat(land->point), 1,
                           [&](std::size_t index, const Catalogue::Row& row) {
                               if (row.kind->is("lake") && source.pickable(index))
                                   line.second = index;
                           });
    return line.second != SIZE_MAX ? source.entryOfRow(line.second) : std::nullopt;
}

void SelectTool::hover(const Pointer& pointer)
{
    m_lit = gripAt(pointer);
}

bool SelectTool::press(const Pointer& pointer)
{
    m_pressed = pointer;
    m_dragged = false;
    m_lit = pointer.adds ? Grip() : gripAt(pointer);
    m_clicked = m_lit.handle || m_lit.part ? std::nullopt : entryAt(pointer);
    m_chosenPoint.reset();
    if (m_lit.handle && m_lit.handle->role == Handle::Role::Spot)
        m_chosenPoint = {editor().selection().front(), m_lit.handle->path};
    // Only a piece is taken up by the press that selects it, or a box could not begin on a road.
    if (m_clicked && !pointer.adds && pointer.camera && m_clicked->kind->is("piece") &&
        !editor().selected(*m_clicked))
        editor().select({*m_clicked});
    const bool onSelection = m_clicked && !pointer.adds && editor().selected(*m_clicked);
    if (const std::optional<Gizmo> gizmo = shown().gizmo; gizmo && (m_lit.part || onSelection))
        m_drag = m_lit.part ? gizmo->dragOf(*m_lit.part, pointer, editor())
                            : carryingDrag(gizmo->pivot, pointer, editor());
    return pointer.camera || m_drag || m_lit.handle;
}

void SelectTool::drag(const Pointer& pointer)
{
    if (!m_pressed)
        return;
    m_dragged = true;
    if (m_lit.handle)
        dragHandle(pointer);
    else if (m_drag)
        dragSelection(pointer);
    else
        m_boxTo = pointer;
}

void SelectTool::dragSelection(const Pointer& pointer)
{
    constexpr std::array kVerbs{"Move", "Turn", "Scale"};
    const std::optional<Displacement> motion = m_drag(pointer);
    if (!motion || motion == m_motion)
        return;
    m_motion = motion;
    propose(moving(editor(), *motion,
                   motion->tilt ? "Tilt" : kVerbs[m_lit.part ? std::to_underlying(m_mode) : 0]));
    m_moved.clear();
    for (const Entry& entry : editor().outermost()) {
        Geometry geometry = editor().geometryOf(entry);
        geometry.move(*motion);
        m_moved.push_back(editor().outlineOf(entry, geometry));
        m_readout = readoutOf(*motion, geometry);
    }
}

void SelectTool::dragHandle(const Pointer& pointer)
{
    const Handle& handle = *m_lit.handle;
    const Entry entry = editor().selection().front();
    const Geometry before = editor().geometryOf(entry);
    const bool grounded =
        std::abs(handle.at.y - editor().world().onSurface(flat(handle.at)).y) < 0.5F;
    std::optional<Vec3> to = pointer.onPlane(handle.at);
    if (handle.role == Handle::Role::Top)
        to = handle.at + kUp * pointer.shareAlong(handle.at, handle.at + kUp);
    else if (const std::optional<Surface> land =
                 grounded ? Surfaces(editor()).land(pointer) : std::nullopt)
        to = land->point;
    if (!to)
        return;
    const std::optional<std::size_t> row = editor().rowOf(entry);
    const Vec3 snapped = lifted(pointer.snapping(editor()).point(flat(*to)),
                                handle.role == Handle::Role::Top ? to->y : handle.at.y);
    const Geometry after = withHandleAt(before, handle, snapped,
                                        row ? editor().catalogue().rows()[*row].contents : Rect());
    m_moved = {editor().outlineOf(entry, after)};
    const KeyPath changed = handle.role == Handle::Role::Spot
                                ? handle.path
                                : KeyPath{handle.role == Handle::Role::Radius ? "radius"
                                          : entry.kind->is("region")          ? "area"
                                                                              : "size"};
    if (const std::string readout = handle.role == Handle::Role::Middle
                                        ? after.written(flat(snapped)).toml()
                                        : changed.front() + " = " + after.value.at(changed).toml();
        std::exchange(m_readout, readout) == readout)
        return;
    const std::string verb = handle.role == Handle::Role::Middle ? "Add a point to "
                             : handle.role == Handle::Role::Spot ? "Move a point of "
                                                                 : "Resize ";
    propose(Proposal{verb + editor().titleOf({&entry, 1}),
                     [entry, value = after.value](WorldEdit& edit) { edit.change(entry, value); },
                     Box::around(snapped, 2),
                     entry.region ? editor().valueOf(*entry.region)["name"].text : ""});
}

void SelectTool::selectInBox(const Pointer& pointer)
{
    constexpr float kFarthestInBox = 600;
    const Editor& source = editor();
    const World& world = source.world();
    const Camera& camera = *pointer.camera;
    const Rect box = Segment{m_pressed->spot, pointer.spot}.bounds();
    const Mat4 projection = camera.viewProjection();
    // Not the whole horizon behind what it was drawn round.
    const std::optional<Surface> middle =
        Surfaces(source).support(Pointer::through(camera, box.centre(), 1), true);
    const float reach = middle
                            ? std::max(2.5F * glm::distance(middle->point, camera.position), 30.0F)
                            : kFarthestInBox;
    const auto inside = [&](Vec3 point) {
        const Vec4 clip = projection * Vec4(point, 1);
        const bool buried = !source.cutaway && world.hollows.floorAt(point) &&
                            !world.hollows.floorAt(camera.position);
        return clip.w > 0 && clip.w < reach && !buried &&
               box.distanceTo(Vec2(clip) / clip.w * Vec2(0.5F, -0.5F) + 0.5F) == 0;
    };
    std::set<std::size_t> rows;
    world.pieceGrid.forEachIn(Rect::around(flat(camera.position), kFarthestInBox),
                              [&](std::size_t piece) {
                                  if (inside(world.pieces[piece].bounds.centre()))
                                      rows.insert(source.catalogue().rowOfPiece(piece));
                              });
    forEachOutlineNear(source, flat(camera.position), kFarthestInBox,
                       [&](std::size_t index, const Catalogue::Row& row) {
                           if (row.kind->unseen && !row.kind->is("region") &&
                               inside(row.outline->bounds.min) && inside(row.outline->bounds.max))
                               rows.insert(index);
                       });
    std::vector<Entry> entries = pointer.adds ? source.selection() : std::vector<Entry>();
    for (const std::size_t row : rows) {
        if (source.pickable(row))
            entries.push_back(source.catalogue().entryOf(row));
    }
    editor().select(entries);
}

void SelectTool::release(const Pointer& pointer)
{
    if (m_boxTo)
        selectInBox(pointer);
    else if (m_dragged)
        commit();
    else if (m_clicked && pointer.adds)
        editor().toggle(*m_clicked);
    else if (m_pressed && !m_lit.handle && !m_lit.part && !pointer.adds)
        editor().select(m_clicked ? std::vector{*m_clicked} : std::vector<Entry>());
    cancel();
}

bool SelectTool::cancel()
{
    propose({});
    m_drag = {};
    m_motion.reset();
    m_boxTo.reset();
    m_clicked.reset();
    m_moved.clear();
    m_readout.clear();
    m_dragged = false;
    return std::exchange(m_pressed, {}).has_value();
}

bool SelectTool::erase()
{
    const auto point = std::exchange(m_chosenPoint, {});
    const std::optional<Entry> entry = point ? editor().present(point->first) : std::nullopt;
    if (!entry || editor().selection() != std::vector{*entry} || point->second.size() < 2)
        return false;
    const KeyPath line(point->second.begin(), point->second.end() - 1);
    editor().perform(
        setting(editor(), {*entry},
                editor().valueOf(*entry).at(line).items.size() == 1 ? line : point->second, {}));
    return true;
}

void SelectTool::draw(Sketch& sketch, const Pointer& eye) const
{
    const Shown& now = shown();
    const std::vector<Outline>& outlines = m_moved.empty() ? now.outlines : m_moved;
    for (const Outline& outline : outlines)
        trace(sketch, outline, kSelectionColour);
    for (const Handle& handle :
         outlines.size() == 1 ? outlines.front().handles : std::span<const Handle>()) {
        const bool chosen = m_chosenPoint && handle.role == Handle::Role::Spot &&
                            m_chosenPoint->second == handle.path;
        const bool lit = chosen || (m_lit.handle && m_lit.handle->at == handle.at);
        sketch.dots.push_back({handle.at,
                               lit                                   ? rgb(0xFFE94A)
                               : handle.role == Handle::Role::Middle ? kSelectionColour
                                                                     : Colour(1),
                               handle.role == Handle::Role::Middle ? 2.5F : 4.5F});
    }
    if (std::optional<Gizmo> gizmo = now.gizmo; gizmo && !(m_dragged && m_lit.handle)) {
        gizmo->pivot += m_motion ? m_motion->by : Vec3();
        if (m_motion && m_motion->footing)
            gizmo->pivot.y =
                m_motion->footing->y +
                (m_motion->footing->ground ? editor().world().onGround(flat(gizmo->pivot)).y : 0);
        gizmo->draw(sketch, eye, m_lit.part);
    }
    if (!m_boxTo || !eye.camera)
        return;
    const std::array corners = Segment{m_pressed->spot, m_boxTo->spot}.bounds().corners();
    const auto ahead = [&](std::size_t corner) {
        return eye.camera->position +
               eye.camera->rayThrough(corners[corner % corners.size()]) * 20.0F;
    };
    for (std::size_t side = 0; side < corners.size(); ++side)
        sketch.strokes.push_back({ahead(side), ahead(side + 1)});
}

std::string SelectTool::hint() const
{
    if (!m_readout.empty())
        return m_readout + "  ·  Ctrl: no snapping  ·  Esc: put it back";
    if (m_lit.handle && m_lit.handle->role == Handle::Role::Middle)
        return "Drag to add a point";
    if (m_lit.handle && m_lit.handle->role == Handle::Role::Spot)
        return "Drag the point  ·  Click it and press Delete to take it away";
    if (editor().selection().empty())
        return "Click or drag a box to select  ·  Middle drag: orbit  ·  Right drag and WASD: fly  "
               "·  Wheel: zoom";
    return editor().titleOf(editor().selection()) +
           "  ·  W move  ·  E turn  ·  R scale  ·  F frame  ·  Shift+click: add";
}

} // namespace sf
