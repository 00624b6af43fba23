#include "author/EditSession.h"

#include "editing/Navigation.h"
#include "editing/tools/SelectTool.h"
#include "text/Strings.h"

namespace sf {
namespace {

KeyGuide builtInGuide()
{
    QFile file(":/editor/keys.toml");
    return KeyGuide(file.open(QIODevice::ReadOnly) ? file.readAll().toStdString() : std::string());
}

} // namespace

EditSession::EditSession(FrameLoop& game, Session& session, WorldReloader& files)
    : m_loop(game),
      m_session(session),
      m_files(files),
      m_editor(files.documents().document(), builtInGuide())
{
    m_editor.changed = [this] { followEditor(); };
    m_editor.refused = [this](const std::string& why) { emit announced(stringOf(why)); };
    m_editor.obstacle = [this]() -> std::optional<std::string> {
        if (!m_session.ownsWorld())
            return "Only the host can edit a room's world. Leave the room to edit your own.";
        if (!m_files.latest().reading.playable())
            return "Mend the error in the world's files first, or undo.";
        if (m_files.latest().packed)
            return "A packed world stays as it is. Edit the folder that it was made from.";
        if (!m_files.latest().address.path.isEmpty())
            return std::nullopt;
        QMetaObject::invokeMethod(this, &EditSession::wantsOwnWorld, Qt::QueuedConnection);
        return "The built-in island stays as it is. Changes go into a world of your own.";
    };
    files.mend = [this](const Problem& problem) {
        const Document::Step* step = m_editor.document().lastStep();
        const QString name = step ? stringOf(step->name) : QString();
        if (!m_editor.ready() || !m_editor.retract())
            return false;
        emit announced(tr("%1 was taken back: %2").arg(name, stringOf(problem.message)));
        return true;
    };
    connect(&files, &WorldReloader::catalogued, this, &EditSession::followCatalogue);
    connect(&files, &WorldReloader::opened, this, &EditSession::followMode);
    connect(&files, &WorldReloader::wasRead, this, &EditSession::changed);
    connect(&files.documents(), &DocumentFiles::changed, this, &EditSession::changed);
    connect(&session, &Session::changed, this, &EditSession::followMode);
    connect(&game, &FrameLoop::preparing, this, &EditSession::prepareFrame);
    backToSelecting();
}

void EditSession::setEditing(bool editing)
{
    m_wanted = editing;
    m_left.reset();
    followMode();
}

void EditSession::followMode()
{
    if (editing() && !m_files.catalogue() && !m_files.reading())
        m_files.reload();
    if (m_loop.viewport().hud().editing.value() != editing()) {
        m_loop.viewport().hud().editing = editing();
        m_price.clear();
        backToSelecting();
    }
    // Night must not fall on an author's work.
    const auto clock = m_loop.runtime().clock();
    if (editing() && clock.running)
        m_loop.commands().setClock({clock.hour, false});
    else if (!editing() && m_holdsClock && m_session.ownsWorld())
        m_loop.commands().setClock({clock.hour, true});
    m_holdsClock = editing() && (m_holdsClock || clock.running);
}

void EditSession::togglePlay()
{
    if (!editing()) {
        const std::optional<Camera> left = m_left;
        setEditing(true);
        if (left && editing())
            setCamera(*left);
        if (!editing())
            emit announced(
                tr("Only the host can edit a room's world. Leave the room to edit your own."));
        return;
    }
    const Camera left = camera();
    if (m_loop.runtime().inspection().freeCamera) {
        const Pointer ray = aim();
        const std::optional<Surface> floor =
            m_editor.ready() ? Surfaces(m_editor).support(ray) : std::nullopt;
        const Vec2 at =
            m_loop.world()->bounds().nearestTo(flat(floor ? floor->point : left.position));
        m_loop.commands().travelTo(
            {.at = at,
             .heading = left.heading,
             .y = floor && !floor->ground ? std::optional(floor->point.y) : std::nullopt});
    }
    setEditing(false);
    m_left = left;
}

void EditSession::followCatalogue()
{
    const CataloguePtr& catalogue = m_files.catalogue();
    // Where the land has risen or sunk by much, as under a new heightmap, the camera goes with it.
    if (const std::optional<Camera> free = m_loop.runtime().inspection().freeCamera;
        free && catalogue && m_editor.ready()) {
        constexpr float kLargeRise = 30;
        const float rise = catalogue->world()->onGround(flat(free->position)).y -
                           m_editor.world().onGround(flat(free->position)).y;
        if (Camera moved = *free; std::abs(rise) > kLargeRise) {
            moved.position.y += rise;
            setCamera(moved);
        }
    }
    if (!catalogue) {
        m_revision = 0;
        m_price.clear();
        backToSelecting();
    }
    m_editor.show(catalogue);
    if (catalogue && !findNamed(catalogue->world()->scatter, brush.layer) && m_editor.upToDate())
        brush.layer =
            catalogue->world()->scatter.empty() ? "" : catalogue->world()->scatter.front().name;
    emit toolChanged();
}

void EditSession::followEditor()
{
    if (m_editor.ready() && !m_editor.upToDate() &&
        std::exchange(m_revision, m_editor.document().revision()) != m_revision) {
        m_files.documents().noteChange();
        m_files.reload();
    }
    m_outdated = true;
    if (m_loop.resting())
        publish();
    emit changed();
}

void EditSession::use(Gizmo::Mode mode)
{
    m_mode = mode;
    use(std::make_unique<SelectTool>(m_editor, mode,
                                     [this] { return m_loop.runtime().entities().pool().all(); }),
        std::array{"Move", "Turn", "Scale"}[std::to_underlying(mode)]);
}

bool EditSession::selecting() const
{
    return dynamic_cast<const SelectTool*>(m_tool.get()) != nullptr;
}

void EditSession::use(Brush::Effect effect)
{
    brush.effect = effect;
    use(std::make_unique<BrushTool>(m_editor, brush), "brush");
}

void EditSession::use(std::unique_ptr<Tool> tool, const QString& name)
{
    if (m_tool && m_editor.ready())
        m_tool->cancel();
    m_tool = std::move(tool);
    m_toolName = name;
    holding = false;
    if (pointer && active())
        m_tool->hover(pointerAt(*pointer));
    touch();
    emit toolChanged();
}

void EditSession::touch()
{
    if (m_tool->finished()) {
        if (m_editor.ready())
            m_price.follow(*m_tool);
        return backToSelecting();
    }
    m_outdated = true;
    if (m_loop.resting() || !editing())
        publish();
}

void EditSession::prepareFrame()
{
    const float seconds =
        m_sinceFrame.isValid() ? m_sinceFrame.restart() / 1000.0F : (m_sinceFrame.start(), 0);
    if (m_editor.ready() && m_loop.runtime().streamer().counters().rebuilding == 0 &&
        m_loop.runtime().streamer().counters().building == 0)
        m_editor.settle();
    if (!active())
        return;
    if (holding)
        m_tool->hold(seconds);
    m_price.follow(*m_tool);
    if (m_outdated || camera() != m_sketchedFor || !m_loop.runtime().inspection().sketch)
        publish();
}

Sketch EditSession::sketchFor(const Pointer& eye, Vec2 near) const
{
    Sketch sketch{.pointsHigh = static_cast<float>(m_loop.viewport().height())};
    const std::optional<Proposal>& proposal = m_tool->proposal();
    // A small piece has no far detail level, but must not vanish from under its gizmo.
    constexpr float kSurelyDrawn = 25;
    constexpr int kMostKeptInSight = 100;
    Preview small;
    for (const Entry& entry : m_editor.selection() | std::views::take(kMostKeptInSight)) {
        const auto pieces = m_editor.piecesOf(entry);
        const Piece* piece = pieces.empty() || !entry.kind->is("piece")
                                 ? nullptr
                                 : &m_editor.world().pieces[pieces.front()];
        if (piece && m_editor.world().prefabs[piece->prefab].triangles.far == 0 &&
            !m_editor.world().prefabs[piece->prefab].armature &&
            piece->bounds.distanceTo(eye.from) > kSurelyDrawn)
            m_editor.addGhosts(small, entry, m_editor.geometryOf(entry));
    }
    m_editor.draw(sketch, proposal && proposal->preview ? &*proposal->preview
                          : small.ghosts.empty()        ? nullptr
                                                        : &small);
    drawUnselected(sketch, m_editor, near);
    m_tool->draw(sketch, eye);
    return sketch;
}

void EditSession::publish()
{
    m_outdated = false;
    m_sketchedFor = camera();
    std::shared_ptr<const Sketch> sketch;
    if (active())
        sketch = std::make_shared<Sketch>(
            sketchFor(Pointer::through(m_sketchedFor, Vec2(0.5F), m_loop.viewport().height()),
                      flat(m_sketchedFor.position)));
    m_loop.commands().inspect([&](Inspection& inspection) { inspection.sketch = sketch; });
    QString hint = active() ? stringOf(m_tool->hint()) : QString();
    if (active() && m_editor.hiddenCount() > 0)
        hint += tr("  ·  %1 hidden").arg(m_editor.hiddenCount());
    if (active() && m_editor.lockedCount() > 0)
        hint += tr("  ·  %1 locked").arg(m_editor.lockedCount());
    m_loop.viewport().hud().hint = hint;
}

Camera EditSession::camera() const
{
    Camera camera =
        m_loop.runtime().inspection().freeCamera.value_or(m_loop.runtime().frame().camera);
    camera.aspect = m_loop.viewport().aspect();
    return camera;
}

void EditSession::setCamera(const Camera& camera)
{
    m_loop.commands().inspect([&](Inspection& inspection) { inspection.freeCamera = camera; });
    m_loop.noteInput();
}

Pointer EditSession::pointerAt(QPointF at, Qt::KeyboardModifiers modifiers) const
{
    const QSizeF size = m_loop.viewport().size();
    Pointer ray = Pointer::through(camera(), Vec2(at.x() / size.width(), at.y() / size.height()),
                                   size.height());
    ray.adds = modifiers.testFlag(Qt::ShiftModifier);
    ray.frees = modifiers.testFlag(Qt::ControlModifier);
    return ray;
}

Pointer EditSession::aim() const
{
    return pointerAt(pointer.value_or(QRectF({}, m_loop.viewport().size()).center()));
}

Vec3 EditSession::pointUnder(const Pointer& ray) const
{
    constexpr float kFarthest = 1500;
    const std::optional<Surface> met =
        m_editor.ready() ? Surfaces(m_editor).support(ray, true) : std::nullopt;
    const float height = std::max(ray.from.y - m_loop.world()->onGround(flat(ray.from)).y, 20.0F);
    return met && glm::distance(met->point, ray.from) < kFarthest + height
               ? met->point
               : ray.from + ray.way * 2.0F * height;
}

void EditSession::frameSelection()
{
    Box all;
    for (const Entry& entry : m_editor.selection())
        all.include(m_editor.outlineOf(entry, m_editor.geometryOf(entry)).bounds);
    if (all.empty())
        overlook(m_loop.world()->onGround(m_loop.world()->places.front().at));
    else if (m_editor.selection().size() == 1 && m_editor.selection().front().kind->is("place"))
        overlook(all.centre());
    else
        setCamera(framing(camera(), all));
}

void EditSession::overlook(Vec3 point)
{
    setCamera(framing({.heading = camera().heading, .pitch = glm::radians(38.0F)},
                      Box::around(point, 14)));
}

void EditSession::toggleTopView()
{
    const Camera from = camera();
    const Vec3 pivot = pointUnder(Pointer::through(from, Vec2(0.5F), 1));
    const bool above = from.pitch > glm::radians(85.0F);
    const float pitch = above ? m_pitchBelow.value_or(glm::radians(38.0F)) : kPi / 2;
    m_pitchBelow = from.pitch;
    Camera to =
        orbited(from, pivot, {above ? 0 : turnBetween(from.heading, 0), pitch - from.pitch});

    if (constexpr float kLowest = 25; !above && to.position.y < pivot.y + kLowest)
        to.position.y = pivot.y + kLowest;
    setCamera(to);
}

} // namespace sf
