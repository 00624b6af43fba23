#pragma once

#include "view/Frame.h"

class QObject;

namespace sf {

/// What every material reads. A matrix carries four vectors for the price of one property;
/// `resources/shaders/common.glsl` names them.
class Uniforms {
public:
    Uniforms() = default;
    Uniforms(const Frame& frame, const DrawLists& lists);

    /// Sets those of a material's properties that differ from what it `holds`, and updates that.
    /// QML bindings would cost several times as much, and leave garbage in every frame.
    void writeTo(QObject& material, Uniforms& holds) const;

private:
    static constexpr std::array kNames{"skyValues", "lightValues", "fadeValues",
                                       "sunMatrix", "slotsA",      "slotsB"};

    std::optional<std::array<Mat4, kNames.size()>> m_values;
    Vec3 m_origin{};
    Mat4 m_seaColours{0}; ///< Only the sea's materials declare them.
};

} // namespace sf
