#include "viewport/Uniforms.h"

#include "view/SunShadow.h"

#include <QMatrix4x4>
#include <QObject>
#include <QVariant>
#include <glm/ext/matrix_transform.hpp>
#include <glm/matrix.hpp>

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
    return {Vec4(day.toLight, std::tan(frame.eye().horizontalFov() / 2)),
            Vec4(day.direct, frame.quality.detailDistance), Vec4(day.fromSky, frame.ranges.cover),
            Vec4(day.fromBelow, SunShadow::kWidth / static_cast<float>(frame.quality.shadowSize))};
}

Vec4 fourColours(const Frame& frame, std::size_t first)
{
    Vec4 colours;
    for (int slot = 0; slot < 4; ++slot) {
        colours[slot] = packed({.colour = frame.lights[first + slot].colour / 2.0F}).colour;
    }
    return colours;
}

Mat4 fadeValues(const Frame& frame, const DrawLists& lists)
{
    return {
        Vec4(frame.focus - flat(frame.renderOrigin()), frame.ranges.fadeStart, frame.ranges.build),
        Vec4(frame.aloft, !lists[Pass::Reflection].empty(), !lists[Pass::Refraction].empty(),
             std::tan(frame.eye().verticalFov / 2)),
        fourColours(frame, 0), fourColours(frame, 4)};
}

Mat4 fourPlaces(const Frame& frame, std::size_t first)
{
    Mat4 places;
    for (int slot = 0; slot < 4; ++slot) {
        const Light& light = frame.lights[first + slot];
        places[slot] = {light.position - frame.renderOrigin(),
                        1 / std::max(light.range * light.range, 1.0F)};
    }
    return glm::transpose(places);
}

/// In doubles, so that a shadow map that is kept still fits when the origin has moved.
Mat4 sunMatrix(const Frame& frame)
{
    return glm::translate(glm::dmat4(frame.sunViewProjection), glm::dvec3(frame.renderOrigin()));
}

} // namespace

Uniforms::Uniforms(const Frame& frame, const DrawLists& lists)
    : m_values({skyValues(frame), lightValues(frame), fadeValues(frame, lists), sunMatrix(frame),
                fourPlaces(frame, 0), fourPlaces(frame, 4)}),
      m_origin(frame.renderOrigin()),
      m_seaColours(glm::mat3(frame.sea.shallow, frame.sea.deep, frame.sea.foam))
{
}

void Uniforms::writeTo(QObject& material, Uniforms& holds) const
{
    for (std::size_t index = 0; m_values && index < kNames.size(); ++index) {
        const Mat4& value = (*m_values)[index];
        if (!holds.m_values || (*holds.m_values)[index] != value)
            material.setProperty(kNames[index], toQt(value));
    }
    if (m_origin != holds.m_origin)
        material.setProperty("renderOrigin", QVector3D(m_origin.x, m_origin.y, m_origin.z));
    if (m_seaColours != holds.m_seaColours)
        material.setProperty("seaColours", toQt(m_seaColours));
    holds = *this;
}

} // namespace sf
