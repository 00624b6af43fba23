#include "play/hud/Minimap.h"

#include "maps/PlayerMap.h"

namespace sf {
namespace {

constexpr int kTileSamples = 112;
constexpr float kRadius = Minimap::kPoints / 2.0F;
constexpr QRgb kInk = 0x161B24;
constexpr QRgb kMapPaper = 0xF6F1E7;
constexpr QRgb kOthers = 0xFF9ED2;
constexpr QRgb kGold = 0xFFD27D;

float reachOf(const LocalPlayer& player)
{
    if (!player.pose().vehicle())
        return 75;
    return player.activity() == Activity::Flying ? 400 : 170;
}

bool near(std::optional<Vec2> a, std::optional<Vec2> b)
{
    return a && b ? glm::distance(*a, *b) < Minimap::kLeastMove : a == b;
}

} // namespace

bool Minimap::Marks::near(const Marks& other) const
{
    return sf::near(player, other.player) && sf::near(goal, other.goal) &&
           std::ranges::equal(parked, other.parked, sf::near) &&
           std::ranges::equal(others, other.others, sf::near) && reach == other.reach &&
           pixelsPerPoint == other.pixelsPerPoint;
}

std::optional<QImage> Minimap::sample(std::optional<Vec2> goal, qreal pixelsPerPoint)
{
    const PlayerPose& pose = m_runtime.player().pose();
    Marks marks{flat(pose.avatar.feet), goal, {}, {}, reachOf(m_runtime.player()), pixelsPerPoint};
    for (const RemotePlayer& other : m_runtime.remotePlayers().inSight()) {
        if (glm::distance(flat(other.avatar.feet), marks.player) < marks.reach)
            marks.others.push_back(flat(other.avatar.feet));
    }
    for (const VehicleKind kind : m_runtime.world().content->allVehicles()) {
        const auto& vehicle = pose.vehicles[std::to_underlying(kind)];
        if (vehicle && pose.aboard != kind)
            marks.parked[std::to_underlying(kind)] = flat(vehicle->position);
    }
    const int pixels = qRound(2 * kPoints * pixelsPerPoint);
    const bool newChart =
        m_chart.cover(Rect::around(marks.player, marks.reach),
                      [world = m_runtime.simulation().world(), pixels](const Rect& area) {
                          return playerMapOf(*world, area, kTileSamples, pixels);
                      });
    if (!newChart && marks.near(m_marks))
        return std::nullopt;
    m_marks = marks;
    return paint();
}

QImage Minimap::paint() const
{
    const int pixels = qRound(kPoints * m_marks.pixelsPerPoint);
    QImage land(pixels, pixels, QImage::Format_RGB32);
    land.fill(kInk);
    QPainter painter(&land);
    fitTo(painter, Rect::around(m_marks.player, m_marks.reach), pixels);
    m_chart.paint(painter);
    painter.end();

    QImage image(pixels, pixels, QImage::Format_ARGB32_Premultiplied);
    image.fill(Qt::transparent);
    painter.begin(&image);
    painter.setRenderHint(QPainter::Antialiasing);
    const qreal rim = 3 * m_marks.pixelsPerPoint;
    painter.setPen(QPen(QColor(kInk), rim));
    painter.setBrush(land);
    painter.drawEllipse(QRectF(image.rect()).marginsRemoved(QMarginsF() + rim / 2));
    fitTo(painter, Rect::around({}, kRadius), pixels);
    paintMarks(painter);
    return image;
}

void Minimap::paintMarks(QPainter& painter) const
{
    constexpr float kInnermostRim = kRadius - 9;
    const auto offsetOf = [&](Vec2 at) { return (at - m_marks.player) * kRadius / m_marks.reach; };
    // Plain squares, since a crowd of smooth dots takes milliseconds to paint.
    painter.setRenderHint(QPainter::Antialiasing, false);
    for (const auto& [half, colour] : {std::pair(3.0F, kInk), std::pair(2.0F, kOthers)}) {
        for (const Vec2 other : m_marks.others) {
            const Vec2 offset = glm::round(offsetOf(other));
            if (glm::length(offset) < kRadius - 5)
                painter.fillRect(QRectF(toQt(offset - half), toQt(offset + half)), QColor(colour));
        }
    }
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(QColor(kInk), 1.2));
    painter.setBrush(QColor(0x7CC4F0));
    for (const std::optional<Vec2>& vehicle : m_marks.parked) {
        if (vehicle && glm::length(offsetOf(*vehicle)) < kInnermostRim)
            painter.drawEllipse(toQt(offsetOf(*vehicle)), 3.5, 3.5);
    }
    if (m_marks.goal) {
        const Vec2 offset = offsetOf(*m_marks.goal);
        const QPointF at = toQt(offset / std::max(glm::length(offset) / kInnermostRim, 1.0F));
        painter.setBrush(QColor(kGold));
        painter.drawPolygon(QPolygonF({{0, -6}, {6, 0}, {0, 6}, {-6, 0}}).translated(at));
    }
    painter.setBrush(QColor(kMapPaper));
    painter.scale(1.2, 1.2);
    painter.drawPolygon(arrowTowards(m_runtime.player().pose().avatar.heading));
}

} // namespace sf
