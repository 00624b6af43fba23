#include "author/Studio.h"

#include "authoring/Picking.h"
#include "view/Staging.h"

#include <QApplication>
#include <QMouseEvent>

namespace sf {

Studio::Studio(Game& game, Session& session, QList<Bookmark>& bookmarks)
    : m_game(game), m_bookmarks(bookmarks), m_files(game, session), m_checker(game, m_files)
{
    game.viewport().installEventFilter(this);
    const auto carryOver = [this] { carryBookmarksOver(m_bookmarks, world()); };
    carryOver();
    connect(&game, &Game::worldReplaced, this, carryOver);
    connect(&m_files, &LiveWorld::announced, this, &Studio::announced);
    connect(&m_files, &LiveWorld::opened, this, [this] {
        setFreeCamera(false);
        select({});
    });
}

void Studio::select(std::optional<std::size_t> piece)
{
    runtime().inspection().selected = piece;
    emit selectionChanged();
}

void Studio::visit(std::size_t piece)
{
    if (std::optional<Camera>& free = runtime().inspection().freeCamera)
        free = cameraFacing(world().pieces[piece]);
    else
        showView(placeFacing(world(), world().pieces[piece]));
}

void Studio::visit(const Place& place)
{
    constexpr float kUsualHeight = 12;
    if (std::optional<Camera>& free = runtime().inspection().freeCamera)
        free->position = world().positionOf(place) + kUp * (place.y ? 0 : kUsualHeight);
    else
        runtime().travelTo(place);
}

void Studio::visit(const Bookmark& bookmark)
{
    const float heading = glm::radians(bookmark.turn);
    const float pitch = glm::radians(bookmark.pitch);
    if (bookmark.free)
        runtime().inspection().freeCamera = Camera{bookmark.at, heading, pitch};
    else
        runtime().travelTo({.at = flat(bookmark.at), .heading = heading, .y = bookmark.at.y},
                           Orbit{heading, pitch});
}

void Studio::showView(const Place& view)
{
    runtime().travelTo(view, arrivalOrbitAt(view));
}

void Studio::setFreeCamera(bool free)
{
    Inspection& inspection = runtime().inspection();
    inspection.held = inspection.held && free;
    if (free != inspection.freeCamera.has_value())
        inspection.freeCamera = free ? std::optional(runtime().frame().camera) : std::nullopt;
}

void Studio::setHeld(bool held)
{
    if (held)
        setFreeCamera(true);
    runtime().inspection().held = held;
}

void Studio::stopInspecting()
{
    runtime().inspection() = {};
    emit selectionChanged();
}

Bookmark Studio::here() const
{
    const Runtime& runtime = m_game.runtime();
    const QString name = bookmarkKeyOf(world());
    if (const std::optional<Camera>& free = runtime.inspection().freeCamera)
        return {name, {}, free->position, glm::degrees(free->heading), glm::degrees(free->pitch),
                true};
    const Orbit& orbit = m_game.runtime().camera().orbit();
    return {name,
            {},
            runtime.player().pose().avatar.feet,
            glm::degrees(orbit.heading),
            glm::degrees(orbit.pitch)};
}

QList<Bookmark> Studio::bookmarks() const
{
    QList<Bookmark> own = m_bookmarks;
    own.removeIf([&](const Bookmark& bookmark) {
        return bookmark.world != bookmarkKeyOf(world()) || bookmark.name.isEmpty();
    });
    return own;
}

void Studio::addBookmark(const QString& name)
{
    removeBookmark(name);
    m_bookmarks.emplace_back(here()).name = name;
}

void Studio::removeBookmark(const QString& name)
{
    m_bookmarks.removeIf([&](const Bookmark& bookmark) {
        return bookmark.world == bookmarkKeyOf(world()) && bookmark.name == name;
    });
}

bool Studio::eventFilter(QObject*, QEvent* event)
{
    const auto* mouse =
        event->isSinglePointEvent() ? static_cast<QSinglePointEvent*>(event) : nullptr;
    if (!mouse || !m_picking || mouse->button() != Qt::LeftButton ||
        m_game.viewport().menu().isOpen())
        return false;
    if (event->type() == QEvent::MouseButtonPress) {
        m_pressedAt = mouse->position();
    } else if (event->type() == QEvent::MouseButtonDblClick) {
        m_pressedAt.reset();
        if (selected())
            visit(*selected());
    } else if (event->type() == QEvent::MouseButtonRelease && m_pressedAt) {
        const QPointF moved = mouse->position() - *std::exchange(m_pressedAt, {});
        if (moved.manhattanLength() < QApplication::startDragDistance())
            select(pieceAt(mouse->position()));
    }
    return false;
}

std::optional<std::size_t> Studio::pieceAt(QPointF point) const
{
    const Frame& frame = m_game.runtime().frame();
    const QSizeF size = m_game.viewport().size();
    return pieceSeenAt(world(), frame.eye(),
                       Vec2(point.x() / size.width(), point.y() / size.height()),
                       frame.ranges.horizon);
}

} // namespace sf
