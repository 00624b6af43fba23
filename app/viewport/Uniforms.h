#pragma once

#include "view/Frame.h"

#include <QVariant>

namespace sf {

/// What every material reads. A matrix carries four vectors for the price of one property;
/// `resources/shaders/common.glsl` names them.
class Uniforms {
public:
    explicit Uniforms(const Frame& frame);

    /// Sets a material's properties. QML bindings would do the same at several times the cost,
    /// and leave garbage for the collector in every frame.
    void writeTo(QObject& material) const;

private:
    std::array<std::pair<const char*, QVariant>, 8> m_values;
};

} // namespace sf
