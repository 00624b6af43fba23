#include "author/panels/StreamingMap.h"

#include "authoring/Picking.h"
#include "text/Format.h"
#include "widgets/Theme.h"

namespace sf {
namespace {

/// All the points at `radius` from a line.
QPainterPath ringRound(const Segment& way, float radius)
{
    const qreal towards = QLineF(toQt(way.from), toQt(way.to)).angle();
    const QRectF ahead = toQt(Rect::around(way.to, radius));
    QPainterPath ring;
    ring.arcMoveTo(ahead, towards - 90);
    ring.arcTo(ahead, towards - 90, 180);
    ring.arcTo(toQt(Rect::around(way.from, radius)), towards + 90, 180);
    ring.closeSubpath();
    return ring;
}

} // namespace

StreamingMap::StreamingMap(EditSession& session) : LandMap(session.game()), m_session(session)
{
    setAccessibleName(tr("Map of what is built"));
    // The old world's batches mean nothing in the new.
    connect(&session.game(), &FrameLoop::worldReplaced, this, &StreamingMap::takeStatus);
}

void StreamingMap::takeStatus()
{
    const PastFrame* past = runtime().past();
    m_status = !past         ? StreamingStatus::of(runtime().streamer())
               : past->state ? past->state->streaming
                             : StreamingStatus();
    update();
}

bool StreamingMap::knowsPieces() const
{
    return m_status.batches == runtime().streamer().batchIndex().batches() &&
           (!runtime().past() || runtime().past()->whole());
}

Pointer StreamingMap::pointerOf(const QMouseEvent& event) const
{
    Pointer pointer = Pointer::onMap(groundAt(event.position()), metresPerPoint());
    pointer.adds = event.modifiers().testFlag(Qt::ShiftModifier);
    pointer.frees = event.modifiers().testFlag(Qt::ControlModifier);
    return pointer;
}

void StreamingMap::mousePressEvent(QMouseEvent* event)
{
    m_moved = false;
    if (m_session.active() && event->button() == Qt::LeftButton) {
        m_session.holding = m_session.tool().press(pointerOf(*event));
        m_pressedAt = m_session.holding ? std::optional(event->position()) : std::nullopt;
        if (!m_pressedAt)
            m_session.tool().cancel();
        m_session.touch();
        emit m_session.wantsKeyboard();
    }
    if (!m_pressedAt)
        LandMap::mousePressEvent(event);
}

void StreamingMap::mouseMoveEvent(QMouseEvent* event)
{
    m_moved = m_moved || (m_pressedAt && (event->position() - *m_pressedAt).manhattanLength() > 3);
    if (m_session.active() && (m_moved || event->buttons() == Qt::NoButton)) {
        m_moved&& m_session.holding ? m_session.tool().drag(pointerOf(*event))
                                    : m_session.tool().hover(pointerOf(*event));
        m_session.touch();
    }
    LandMap::mouseMoveEvent(event);
}

void StreamingMap::mouseReleaseEvent(QMouseEvent* event)
{
    m_moved = false;
    if (!std::exchange(m_pressedAt, {}))
        return LandMap::mouseReleaseEvent(event);
    if (std::exchange(m_session.holding, false) && m_session.active())
        m_session.tool().release(pointerOf(*event));
    m_session.touch();
    update();
}

void StreamingMap::mouseDoubleClickEvent(QMouseEvent* event)
{
    m_session.active() && !m_session.selecting() ? mousePressEvent(event)
                                                 : LandMap::mouseDoubleClickEvent(event);
}

void StreamingMap::paintSketch(QPainter& painter) const
{
    const Sketch sketch =
        m_session.sketchFor(Pointer::onMap(area().centre(), metresPerPoint()), area().centre());
    const QTransform toWidget = worldToWidget();
    const auto colourOf = [](Colour colour, float alpha) {
        return QColor::fromRgbF(colour.r, colour.g, colour.b, alpha);
    };
    for (const Sketch::Stroke& stroke : sketch.strokes) {
        painter.setPen(
            QPen(colourOf(stroke.colour, stroke.alpha), std::min(stroke.widths.x, 2.0F)));
        painter.drawLine(toWidget.map(toQt(flat(stroke.from))),
                         toWidget.map(toQt(flat(stroke.to))));
    }
    for (const Sketch::Dot& dot : sketch.dots) {
        const qreal radius = dot.radius * 0.7;
        painter.fillRect(QRectF(toWidget.map(toQt(flat(dot.at))) - QPointF(radius, radius),
                                QSizeF(2 * radius, 2 * radius)),
                         colourOf(dot.colour, 1));
    }
}

std::optional<std::size_t> StreamingMap::pieceAt(Vec2 point) const
{
    return pieceNear(runtime().world(), point, std::min(5 * metresPerPoint(), kCellSize));
}

void StreamingMap::paintWorld(QPainter& painter)
{
    paintLand(painter);
    paintCells(painter);
    painter.setRenderHint(QPainter::Antialiasing);
    paintCone(painter);
    paintPieces(painter);

    if (m_status.buildDistance == 0)
        return;
    const Segment& way = m_status.way;
    painter.setBrush(Qt::NoBrush);
    painter.setPen(hairline(theme().of(UnitState::Built)));
    painter.drawPath(ringRound(way, m_status.buildDistance));
    painter.setPen(hairline(theme().budget, Qt::DashLine));
    painter.drawPath(ringRound(way, m_status.dropDistance));
    painter.setPen(hairline(theme().lamp));
    painter.drawLine(toQt(way.from), toQt(way.to));
    painter.drawEllipse(toQt(way.to), 3.5 * metresPerPoint(), 3.5 * metresPerPoint());
}

void StreamingMap::paintPieces(QPainter& painter)
{
    const BatchIndex& batchIndex = runtime().streamer().batchIndex();
    const World& world = runtime().world();
    const Rect shown = area();
    const bool inTheLand = world.pieces.size() > kMostLivePieces;
    std::vector<std::size_t> batches;
    if (inTheLand) {
        for (const UnitStatus& unit : m_status.units) {
            if (unit.key.kind == UnitKey::Kind::Pieces && knowsPieces())
                batches.push_back(unit.key.batch());
        }
    } else {
        batches.assign_range(std::views::iota(0UZ, batchIndex.batches()));
    }
    std::erase_if(batches, [&](std::size_t batch) {
        return !batchIndex.batch(batch).bounds.footprint().overlaps(shown);
    });
    const std::size_t pieces =
        std::ranges::fold_left(batches, 0UZ, [&](std::size_t sum, std::size_t batch) {
            return sum + batchIndex.batch(batch).pieces.size();
        });

    const bool each = pieces <= kMostLivePieces;
    m_shapes = each ? pieces : batches.size();
    painter.setPen(Qt::NoPen);
    for (const std::size_t index : batches) {
        const Batch& batch = batchIndex.batch(index);
        const QColor colour = theme().of(knowsPieces() ? m_status.stateOf(UnitKey::pieces(index))
                                                       : UnitState::Unbuilt);
        painter.setBrush(each ? colour : withAlpha(colour, 0.35F));
        if (!each)
            painter.drawRect(toQt(batch.bounds.footprint()));
        for (const std::size_t piece :
             std::span(batch.pieces).first(each ? batch.pieces.size() : 0))
            painter.drawConvexPolygon(outlineOf(world.pieces[piece]));
    }
}

void StreamingMap::paintRegions(QPainter& painter) const
{
    constexpr float kSmallest = 24;
    const QTransform toWidget = worldToWidget();
    const Rect shown = area();
    // The edges hold the coordinates, the scale and the ranges.
    const int line = fontMetrics().height();
    const QRectF clear = rect().adjusted(2 * line, line, 0, -2 * line - 4);
    std::vector<QRectF> named;
    painter.setBrush(Qt::NoBrush);
    for (const Region& region : runtime().world().regions) {
        const QRectF box = toWidget.mapRect(toQt(region.bounds));
        // One whose few pieces are strewn over the world marks no place in it.
        const Vec2 size = region.bounds.max - region.bounds.min;
        const bool strewn = std::max(size.x, size.y) > 4 * kCellSize &&
                            size.x * size.y > region.pieces * kCellSize * kCellSize / 4;
        if (!region.budget || region.pieces == 0 || strewn || !region.bounds.overlaps(shown) ||
            std::max(box.width(), box.height()) < kSmallest)
            continue;
        painter.setPen(withAlpha(theme().text, 0.25F));
        painter.drawRect(box.intersected(rect().adjusted(-2, -2, 2, 2)).toRect());
        const QString name = stringOf(region.name);
        const QRectF label(box.topLeft() + QPointF(3, 0), fontMetrics().size(0, name));
        if (label.width() < box.width() + kSmallest && clear.contains(label) &&
            std::ranges::none_of(named,
                                 [&](const QRectF& other) { return other.intersects(label); })) {
            painter.setPen(withAlpha(theme().text, 0.8F));
            painter.drawText(named.emplace_back(label), Qt::TextDontClip, name);
        }
    }
}

void StreamingMap::paintCells(QPainter& painter) const
{
    for (const UnitStatus& unit : m_status.units) {
        if (unit.key.kind == UnitKey::Kind::Scatter) {
            painter.fillRect(
                toQt(unit.key.area().grown(-0.5F * metresPerPoint())),
                withAlpha(theme().of(unit.state), unit.state == UnitState::Built ? 0.1F : 0.45F));
        }
    }
}

void StreamingMap::paintCone(QPainter& painter) const
{
    const Camera& camera = runtime().frame().camera;
    const qreal width = glm::degrees(camera.horizontalFov());
    QPainterPath cone(toQt(flat(camera.position)));
    cone.arcTo(toQt(Rect::around(flat(camera.position), runtime().streamer().ranges().build)),
               90 + glm::degrees(camera.heading) - width / 2, width);
    painter.fillPath(cone, withAlpha(theme().text, 0.11F));
}

void StreamingMap::paintLabels(QPainter& painter)
{

    const int line = fontMetrics().height();
    const QRect corner = rect().adjusted(0, 0, -6, -4);
    if (m_status.buildDistance > 0) {
        painter.setPen(theme().of(UnitState::Built));
        painter.drawText(corner.translated(0, -line), Qt::AlignRight | Qt::AlignBottom,
                         tr("build %1 m").arg(qRound(m_status.buildDistance)));
        painter.setPen(theme().budget);
        painter.drawText(corner, Qt::AlignRight | Qt::AlignBottom,
                         tr("drop %1 m").arg(qRound(m_status.dropDistance)));
    }

    painter.setRenderHint(QPainter::Antialiasing, false);
    paintRegions(painter);
    painter.setRenderHint(QPainter::Antialiasing);
    if (const std::optional<std::size_t> selected = runtime().inspection().selected) {
        const Piece& piece = runtime().world().pieces[*selected];
        const qreal radius = piece.radius / metresPerPoint() + 5;
        painter.setPen(QPen(theme().selected, 2));
        painter.drawEllipse(worldToWidget().map(toQt(piece.anchor())), radius, radius);
    }
    if (m_session.active())
        paintSketch(painter);
    paintCoordinates(painter);
}

QString StreamingMap::describe(Vec2 point) const
{
    const std::optional<std::size_t> piece = pieceAt(point);
    if (!piece)
        return {};
    const QString name = stringOf(runtime().world().pieces[*piece].name);
    const UnitState state =
        m_status.stateOf(UnitKey::pieces(runtime().streamer().batchIndex().batchOf(*piece)));
    return knowsPieces() ? QString("%1 (%2)").arg(name, nameOf(state).toLower()) : name;
}

} // namespace sf
