#include "panels/Relief.h"

#include "panels/Map.h"
#include "panels/Theme.h"

#include <QPainter>

namespace sf {
namespace {

constexpr int kSamples = 192;
constexpr int kPixels = 768;

QImage shadedLand(const World& world, const Rect& area, const Theme& colours)
{
    const float step = (area.max.x - area.min.x) / kSamples;
    QImage image(kSamples, kSamples, QImage::Format_RGB32);
    for (int z = 0; z < kSamples; ++z) {
        const auto heightAt = [&](int x) {
            return world.terrain.heightAt(area.min + (Vec2(x, z) + 0.5F) * step);
        };
        float west = heightAt(-1);
        for (int x = 0; x < kSamples; ++x) {
            const float height = heightAt(x);
            const float slope =
                std::clamp((height - std::exchange(west, height)) / step, -0.6F, 0.6F);
            const bool wet = world.terrain.hasSea() && height < 0;
            const int lift = qRound(slope * 30);
            const auto lit = [lift](int channel) { return std::clamp(channel + lift, 0, 255); };
            image.setPixel(x, z,
                           wet ? colours.sea.rgb()
                               : qRgb(lit(colours.land.red()), lit(colours.land.green()),
                                      lit(colours.land.blue())));
        }
    }
    return image;
}

QImage pictureOf(const World& world, const Rect& area, const Theme& colours)
{
    QImage image = shadedLand(world, area, colours)
                       .scaled(kPixels, kPixels, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
    QPainter painter(&image);
    painter.setRenderHint(QPainter::Antialiasing);
    const qreal scale = kPixels / (area.max.x - area.min.x);
    painter.scale(scale, scale);
    painter.translate(-toQt(area.min));
    paintPaving(painter, world, area, colours.road);
    return image;
}

} // namespace

void Relief::paint(QPainter& painter, const World& world, const Rect& area)
{
    if (m_coming.valid() && m_coming.wait_for(Seconds::zero()) == std::future_status::ready)
        m_shown = m_coming.get();

    const QRectF wanted = toQt(area);
    const QRectF shown = toQt(m_shown.area);
    const qreal side = std::max(wanted.width(), wanted.height());
    const bool suits =
        m_shown.land == theme().land && shown.contains(wanted) && shown.width() < 2 * side;
    if (!suits && !m_coming.valid()) {
        const Rect wider = Rect::around(area.centre(), static_cast<float>(side * 0.65));
        m_coming = std::async(std::launch::async, [&world, wider, colours = theme()] {
            return Picture{wider, colours.land, pictureOf(world, wider, colours)};
        });
    }
    if (m_shown.land == theme().land) {
        painter.setRenderHint(QPainter::SmoothPixmapTransform);
        painter.drawImage(shown, m_shown.image);
    }
}

} // namespace sf
