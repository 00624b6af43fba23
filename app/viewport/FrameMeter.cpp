#include "viewport/FrameMeter.h"

namespace sf {
namespace {

constexpr std::chrono::seconds kReadMemoryEvery{1};

float inMs(std::chrono::duration<double, std::milli> time)
{
    return static_cast<float>(time.count());
}

} // namespace

FrameMeter::FrameMeter(Clock::time_point start, Seconds tickEvery, bool softwareRenderer)
    : m_start(start), m_software(softwareRenderer), m_stallDetector(tickEvery)
{
    restartCpuClocks();
}

void FrameMeter::endDraw(bool renderedOnThisThread)
{
    // What this thread does from here on can only delay the next frame, and so belongs to that.
    const Milliseconds cpu = threadCpuTime();
    m_threadMs = inMs(cpu - std::exchange(m_threadCpu, cpu));
    // With no render thread, waiting for the GPU is this thread's own business.
    if (renderedOnThisThread)
        m_stallDetector.excuse();
}

void FrameMeter::wake()
{
    m_frameBegan = m_excusedUntil = Clock::now();
    m_inputAt.reset();
    m_stallDetector.take();
    m_awayLaterMs = 0;
    restartCpuClocks();
}

void FrameMeter::restartCpuClocks()
{
    m_threadCpu = threadCpuTime();
    m_processCpu = m_software ? processCpuTime() : Milliseconds();
}

float FrameMeter::takeAwayMs(const RenderReport& report, float frameMs)
{
    m_stallDetector.beat();
    // Reading a CPU clock is most of what measuring costs, and this reading seldom matters.
    const Milliseconds worked =
        Milliseconds(m_threadMs) +
        (m_stallDetector.overdue() ? threadCpuTime() - m_threadCpu : Milliseconds());
    const float awayMs = inMs(m_stallDetector.take(worked));
    // This thread hears of a frame only when it runs again, which may be well into the next one.
    const float laterMs = std::clamp(inMs(Clock::now() - report.shownAt), 0.0F, awayMs);
    return std::min(awayMs - laterMs + std::exchange(m_awayLaterMs, laterMs), frameMs);
}

FrameRecord FrameMeter::finish(const RenderReport& report, std::optional<Clock::time_point> inputAt)
{
    const float frameMs = inMs(report.shownAt - m_frameBegan);
    const float awayMs = takeAwayMs(report, frameMs);
    if (report.shownAt - m_memoryReadAt >= kReadMemoryEvery) {
        m_memoryReadAt = report.shownAt;
        m_memoryMib = residentMebibytes();
    }
    FrameRecord record{.time = report.shownAt - m_start,
                       .frameMs = frameMs,
                       .mainMs = m_threadMs - report.guiThreadCpuMs,
                       .swapMs = report.swapMs,
                       .awayMs = awayMs,
                       .newPipelines =
                           report.pipelines - std::exchange(m_pipelines, report.pipelines),
                       .memoryMib = m_memoryMib,
                       .kind = m_frameBegan <= m_excusedUntil ? FrameKind::Idle : FrameKind::Play};
    record.ms(Phase::Render) = report.renderMs;
    // A software renderer's timer misses the drawing that it puts off until the swap.
    if (m_software) {
        const Milliseconds cpu = processCpuTime();
        record.rasterMs =
            std::max(inMs(cpu - std::exchange(m_processCpu, cpu)) - record.mainMs, 0.0F);
    } else {
        record.driverMs = report.driverMs;
        record.gpuMs = m_gpuTimer.check(report.gpuReadingMs, frameMs);
    }
    if (inputAt)
        record.inputMs = inMs(report.shownAt - *inputAt);
    m_frameBegan = report.shownAt;
    return record;
}

} // namespace sf
