#include "viewport/RenderProbe.h"

#include <QQuickWindow>
#include <QThread>
#include <QtQuick3D/private/qquick3dscenemanager_p.h>
#include <QtQuick3D/private/qquick3dviewport_p.h>
#include <QtQuick3DRuntimeRender/private/qssgrhicontext_p.h>
#include <ssg/qssgrendercontextcore.h>

namespace sf {
namespace {

using Clock = std::chrono::steady_clock;

int drawCallsIn(const QSSGRhiContextStats& stats)
{
    quint64 calls = 0;
    for (const QSSGRhiContextStats::PerLayerInfo& layer : stats.perLayerInfo) {
        calls += QSSGRhiContextStats::totalDrawCallCountForPass(layer.externalRenderPass);
        for (const QSSGRhiContextStats::RenderPassInfo& pass : layer.renderPasses)
            calls += QSSGRhiContextStats::totalDrawCallCountForPass(pass);
    }
    return static_cast<int>(calls);
}

} // namespace

RenderProbe::RenderProbe(QQuickWindow& window, QQuick3DViewport& view,
                         std::shared_ptr<PassTimer> passTimer)
    : m_window(window), m_passTimer(std::move(passTimer))
{
    view.renderStats()->setExtendedDataCollectionEnabled(true);
    constexpr auto kDirect = Qt::DirectConnection;
    connect(&window, &QQuickWindow::beforeSynchronizing, this, &RenderProbe::beginFrame, kDirect);
    connect(&window, &QQuickWindow::afterSynchronizing, this, [this] { m_sync.reset(); }, kDirect);
    connect(&window, &QQuickWindow::afterRendering, this, &RenderProbe::endRecording, kDirect);
    connect(&window, &QQuickWindow::afterFrameEnd, this, &RenderProbe::endFrame, kDirect);
}

void RenderProbe::beginFrame()
{
    m_measuring = std::exchange(m_armed, false);
    m_waiting = m_measuring && m_waitWanted;
    if (m_waiting)
        awaitDisplay();
    m_beganAt = Clock::now();
    m_cpuAtBegin = threadCpuTime();
    if (!m_measuring)
        return;
    m_threadsOwnZones = ZoneLog::attach(m_zones.get());
    m_half.emplace(Zone::Render);
    m_sync.emplace(Zone::Sync);
    if (m_passTimer)
        m_passTimer->beginFrame(*m_window.rhi());
}

/// Under vsync, the first draw into the window waits until the display has given a buffer back. A
/// clear takes that wait, and the last frame's work, before the clock starts.
void RenderProbe::awaitDisplay()
{
    QRhiSwapChain& window = *m_window.swapChain();
    QRhiCommandBuffer& commands = *window.currentFrameCommandBuffer();
    commands.beginPass(window.currentFrameRenderTarget(), Qt::black, {1, 0});
    commands.endPass();
    m_window.rhi()->finish();
}

/// Qt's OpenGL back end has so far only listed its commands. Left alone, it would issue them in one
/// call with the swap, in which some drivers spin while they wait for the display.
void RenderProbe::issueCommands()
{
    QRhiCommandBuffer& commands = *m_window.swapChain()->currentFrameCommandBuffer();
    const ZoneScope zone(Zone::Driver);
    const auto before = threadCpuTime();
    commands.beginExternal();
    commands.endExternal();
    m_report.driverMs = static_cast<float>((threadCpuTime() - before).count());
}

void RenderProbe::endRecording()
{
    if (m_waiting)
        m_window.rhi()->finish();
    m_report.renderMs = std::chrono::duration<float, std::milli>(Clock::now() - m_beganAt).count();
    m_report.gpuReadingMs = static_cast<float>(
        1000 * m_window.swapChain()->currentFrameCommandBuffer()->lastCompletedGpuTime());
    m_sync.reset();
    if (m_measuring)
        m_half.emplace(Zone::Swap);
    if (m_window.rhi()->backend() == QRhi::OpenGLES2)
        issueCommands();
    if (const auto [ms, cpuMs] = m_passTimer ? m_passTimer->endFrame() : PassTimer::Issuing();
        ms > 0) {
        m_report.driverMs = m_report.driverMs.value_or(0) + cpuMs;
        m_report.renderMs -= m_waiting ? 0 : ms;
    }

    const auto& renderer = QQuick3DSceneManager::getOrSetWindowAttachment(m_window)->rci();
    if (!renderer)
        return;
    QSSGRhiContext& context = *renderer->rhiContext();
    const QSSGRhiContextPrivate& held = *QSSGRhiContextPrivate::get(&context);
    m_report.drawCalls = drawCallsIn(QSSGRhiContextStats::get(context));
    m_report.pipelines = static_cast<int>(held.m_pipelines.size());
    m_report.meshes = static_cast<int>(held.m_meshes.size());
    m_report.textures = static_cast<int>(held.m_textures.size());
}

void RenderProbe::endFrame()
{
    if (!std::exchange(m_measuring, false))
        return;
    m_sync.reset();
    m_half.reset();
    ZoneLog::attach(m_threadsOwnZones);
    m_report.shownAt = Clock::now();
    m_report.swapMs =
        std::chrono::duration<float, std::milli>(m_report.shownAt - m_beganAt).count() -
        m_report.renderMs;
    if (QThread::isMainThread())
        m_report.guiThreadCpuMs = static_cast<float>((threadCpuTime() - m_cpuAtBegin).count());
    emit measured(m_report);
}

} // namespace sf
