#pragma once

#include "platform/Process.h"
#include "viewport/PassTimer.h"

#include <QObject>
#include <QSize>

class QQuick3DViewport;
class QQuickWindow;

namespace sf {

/// What Qt did in one frame, by Qt's own counts.
struct RenderReport {
    std::chrono::steady_clock::time_point shownAt;
    float renderMs = 0; ///< Sync, preparation and command recording.
    float swapMs = 0;   ///< From there until it was shown: the driver's work, and any wait.
    std::optional<float> driverMs; ///< The CPU time of that in which OpenGL issued the commands.
    float guiThreadCpuMs = 0; ///< What drawing took from the GUI thread, if that is where it ran.
    float gpuReadingMs = 0;   ///< Of a frame a few back, so that reading it never waits.
    int drawCalls = 0;
    int pipelines = 0;
    int meshes = 0;
    int textures = 0;

    /// Moves time in which a software renderer drew from the recording to the swap.
    void countAsDrawing(float ms)
    {
        renderMs -= ms;
        swapMs += ms;
    }
};

/// Watches a window's frames from the render thread, where alone Qt's counters are safe to read.
class RenderProbe : public QObject {
    Q_OBJECT

public:
    /// `passTimer` may be null.
    RenderProbe(QQuickWindow& window, QQuick3DViewport& view, std::shared_ptr<PassTimer> passTimer);

    const std::shared_ptr<ZoneLog>& zones() const { return m_zones; }

    /// Asks for one `measured` at the end of the next frame to be synced.
    void arm(bool waitForGpu)
    {
        m_armed = true;
        m_waitWanted = waitForGpu;
    }

    bool armed() const { return m_armed; }

signals:
    /// Emitted on the render thread.
    void measured(const sf::RenderReport& report);

private:
    void beginFrame();
    void awaitDisplay();
    void endRecording();
    void issueCommands();
    void endFrame();

    QQuickWindow& m_window;
    std::shared_ptr<PassTimer> m_passTimer;
    std::shared_ptr<ZoneLog> m_zones = std::make_shared<ZoneLog>();

    // The render thread reads these at sync, while the GUI thread waits.
    bool m_armed = false;
    bool m_waitWanted = false;

    bool m_waiting = false;
    bool m_measuring = false;
    std::chrono::steady_clock::time_point m_beganAt;
    std::chrono::duration<double, std::milli> m_cpuAtBegin{};

    RenderReport m_report;
    ZoneLog* m_threadsOwnZones = nullptr; ///< With no render thread, the GUI thread's.
    std::optional<ZoneScope<>> m_half;    ///< Render, and then the swap.
    std::optional<ZoneScope<>> m_sync;
};

} // namespace sf
