#include "viewport/Uniforms.h"

#include "view/SunShadow.h"

namespace sf {
namespace {

/// Returns whether the value changed.
bool assign(QMatrix4x4& target, const Mat4& columns)
{
    const QMatrix4x4 value(&columns[0].x, 4, 4);
    return std::exchange(target, value) != value;
}

} // namespace

void Uniforms::take(const Frame& frame)
{
    const Daylight& day = frame.daylight;
    const auto shadowSize = static_cast<float>(frame.quality.shadowSize);
    const bool sky =
        assign(m_sky, {Vec4(day.toSun, day.lamps), Vec4(day.zenith, frame.hour),
                       Vec4(day.horizon, frame.ranges.horizon), Vec4(day.glow, 0)});
    const bool light = assign(
        m_light,
        {Vec4(day.toLight, shadowSize), Vec4(day.direct, frame.quality.detailDistance),
         Vec4(day.fromSky, frame.ranges.cover), Vec4(day.fromBelow, SunShadow::kWidth / shadowSize)});
    if (sky || light)
        emit lightChanged();

    const QVector4D fade(frame.focus.x, frame.focus.y, frame.ranges.fadeStart, frame.ranges.build);
    if (std::exchange(m_fade, fade) != fade)
        emit fadeChanged();
    if (assign(m_sun, frame.sunViewProjection))
        emit sunChanged();
    takeSlots(frame);
}

void Uniforms::takeSlots(const Frame& frame)
{
    std::array<Mat4, 2> places{};
    std::array<Mat4, 2> colours{};
    for (int slot = 0; slot < static_cast<int>(frame.lights.size()); ++slot) {
        const Light& light = frame.lights[slot];
        places[slot / 4][slot % 4] = {light.position, 1 / std::max(light.range * light.range, 1.0F)};
        colours[slot / 4][slot % 4] = {light.colour * light.colour, 0};
    }
    const std::array changes{assign(m_slotPlacesA, places[0]), assign(m_slotPlacesB, places[1]),
                             assign(m_slotColoursA, colours[0]),
                             assign(m_slotColoursB, colours[1])};
    if (std::ranges::contains(changes, true))
        emit slotsChanged();
}

} // namespace sf
