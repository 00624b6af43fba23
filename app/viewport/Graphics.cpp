#include "viewport/Graphics.h"

#include "base/Task.h"

#include <QOffscreenSurface>
#include <QOpenGLContext>
#include <QOpenGLFunctions>
#include <QQuickWindow>

namespace sf {

void chooseOpenGl(bool vsync)
{
    QSurfaceFormat format;
    format.setRenderableType(QSurfaceFormat::OpenGL);
    format.setVersion(3, 3);
    format.setProfile(QSurfaceFormat::CoreProfile);
    format.setDepthBufferSize(24);
    format.setStencilBufferSize(8);
    format.setSwapInterval(vsync ? 1 : 0);
    QSurfaceFormat::setDefaultFormat(format);
    QQuickWindow::setGraphicsApi(QSGRendererInterface::OpenGL);
}

std::expected<Graphics, QString> probeGraphics(std::optional<RenderMode> forced)
{
    QOffscreenSurface surface;
    surface.create();
    QOpenGLContext context;
    if (!context.create() || !context.makeCurrent(&surface) ||
        context.format().version() < std::pair(3, 3)) {
        return std::unexpected("this display offers no OpenGL 3.3. Install your graphics card's "
                               "driver, or Mesa (libgl1-mesa-dri on Debian)");
    }
    const auto ask = [&](GLenum what) {
        return reinterpret_cast<const char*>(context.functions()->glGetString(what));
    };
    const char* name = ask(GL_RENDERER);
    const Machine machine = classifyMachine(name, hardwareThreads());
    const RenderMode best =
        machine == Machine::Software ? RenderMode::Underlay : RenderMode::Offscreen;
    return Graphics{
        QString::fromUtf8(name), machine, forced.value_or(best), QString::fromUtf8(ask(GL_VERSION)),
        context.format().majorVersion() >= 4 || context.hasExtension("GL_ARB_texture_gather")};
}

} // namespace sf
