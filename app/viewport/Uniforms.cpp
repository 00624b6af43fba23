#include "viewport/Uniforms.h"

#include "view/SunShadow.h"

#include <QMatrix4x4>
#include <QObject>
#include <QVariant>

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

Mat4 lightValues(const Frame& frame, const Targets& targets)
{
    const Daylight& day = frame.daylight;
    const auto shadowSize = static_cast<float>(targets.sizes[Pass::Shadow].width());
    return {Vec4(day.toLight, shadowSize), Vec4(day.direct, frame.quality.detailDistance),
            Vec4(day.fromSky, frame.ranges.cover),
            Vec4(day.fromBelow, SunShadow::kWidth / shadowSize)};
}

Mat4 fadeValues(const Frame& frame, const DrawLists& lists)
{
    const float up = std::tan(frame.eye().verticalFov / 2);
    return {Vec4(frame.focus, frame.ranges.fadeStart, frame.ranges.build),
            Vec4(frame.aloft, !lists[Pass::Reflection].empty(), !lists[Pass::Refraction].empty(), 0),
 Vec4(up * frame.eye().aspect, up, 0, 0), Vec4(0)};
}

Vec4 placeOf(const Light& light)
{
    return {light.position, 1 / std::max(light.range * light.range, 1.0F)};
}

Vec4 linearColourOf(const Light& light)
{
    return {light.colour * light.colour, 0};
}

Mat4 fourSlots(const Frame& frame, std::size_t first, Vec4 (*valueOf)(const Light&))
{
    const Light* lights = &frame.lights[first];
    return {valueOf(lights[0]), valueOf(lights[1]), valueOf(lights[2]), valueOf(lights[3])};
}

} // namespace

Uniforms::Uniforms(const Frame& frame, const DrawLists& lists, const Targets& targets)
    : m_values({skyValues(frame), lightValues(frame, targets), fadeValues(frame, lists),
                frame.sunViewProjection, fourSlots(frame, 0, placeOf), fourSlots(frame, 4, placeOf),
                fourSlots(frame, 0, linearColourOf), fourSlots(frame, 4, linearColourOf)})
{
}

void Uniforms::writeTo(QObject& material, Uniforms& holds) const
{
    for (std::size_t index = 0; m_values && index < kNames.size(); ++index) {
        const Mat4& value = (*m_values)[index];
        if (!holds.m_values || (*holds.m_values)[index] != value)
            material.setProperty(kNames[index], toQt(value));
    }
    holds = *this;
}

} // namespace sf
