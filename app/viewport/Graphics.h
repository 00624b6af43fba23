#pragma once

#include "quality/Ladder.h"

#include <QString>

#include <expected>
#include <optional>

namespace sf {

/// Underlay draws straight into the window, which software renderers need. Offscreen draws into a
/// texture, which allows a render scale.
enum class RenderMode { Underlay, Offscreen };
constexpr std::array<std::string_view, 2> kRenderModeNames{"underlay", "offscreen"};

/// What this machine draws with. It is found out once, before the first viewport is made.
struct Graphics {
    QString renderer;
    Machine machine = Machine::DesktopGpu;
    RenderMode mode = RenderMode::Offscreen;
    QString driver;
    bool canGather = false; ///< Whether shaders have `textureGather`, which OpenGL 3.3 lacks.
};

/// Selects OpenGL 3.3 for the whole process. Call it before making the application object.
void chooseOpenGl(bool vsync);

/// Opens a context to ask for the renderer's name, or says why it could not.
std::expected<Graphics, QString> probeGraphics(std::optional<RenderMode> forced = {});

} // namespace sf
