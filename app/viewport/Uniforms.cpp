#include "viewport/Uniforms.h"

#include "view/SunShadow.h"

#include <QMatrix4x4>
#include <QObject>

namespace sf {
namespace {

QMatrix4x4 toQt(const Mat4& columns)
{
    return {&columns[0].x, 4, 4};
}

Mat4 skyValues(const Frame& frame)
{
    const Daylight& day = frame.daylight;
    return {Vec4(day.toSun, day.lamps), Vec4(day.zenith, frame.hour),
            Vec4(day.horizon, frame.fogDistance), Vec4(day.glow, frame.seconds())};
}

Mat4 lightValues(const Frame& frame)
{
    const Daylight& day = frame.daylight;
    const auto shadowSize = static_cast<float>(frame.quality.shadowSize);
    return {Vec4(day.toLight, shadowSize), Vec4(day.direct, frame.quality.detailDistance),
            Vec4(day.fromSky, frame.ranges.cover),
            Vec4(day.fromBelow, SunShadow::kWidth / shadowSize)};
}

Mat4 fadeValues(const Frame& frame)
{
    return {Vec4(frame.focus, frame.ranges.fadeStart, frame.ranges.build),
            Vec4(frame.aloft, 0, 0, 0), Vec4(0), Vec4(0)};
}

Vec4 placeOf(const Light& light)
{
    return {light.position, 1 / std::max(light.range * light.range, 1.0F)};
}

Vec4 linearColourOf(const Light& light)
{
    return {light.colour * light.colour, 0};
}

QMatrix4x4 fourSlots(const Frame& frame, std::size_t first, Vec4 (*valueOf)(const Light&))
{
    const Light* lights = &frame.lights[first];
    return toQt({valueOf(lights[0]), valueOf(lights[1]), valueOf(lights[2]), valueOf(lights[3])});
}

} // namespace

Uniforms::Uniforms(const Frame& frame)
    : m_values{{{"skyValues", toQt(skyValues(frame))},
                {"lightValues", toQt(lightValues(frame))},
                {"fadeValues", toQt(fadeValues(frame))},
                {"sunMatrix", toQt(frame.sunViewProjection)},
                {"slotPlacesA", fourSlots(frame, 0, placeOf)},
                {"slotPlacesB", fourSlots(frame, 4, placeOf)},
                {"slotColoursA", fourSlots(frame, 0, linearColourOf)},
                {"slotColoursB", fourSlots(frame, 4, linearColourOf)}}}
{
}

void Uniforms::writeTo(QObject& material) const
{
    for (const auto& [name, value] : m_values)
        material.setProperty(name, value);
}

} // namespace sf
