#include "viewport/Graphics.h"

#include "base/Task.h"

#include <QInputDevice>
#include <QOffscreenSurface>
#include <QOpenGLContext>
#include <QOpenGLFunctions>
#include <QQuickWindow>
#include <QVulkanFunctions>
#include <private/qvulkandefaultinstance_p.h>
#include <rhi/qrhi.h>

namespace sf {
namespace {

using Probed = std::expected<Graphics, QString>;

Probed probeOpenGl()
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
        return QString::fromUtf8(
            reinterpret_cast<const char*>(context.functions()->glGetString(what)));
    };
    Graphics graphics{.renderer = ask(GL_RENDERER), .driver = ask(GL_VERSION)};
    if (context.format().majorVersion() < 4 && !context.hasExtension("GL_ARB_texture_gather"))
        graphics.defines << "NO_GATHER";
    return graphics;
}

/// Makes the device that Qt Quick will make, to see which that is.
Probed probeVulkan()
{
    QRhiVulkanInitParams parameters;
    parameters.inst = QVulkanDefaultInstance::instance();
    const std::unique_ptr<QRhi> rhi(parameters.inst ? QRhi::create(QRhi::Vulkan, &parameters)
                                                    : nullptr);
    if (!rhi) {
        return std::unexpected("there is no Vulkan driver. Install your graphics card's, or Mesa's "
                               "(mesa-vulkan-drivers on Debian)");
    }
    VkPhysicalDeviceProperties device;
    parameters.inst->functions()->vkGetPhysicalDeviceProperties(
        static_cast<const QRhiVulkanNativeHandles*>(rhi->nativeHandles())->physDev, &device);
    Graphics graphics{.renderer = QString::fromUtf8(device.deviceName),
                      .driver = QString("Vulkan %1.%2, driver %3")
                                    .arg(VK_API_VERSION_MAJOR(device.apiVersion))
                                    .arg(VK_API_VERSION_MINOR(device.apiVersion))
                                    .arg(device.driverVersion, 0, 16),
                      .api = GraphicsApi::Vulkan};
    for (const auto& [holds, name] : {std::pair(!rhi->isYUpInNDC(), "CLIP_Y_DOWN"),
                                      {!rhi->isYUpInFramebuffer(), "ROWS_FROM_TOP"},
                                      {rhi->isClipDepthZeroToOne(), "DEPTH_FROM_ZERO"}}) {
        if (holds)
            graphics.defines << name;
    }
    return graphics;
}

} // namespace

void chooseSurfaceFormat(bool vsync)
{
    QSurfaceFormat format;
    format.setRenderableType(QSurfaceFormat::OpenGL);
    format.setVersion(3, 3);
    format.setProfile(QSurfaceFormat::CoreProfile);
    format.setDepthBufferSize(0);
    format.setStencilBufferSize(0);
    format.setSwapInterval(vsync ? 1 : 0);
    QSurfaceFormat::setDefaultFormat(format);
}

Probed probeGraphics(std::optional<RenderMode> forced, GraphicsApi wanted, bool mayFallBack)
{
    const bool vulkanFirst = wanted == GraphicsApi::Vulkan;
    Probed graphics = vulkanFirst ? probeVulkan() : probeOpenGl();
    if (!graphics && (mayFallBack || wanted == GraphicsApi::Auto)) {
        if (Probed other = vulkanFirst ? probeOpenGl() : probeVulkan()) {
            other->fallback = QString("Drawing with %1, since %2.")
                                  .arg(vulkanFirst ? "OpenGL" : "Vulkan", graphics.error());
            graphics = other;
        }
    }
    if (!graphics)
        return graphics;
    QQuickWindow::setGraphicsApi(graphics->api == GraphicsApi::Vulkan
                                     ? QSGRendererInterface::Vulkan
                                     : QSGRendererInterface::OpenGL);
    const bool touchScreen = std::ranges::contains(
        QInputDevice::devices(), QInputDevice::DeviceType::TouchScreen, &QInputDevice::type);
    graphics->machine =
        classifyMachine(graphics->renderer.toStdString(), hardwareThreads(), touchScreen);
    graphics->timesPasses = graphics->machine != Machine::Software;
    graphics->mode = forced.value_or(
        graphics->machine == Machine::Software ? RenderMode::Underlay : RenderMode::Offscreen);
    return graphics;
}

} // namespace sf
