#include "perf/FrameWindow.h"

namespace sf {
namespace {

/// A cause must account for this share of the extra time.
constexpr float kLeastShare = 0.3F;

/// Less than this uploads too quickly to be felt, and shares a slow frame only by chance.
constexpr int kLeastUploadBytes = 100'000;

/// An upload explains no more time than it would take at these rates. Streaming only moves what is
/// handed over; the renderer copies it.
constexpr float kSlowestMoveBytesPerMs = 100'000;
constexpr float kSlowestUploadBytesPerMs = 5'000;

struct Finding {
    Cause cause;
    std::string title;
    std::string evidence;
};

/// The time of one part of a frame.
struct Part {
    float ms = 0;
    float usualMs = 0;

    float excess() const { return ms - usualMs; }
};

auto timeOf(Phase phase)
{
    return [phase](const FrameRecord& frame) { return frame.ms(phase); };
}

auto timeOf(std::optional<float> FrameRecord::* field)
{
    return [field](const FrameRecord& frame) { return (frame.*field).value_or(0); };
}

/// Whether a thread's CPU time grew enough to explain a stall. On a busy machine the same work
/// takes several times as long, and the rest of that time is the work's doing too.
bool workExplains(Part cpu, float stallMs)
{
    constexpr float kMostStretch = 10;
    constexpr HitchRules kStandsOut;
    return cpu.excess() >= stallMs / 2 || (cpu.excess() * kMostStretch >= stallMs &&
                                           cpu.ms >= cpu.usualMs * kStandsOut.leastRatio &&
                                           cpu.excess() >= kStandsOut.leastExcessMs / 2);
}

class Diagnosis {
public:
    Diagnosis(const Timeline& all, const FrameWindow& near) : m_timeline(all), m_near(near) {}

    Hitch hitch() const
    {
        const RecordingHeader& header = *m_timeline.header;
        const bool ours = header.has("swap_ms") && header.has("main_ms") && header.has("render_ms");
        Finding finding = ours ? blameOurs() : blameHalves();
        return {m_frame, m_whole.usualMs, finding.cause, std::move(finding.title),
                std::move(finding.evidence)};
    }

private:
    Part partOf(const auto& read) const { return {std::invoke(read, m_frame), m_near.usual(read)}; }

    /// Drivers queue frames, so work that did not lengthen its own frame can lengthen one near it.
    Part queuedPartOf(const auto& read, std::ptrdiff_t first, std::ptrdiff_t last) const
    {
        Part part = partOf(read);
        float mostMs = part.ms;
        for (std::ptrdiff_t offset = first; offset <= last; ++offset) {
            const FrameRecord* other = m_near.beside(offset);
            if (offset == 0 || !other)
                continue;
            const float ms = std::invoke(read, *other);
            const float leftMs = ms - std::max(other->frameMs - m_whole.usualMs, 0.0F);
            if (leftMs > mostMs) {
                mostMs = leftMs;
                part.ms = ms;
            }
        }
        return part;
    }

    /// "Lights took 31.0 ms, against a usual 0.2." A part can begin while the frame before is
    /// drawn, and what it took of that one is left out.
    std::string took(std::string_view subject, Part part) const
    {
        return formatted("{} took {}{:.1f} ms, against a usual {:.1f}.", subject,
                         part.ms > m_frame.frameMs ? "all of the frame's " : "",
                         std::min(part.ms, m_frame.frameMs), part.usualMs);
    }

    /// Under vsync a little extra work costs a whole refresh, if the frame then no longer fits.
    bool explains(Part part) const
    {
        const bool missedRefresh =
            m_frame.gpuMs && part.excess() >= 1 && m_whole.excess() < 1.2F * m_whole.usualMs &&
            m_frame.cpuMs() + *m_frame.gpuMs > m_whole.usualMs &&
            m_near.usual(&FrameRecord::cpuMs) + m_near.usual(timeOf(&FrameRecord::gpuMs)) <=
                m_whole.usualMs;
        return missedRefresh || part.excess() >= kLeastShare * m_whole.excess();
    }

    /// The extra time in which no thread of ours ran, though one should have.
    float absenceMs() const
    {
        float absence = std::max(m_near.excess(&FrameRecord::awayMs),
                                 m_beforeRenderMs - m_near.excess(&FrameRecord::mainMs));
        // A software renderer is our own threads, so its drawing is long only while they work.
        if (m_frame.rasterMs) {
            const float workedMs = m_near.excess(timeOf(&FrameRecord::rasterMs));
            absence = std::max(absence, m_drawingMs - std::max(workedMs, 0.0F));
        }
        return std::min(absence, m_whole.excess());
    }

    /// Whether the side of the frame that holds the extra time did extra work.
    bool workedMore(Phase worst) const
    {
        if (m_drawingMs > m_beforeRenderMs) {
            const auto work = m_frame.rasterMs ? &FrameRecord::rasterMs : &FrameRecord::driverMs;
            // An upload's copying is timed by the clock alone, so its size stands for its work.
            return workExplains(partOf(timeOf(work)), m_drawingMs) ||
                   uploadExplains(m_drawingMs, kSlowestMoveBytesPerMs);
        }
        // Interface is measured in CPU time, and the other phases by the clock.
        const float share = worst == Phase::Interface ? kLeastShare / 2 : kLeastShare;
        return m_near.excess(timeOf(worst)) >= share * m_whole.excess() &&
               workExplains(partOf(&FrameRecord::mainMs), m_beforeRenderMs);
    }

    bool uploadExplains(float excessMs, float slowestBytesPerMs) const
    {
        const auto tookItInStride = [&](const FrameRecord* other) {
            return other->uploadBytes >= m_frame.uploadBytes / 2 &&
                   other->frameMs < m_whole.usualMs + m_whole.excess() / 4;
        };
        return m_frame.uploadBytes >= kLeastUploadBytes &&
               m_frame.uploadBytes / slowestBytesPerMs >= excessMs &&
               std::ranges::none_of(m_near.others(), tookItInStride);
    }

    Finding blameUpload(const std::string& figures) const
    {
        std::string title = "Upload";
        const Timeline moment = m_timeline.between(m_frame.time - Seconds(1e-5), m_frame.time);
        for (const FrameEvent& event : moment.events) {
            if (event.source == FrameEvent::Source::Streaming)
                title = event.text.view();
        }
        return {Cause::Upload, title,
                formatted("{} kB were uploaded. {}", m_frame.uploadBytes / 1000, figures)};
    }

    /// What the renderer was handed explains a stall anywhere from there to the screen.
    Finding blameHandOver(Part part, Finding otherwise) const
    {
        const std::string& figures = otherwise.evidence;
        if (const int built = m_frame.newPipelines; built > 0)
            return {Cause::Pipeline, "New pipeline",
                    formatted("The renderer built {} new pipeline{}. {}", built,
                              built == 1 ? "" : "s", figures)};
        if (m_frame.warming)
            return {Cause::Pipeline, "New pipeline", "A shader was being warmed up. " + figures};
        if (uploadExplains(part.excess(), kSlowestUploadBytesPerMs))
            return blameUpload(figures);
        return otherwise;
    }

    /// Any long frame gathers more steps. They are its cause only if, at their usual cost, they add
    /// up.
    bool stepsExplain(Part physics) const
    {
        float ms = 0;
        int steps = 0;
        for (const FrameRecord* other : m_near.others()) {
            ms += other->ms(Phase::Physics);
            steps += other->steps;
        }
        return m_near.excess(&FrameRecord::steps) * ms / std::max(steps, 1) >= physics.excess() / 2;
    }

    Finding blamePhase(Phase phase) const
    {
        const std::string_view name = kPhaseNames[std::to_underlying(phase)];
        const Part part = partOf(timeOf(phase));
        const std::string figures = took(name, part);
        Finding plain{Cause::Phase, formatted("{} phase", name), figures};
        if (phase == Phase::Render)
            return blameHandOver(part, plain);
        if ((phase == Phase::Streaming && uploadExplains(part.excess(), kSlowestMoveBytesPerMs)) ||
            (phase == Phase::Scene && uploadExplains(part.excess(), kSlowestUploadBytesPerMs)))
            return blameUpload(figures);
        if (phase == Phase::Physics && stepsExplain(part))
            return {Cause::CatchUp, "Physics catching up",
                    formatted("It ran {} steps, against a usual {:.0f}. {}", m_frame.steps,
                              m_near.usual(&FrameRecord::steps), figures)};
        // Likewise, a burst is more messages than the frame's length accounts for.
        const float expected =
            (m_near.usual(&FrameRecord::messagesIn) + 1) * m_frame.frameMs / m_whole.usualMs;
        if (phase == Phase::Network && static_cast<float>(m_frame.messagesIn) > 2 * expected)
            return {Cause::NetworkBurst, "Network burst",
                    formatted("{} messages arrived at once. {}", m_frame.messagesIn, figures)};
        return plain;
    }

    /// The swap holds the driver's work, the GPU's, and the wait for the display.
    Finding blameSwap(Phase worst) const
    {
        const Part swap = partOf(&FrameRecord::swapMs);
        const std::string figures = took("Drawing and showing it", swap);
        if (m_frame.rasterMs)
            return blameHandOver(swap, {Cause::Gpu, "Software GPU", figures});
        const Part phase = partOf(timeOf(worst));
        const Part driver = partOf(timeOf(&FrameRecord::driverMs));
        const Part gpu = queuedPartOf(timeOf(&FrameRecord::gpuMs), -2, 1);
        // The GPU's timer runs on while it waits for a slow driver.
        if (explains(driver) && driver.excess() >= std::max(phase.excess(), gpu.excess() / 2))
            return blameHandOver(driver, {Cause::Driver, "Driver", took("The driver", driver)});
        if (explains(phase) && phase.excess() >= gpu.excess())
            return blamePhase(worst);
        if (explains(gpu))
            return blameHandOver(gpu, {Cause::Gpu, "GPU", took("The GPU", gpu)});
        if (gpu.usualMs > 0)
            return blameHandOver(swap, {Cause::Display, "Waiting for the display",
                                        figures + " The CPU and the GPU were not the delay."});
        const bool mayWait = m_timeline.header->fact("vsync") == "on" || m_frame.driverMs;
        return blameHandOver(swap, {Cause::Gpu, mayWait ? "GPU or display" : "GPU", figures});
    }

    Finding blameOurs() const
    {
        const Phase worst = std::ranges::max(
            kPhases, {}, [&](Phase phase) { return m_near.excess(timeOf(phase)); });
        const float phaseMs = m_near.excess(timeOf(worst));
        const float swapMs = m_near.excess(&FrameRecord::swapMs);
        const float absence = absenceMs();
        const bool starved = absence >= std::max(m_whole.excess() / 2, 1.0F);
        if (starved && !workedMore(worst)) {
            const std::string why =
                phaseMs < absence / 2
                    ? "the system ran something else, or held them up"
                    : formatted("{} was held up, or waited for something", columnOf(worst).label);
            return {Cause::Outside, "Outside the program",
                    formatted("For about {:.0f} ms our threads were not running: {}.",
                              std::floor(absence), why)};
        }
        if (!starved && std::max(phaseMs, swapMs) < kLeastShare * m_whole.excess())
            return {Cause::Unknown, "Unknown",
                    "No one part of the frame holds much of the extra time."};
        const bool inPhase = phaseMs >= swapMs || (starved && m_beforeRenderMs >= m_drawingMs);
        Finding finding = inPhase ? blamePhase(worst) : blameSwap(worst);
        if (starved)
            finding.evidence += " A busy machine made it longer.";
        return finding;
    }

    /// Another tool's log has at most a time for each half, and the wait to present.
    Finding blameHalves() const
    {
        const Part cpu = queuedPartOf(&FrameRecord::mainMs, -1, 0);
        const Part gpu = queuedPartOf(timeOf(&FrameRecord::gpuMs), -2, 0);
        if (explains(gpu) && gpu.excess() > cpu.excess())
            return {Cause::Gpu, "GPU", took("The GPU", gpu)};
        if (explains(cpu))
            return {Cause::Phase, "CPU", took("The CPU", cpu)};
        if (const Part wait = partOf(&FrameRecord::swapMs); explains(wait)) {
            if (gpu.usualMs > 0)
                return {Cause::Display, "Waiting for the display", took("Presenting", wait)};
            return {Cause::Gpu, "GPU or display", took("Presenting", wait)};
        }
        return {Cause::Unknown, "Unknown", "The log holds nothing that explains it."};
    }

    const Timeline& m_timeline;
    const FrameWindow& m_near;
    const FrameRecord& m_frame = m_near.frame;
    Part m_whole = partOf(&FrameRecord::frameMs);

    // The extra time on either side of the hand-over to the renderer.
    float m_drawingMs = m_near.excess(
        [](const FrameRecord& frame) { return frame.ms(Phase::Render) + frame.swapMs; });
    float m_beforeRenderMs = m_near.excess([](const FrameRecord& frame) {
        return frame.frameMs - frame.ms(Phase::Render) - frame.swapMs;
    });
};

} // namespace

Hitch explainHitch(const Timeline& timeline, const FrameWindow& near)
{
    return Diagnosis(timeline, near).hitch();
}

} // namespace sf
