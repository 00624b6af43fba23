#include "qa/panels/LightsMap.h"

#include "widgets/Theme.h"

namespace sf {

LightsMap::LightsMap(const Runtime& runtime) : Map(runtime, {15, 42, 150})
{
    setAccessibleName(tr("Map of the lamps"));
}

void LightsMap::setStatus(LightPool::Status status)
{
    m_status = std::move(status);
    update();
}

void LightsMap::paintWorld(QPainter& painter)
{
    const World& world = runtime().world();
    paintPaving(painter, world, area(), theme().line);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme().road);
    world.pieceGrid.forEachIn(area(), [&](std::size_t index) {
        if (world.pieces[index].priority == Priority::Structure)
            painter.drawConvexPolygon(outlineOf(world.pieces[index]));
    });
}

void LightsMap::paintLabels(QPainter& painter)
{
    const World& world = runtime().world();

    const QTransform toWidget = worldToWidget();
    const auto pointOf = [&](const Light& light) {
        return toWidget.map(toQt(flat(light.position)));
    };

    painter.setPen(Qt::NoPen);
    painter.setBrush(theme().faint);
    world.lampGrid.forEachIn(area(), [&](std::size_t lamp) {
        painter.drawEllipse(pointOf(world.lamps[lamp].light), 1.6, 1.6);
    });
    painter.setPen(theme().lamp);
    painter.setBrush(Qt::NoBrush);
    for (const LightPool::Candidate& missed : m_status.nearMisses) {
        // The world may have been replaced since.
        if (missed.lamp < world.lamps.size())
            painter.drawEllipse(pointOf(world.lamps[missed.lamp].light), 3.8, 3.8);
    }

    const qreal radius = fontMetrics().height() * 0.44;
    for (std::size_t index = 0; index < LightPool::kSlots; ++index) {
        const LightPool::Slot& slot = m_status.held[index];
        if (!slot.lamp && !slot.borrowed)
            continue;
        const QRectF disc(pointOf(slot.light) - QPointF(radius, radius),
                          QSizeF(radius, radius) * 2);
        painter.setPen(Qt::NoPen);
        painter.setBrush(withAlpha(theme().lamp, 0.35F + 0.65F * slot.fade));
        painter.drawEllipse(disc);
        painter.setPen(Qt::black);
        painter.drawText(disc, Qt::AlignCenter | Qt::TextDontClip, QString::number(index + 1));
    }
}

} // namespace sf
