#include "panels/StreamingMap.h"

#include "panels/Theme.h"
#include "streaming/StreamingReport.h"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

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

QImage reliefOf(const World& world, const Rect& area, const Theme& colours)
{
    constexpr int kSamples = 192;
    constexpr int kPixels = 768;
    QImage image = groundPicture(world, area, kSamples, kPixels, [&](Vec3 point, Vec3 normal) {
        const int lift = qRound(std::clamp(-normal.x / normal.y, -0.6F, 0.6F) * 30);
        const auto lit = [lift](int channel) { return std::clamp(channel + lift, 0, 255); };
        return point.y < world.terrain.seaLevel()
                   ? colours.sea.rgb()
                   : qRgb(lit(colours.land.red()), lit(colours.land.green()),
                          lit(colours.land.blue()));
    });
    QPainter painter(&image);
    painter.setRenderHint(QPainter::Antialiasing);
    fitTo(painter, area, kPixels);
    paintPaving(painter, world, area, colours.road);
    return image;
}

} // namespace

StreamingMap::StreamingMap(const Runtime& runtime) : Map(runtime, {50, 375, 1500})
{
    setAccessibleName(tr("Streaming map"));
}

QString StreamingMap::nameOf(UnitState state)
{
    return std::array{tr("Unbuilt"), tr("Queued"), tr("Building"),
                      tr("Built")}[std::to_underlying(state)];
}

void StreamingMap::paintRelief(QPainter& painter)
{
    if (std::exchange(m_reliefLand, theme().land) != theme().land)
        m_relief.clear();
    m_relief.cover(area(), [&world = runtime().world(), colours = theme()](const Rect& wanted) {
        return reliefOf(world, wanted, colours);
    });
    m_relief.paint(painter);
}

void StreamingMap::paintWorld(QPainter& painter)
{
    const Streamer& streamer = runtime().streamer();
    paintRelief(painter);
    paintCells(painter);
    painter.setRenderHint(QPainter::Antialiasing);
    paintCone(painter);

    painter.setPen(Qt::NoPen);
    for (const PieceMark& mark : piecesIn(streamer, area())) {
        painter.setBrush(theme().of(mark.state));
        painter.drawConvexPolygon(outlineOf(*mark.piece));
    }

    const Segment& way = streamer.way();
    painter.setBrush(Qt::NoBrush);
    painter.setPen(hairline(theme().of(UnitState::Built)));
    painter.drawPath(ringRound(way, streamer.ranges().build));
    painter.setPen(hairline(theme().budget, Qt::DashLine));
    painter.drawPath(ringRound(way, streamer.ranges().drop));
    painter.setPen(hairline(theme().lamp));
    painter.drawLine(toQt(way.from), toQt(way.to));
    painter.drawEllipse(toQt(way.to), 3.5 * metresPerPoint(), 3.5 * metresPerPoint());
}

void StreamingMap::paintCells(QPainter& painter) const
{
    for (const Unit& unit : runtime().streamer().units()) {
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
    const Ranges& ranges = runtime().streamer().ranges();
    const int line = fontMetrics().height();
    const QRect corner = rect().adjusted(0, 0, -6, -4);
    painter.setPen(theme().of(UnitState::Built));
    painter.drawText(corner.translated(0, -line), Qt::AlignRight | Qt::AlignBottom,
                     tr("build %1 m").arg(qRound(ranges.build)));
    painter.setPen(theme().budget);
    painter.drawText(corner, Qt::AlignRight | Qt::AlignBottom,
                     tr("drop %1 m").arg(qRound(ranges.drop)));
}

bool StreamingMap::event(QEvent* event)
{
    if (event->type() != QEvent::ToolTip)
        return Map::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    QToolTip::showText(help->globalPos(), describePieceAt(help->pos()), this);
    return true;
}

QString StreamingMap::describePieceAt(QPointF point) const
{
    const QPointF onGround = worldToWidget().inverted().map(point);
    const Vec2 at(onGround.x(), onGround.y());
    const float reach = 5 * metresPerPoint();
    const std::vector<PieceMark> marks = piecesIn(runtime().streamer(), Rect::around(at, reach));
    const auto distance = [&](const PieceMark& mark) {
        return runtime().world().distanceToFootprint(*mark.piece, at);
    };
    const auto nearest = std::ranges::min_element(marks, {}, distance);
    if (nearest == marks.end() || distance(*nearest) > reach)
        return {};
    const Piece& piece = *nearest->piece;
    const auto text = [](const std::string& raw) {
        return QString::fromStdString(raw).toHtmlEscaped();
    };
    return tr("<nobr><b>%1</b> in %2</nobr><br>%3, %4<br><nobr>%5:%6</nobr>")
        .arg(text(piece.name), text(runtime().world().regions[piece.region].name),
             nameOf(nearest->state),
             QString::fromUtf8(kPriorityNames[std::to_underlying(piece.priority)]),
             text(piece.source.file), QString::number(piece.source.line));
}

} // namespace sf
