#include "widgets/Map.h"

#include "widgets/Controls.h"
#include "widgets/PanZoomKeys.h"

#include <QApplication>
#include <QWheelEvent>

namespace sf {

Map::Map(const Runtime& runtime, Reach reach)
    : m_runtime(runtime),
      m_limits(reach),
      m_reach(reach.usual),
      m_follow(makeButton(tr("Follow"), tr("Keep the player in the middle")))
{
    m_follow->setParent(this);
    m_follow->setStyleSheet("background: palette(window)");
    m_follow->hide();
    connect(m_follow, &QToolButton::clicked, this, [this] { panTo({}); });
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    setFocusPolicy(Qt::TabFocus);
    setAttribute(Qt::WA_OpaquePaintEvent);
}

void Map::panTo(std::optional<Vec2> point)
{
    const Rect bounds = m_runtime.world().bounds();
    m_panned = point.transform([&](Vec2 at) { return glm::clamp(at, bounds.min, bounds.max); });
    m_follow->setVisible(point.has_value());
    update();
}

void Map::reveal(Vec2 point)
{
    if (area().distanceTo(point) > 0)
        panTo(point);
    update();
}

void Map::showAll()
{
    m_reach = m_runtime.world().size * 0.52F;
    panTo(Vec2(0));
}

Vec2 Map::groundAt(QPointF point) const
{
    const QPointF at = worldToWidget().inverted().map(point);
    return {at.x(), at.y()};
}

float Map::metresPerPoint() const
{
    // On a long, narrow map the long side would otherwise reach without limit.
    const int side = std::max({std::min(width(), height()), std::max(width(), height()) / 3, 1});
    return 2 * m_reach / static_cast<float>(side);
}

QTransform Map::worldToWidget() const
{
    const qreal scale = 1 / metresPerPoint();
    return QTransform::fromTranslate(width() / 2.0, height() / 2.0)
        .scale(scale, scale)
        .translate(-centre().x, -centre().y);
}

Rect Map::area() const
{
    const Vec2 half = Vec2(width(), height()) * metresPerPoint() / 2.0F;
    return {centre() - half, centre() + half};
}

QPolygonF Map::outlineOf(const Piece& piece) const
{
    return sf::outlineOf(m_runtime.world(), piece, 0.7F * metresPerPoint());
}

QPen Map::hairline(const QColor& colour, Qt::PenStyle style)
{
    QPen pen(colour, 1, style);
    pen.setCosmetic(true);
    return pen;
}

void Map::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    painter.fillRect(rect(), theme().land);
    painter.setTransform(worldToWidget());
    paintWorld(painter);
    painter.resetTransform();
    painter.setRenderHint(QPainter::Antialiasing);
    paintLabels(painter);
    paintPlayer(painter);
    paintScale(painter);
    paintFocus(painter, *this, rect());
}

void Map::keyPressEvent(QKeyEvent* event)
{
    const auto [pan, notches] = panZoomOf(*event);
    if (!pan.isNull())
        panTo(centre() + Vec2(pan.x(), pan.y()) * m_reach / 4.0F);
    else if (notches != 0)
        zoom(static_cast<float>(notches), rect().center());
    else if (event->key() == Qt::Key_Space)
        emit clicked(centre());
    else if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
        emit doubleClicked(centre());
    else
        QWidget::keyPressEvent(event);
}

void Map::wheelEvent(QWheelEvent* event)
{
    zoom(event->angleDelta().y() / float{QWheelEvent::DefaultDeltasPerStep}, event->position());
}

void Map::zoom(float notches, QPointF about)
{
    const Vec2 under = groundAt(about);
    const float most = std::min(m_limits.most, std::max(m_limits.usual, m_runtime.world().size));
    m_reach = std::clamp(m_reach * std::pow(0.8F, notches), m_limits.least, most);
    if (m_panned)
        panTo(centre() + under - groundAt(about));
    update();
}

void Map::mousePressEvent(QMouseEvent* event)
{
    m_heldAt = event->position();
    m_dragging = false;
}

void Map::mouseMoveEvent(QMouseEvent* event)
{
    if (!m_heldAt)
        return;
    m_dragging = m_dragging || (event->position() - *m_heldAt).manhattanLength() >=
                                   QApplication::startDragDistance();
    if (m_dragging)
        panTo(centre() + groundAt(std::exchange(*m_heldAt, event->position())) -
              groundAt(event->position()));
}

void Map::mouseReleaseEvent(QMouseEvent* event)
{
    if (std::exchange(m_heldAt, {}) && !m_dragging && event->button() == Qt::LeftButton)
        emit clicked(groundAt(event->position()));
}

void Map::mouseDoubleClickEvent(QMouseEvent* event)
{
    emit doubleClicked(groundAt(event->position()));
}

void Map::resizeEvent(QResizeEvent*)
{
    m_follow->adjustSize();
    m_follow->move(width() - m_follow->width() - 4, fontMetrics().height() + 6);
}

void Map::paintPlayer(QPainter& painter) const
{
    painter.setPen(theme().plot);
    painter.setBrush(theme().text);
    painter.drawPolygon(
        arrowTowards(m_runtime.frame().player.avatar.heading)
            .translated(worldToWidget().map(toQt(flat(m_runtime.frame().player.avatar.feet)))));
}

void Map::paintScale(QPainter& painter) const
{
    constexpr float kLongestBar = 56;
    float metres = 1;
    for (const float candidate : {2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000}) {
        if (candidate / metresPerPoint() <= kLongestBar)
            metres = candidate;
    }
    const int length = qRound(metres / metresPerPoint());
    painter.fillRect(6, height() - 8, length, 2, theme().faint);
    painter.setPen(theme().faint);
    painter.drawText(6, height() - 12, tr("%1 m").arg(metres));
    painter.drawText(rect().adjusted(0, 3, -6, 0), Qt::AlignTop | Qt::AlignRight, tr("N ↑"));
}

} // namespace sf
