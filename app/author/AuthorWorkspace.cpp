#include "author/AuthorWorkspace.h"

#include "authoring/Picking.h"

namespace sf {

AuthorWorkspace::AuthorWorkspace(FrameLoop& game, Session& session, QList<Bookmark>& bookmarks,
                                 const Preferences& preferences)
    : m_loop(game),
      m_bookmarks(bookmarks),
      m_files(game, session),
      m_checker(game, m_files),
      m_editing(game, session, m_files),
      m_input(m_editing, preferences)
{
    connect(&m_editing, &EditSession::announced, this, &AuthorWorkspace::announced);
    connect(&m_editing, &EditSession::changed, this, &AuthorWorkspace::followEditor);
    const auto carryOver = [this] { carryBookmarksOver(m_bookmarks, world()); };
    carryOver();
    connect(&game, &FrameLoop::worldReplaced, this, carryOver);
    connect(&game, &FrameLoop::preparing, this,
            [this] { m_checker.setPaused(m_editing.holding && m_editing.tool().proposal()); });
    connect(&m_files, &WorldReloader::announced, this, &AuthorWorkspace::announced);
    connect(&m_files, &WorldReloader::opened, this, [this] {
        setFreeCamera(false);
        select({});
    });
}

void AuthorWorkspace::markSelected(std::optional<std::size_t> piece)
{
    commands().inspect([&](Inspection& inspection) { inspection.selected = piece; });
    emit selectionChanged();
}

/// The piece that the panels explain is one of the entry that was selected last.
void AuthorWorkspace::followEditor()
{
    const Editor& editor = m_editing.editor();
    if (!editor.ready() || &editor.world() != &world())
        return;
    const bool placesPieces =
        !editor.selection().empty() && !editor.selection().back().kind->is("region");
    const auto pieces =
        placesPieces ? editor.piecesOf(editor.selection().back()) : std::views::iota(0UZ, 0UZ);
    if (pieces.empty() ? selected().has_value()
                       : !selected() || *selected() < pieces.front() || *selected() > pieces.back())
        markSelected(pieces.empty() ? std::nullopt : std::optional(pieces.front()));
}

void AuthorWorkspace::select(std::optional<std::size_t> piece)
{
    commands().inspect([&](Inspection& inspection) { inspection.selected = piece; });
    selectAll(piece ? std::span(&*piece, 1) : std::span<const std::size_t>());
    emit selectionChanged();
}

void AuthorWorkspace::selectAll(std::span<const std::size_t> pieces)
{
    Editor& editor = m_editing.editor();
    if (!editor.ready())
        return;
    std::vector<Entry> entries;
    for (const std::size_t piece : pieces) {
        const std::size_t row = editor.catalogue().rowOfPiece(piece);
        if (entries.size() <= Editor::kMostSelected &&
            (entries.empty() || editor.catalogue().rowAt(entries.back().anchor) != row))
            entries.push_back(editor.catalogue().entryOf(row));
    }
    editor.select(entries);
}

void AuthorWorkspace::selectRegion(const Region& region)
{
    Editor& editor = m_editing.editor();
    if (const auto row =
            editor.ready() ? editor.catalogue().rowNamed("region", region.name) : std::nullopt)
        editor.select({editor.catalogue().entryOf(*row)});
    else
        emit sourceChosen(region.source);
}

void AuthorWorkspace::visit(std::size_t piece)
{
    if (runtime().inspection().freeCamera)
        setFreeCameraTo(cameraFacing(world().pieces[piece]));
    else
        showView(placeFacing(world(), world().pieces[piece]));
}

void AuthorWorkspace::visit(const Place& place)
{
    constexpr float kUsualHeight = 12;
    std::optional<Camera> free = runtime().inspection().freeCamera;
    if (!free)
        return commands().travelTo(place);
    free->position = world().positionOf(place) + kUp * (place.y ? 0 : kUsualHeight);
    setFreeCameraTo(free);
}

void AuthorWorkspace::visit(const Bookmark& bookmark)
{
    const float heading = glm::radians(bookmark.turn);
    const float pitch = glm::radians(bookmark.pitch);
    if (bookmark.free)
        setFreeCameraTo(Camera{bookmark.at, heading, pitch});
    else
        commands().travelTo({.at = flat(bookmark.at), .heading = heading, .y = bookmark.at.y},
                            Orbit{heading, pitch});
}

void AuthorWorkspace::setFreeCamera(bool free)
{
    if (free != runtime().inspection().freeCamera.has_value())
        setFreeCameraTo(free ? std::optional(runtime().frame().camera) : std::nullopt);
}

void AuthorWorkspace::setFreeCameraTo(std::optional<Camera> camera)
{
    commands().inspect([&](Inspection& inspection) {
        inspection.freeCamera = camera;
        inspection.held = inspection.held && camera;
    });
}

void AuthorWorkspace::setHeld(bool held)
{
    if (held)
        setFreeCamera(true);
    commands().inspect([&](Inspection& inspection) { inspection.held = held; });
}

void AuthorWorkspace::stopInspecting()
{
    commands().inspect([](Inspection& inspection) { inspection = {}; });
    select({});
}

Bookmark AuthorWorkspace::here() const
{
    const QString key = bookmarkKeyOf(world());
    if (const std::optional<Camera>& eye = runtime().inspection().freeCamera)
        return {key, {}, eye->position, glm::degrees(eye->heading), glm::degrees(eye->pitch), true};
    const Orbit& orbit = runtime().orbit();
    const Vec3 feet = runtime().player().pose().avatar.feet;
    return {key, {}, feet, glm::degrees(orbit.heading), glm::degrees(orbit.pitch)};
}

QList<Bookmark> AuthorWorkspace::bookmarks() const
{
    QList<Bookmark> own = m_bookmarks;
    own.removeIf([&](const Bookmark& bookmark) {
        return bookmark.world != bookmarkKeyOf(world()) || bookmark.name.isEmpty();
    });
    return own;
}

void AuthorWorkspace::addBookmark(const QString& name)
{
    removeBookmark(name);
    m_bookmarks.emplace_back(here()).name = name;
}

void AuthorWorkspace::removeBookmark(const QString& name)
{
    m_bookmarks.removeIf([&](const Bookmark& bookmark) {
        return bookmark.world == bookmarkKeyOf(world()) && bookmark.name == name;
    });
}

bool AuthorWorkspace::click(Vec2 spot)
{
    const Frame& frame = runtime().frame();
    if (m_picking)
        select(pieceSeenAt(world(), frame.eye(), spot, frame.ranges.horizon,
                           runtime().entities().pool().all()));
    return m_picking;
}

bool AuthorWorkspace::doubleClick()
{
    if (m_picking && selected())
        visit(*selected());
    return m_picking;
}

} // namespace sf
