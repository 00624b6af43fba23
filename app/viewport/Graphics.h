#pragma once

#include "quality/Ladder.h"

#include <QString>

#include <QStringList>
#include <expected>
#include <optional>

namespace sf {

/// Underlay suits software renderers: it smooths edges by drawing a larger picture, and leaves
/// out the mild render scales. Offscreen suits GPUs, and multisamples.
enum class RenderMode { Underlay, Offscreen };
constexpr std::array<std::string_view, 2> kRenderModeNames{"underlay", "offscreen"};

/// What this machine draws with. It is found out once, before the first viewport is made.
struct Graphics {
    QString renderer;
    Machine machine = Machine::DesktopGpu;
    RenderMode mode = RenderMode::Offscreen;
    QString driver;
    GraphicsApi api = GraphicsApi::OpenGl;
    QStringList defines; ///< What resources/shaders/conventions.glsl must know of the API.
    QString fallback;    ///< For the user, if this is not the API that was tried first.

    /// Whether passes are timed on the GPU. That would slow a software renderer, which must finish
    /// each in turn.
    bool timesPasses = false;

    /// llvmpipe waits for the picture anyway when it comes to copy it. Waiting sooner lets it skip
    /// clearing the window.
    bool waitsForThePicture() const
    {
        return api == GraphicsApi::OpenGl && renderer.contains("llvmpipe");
    }
};

/// Call it before making the application object.
void chooseSurfaceFormat(bool vsync);

/// Makes the whole process draw with `wanted`, or says why it cannot. Auto tries OpenGL and then
/// Vulkan. With `mayFallBack`, the other API also stands in for one that was named.
std::expected<Graphics, QString> probeGraphics(std::optional<RenderMode> forced = {},
                                               GraphicsApi wanted = GraphicsApi::Auto,
                                               bool mayFallBack = false);

} // namespace sf
