#include "perf/Hitch.h"

namespace sf {
namespace {

constexpr HitchRules kRules;

/// A cause must account for this share of the extra time.
constexpr float kLeastShare = 0.3F;

/// Less than this uploads too quickly to be felt, and shares a slow frame only by chance.
constexpr int kLeastUploadBytes = 100'000;

/// A frame, and the judged frames round it.
class Neighbourhood {
public:
    Neighbourhood(const Split<FrameRecord>& frames, std::size_t index, std::size_t after)
        : frame(frames[index])
    {
        const std::size_t end = std::min(index + after + 1, frames.size());
        for (std::size_t at = index - std::min(index, kRules.neighbours); at < end; ++at) {
            if (at != index && frames[at].judged())
                m_others[m_count++] = &frames[at];
        }
    }

    bool enough() const { return m_count >= kRules.fewestNeighbours; }

    bool standsOut() const
    {
        const float usualMs = usual(&FrameRecord::frameMs);
        return enough() && frame.frameMs >= usualMs * kRules.leastRatio &&
               frame.frameMs >= usualMs + kRules.leastExcessMs;
    }

    float usualStepMs() const
    {
        float ms = 0;
        int steps = 0;
        for (const FrameRecord* other : std::span(m_others).first(m_count)) {
            ms += other->ms(Phase::Physics);
            steps += other->steps;
        }
        return ms / static_cast<float>(std::max(steps, 1));
    }

    template <typename Read>
    float usual(const Read& read) const
    {
        std::array<float, 2 * kRules.neighbours> values{};
        for (std::size_t index = 0; index < m_count; ++index)
            values[index] = static_cast<float>(std::invoke(read, *m_others[index]));
        std::nth_element(values.begin(), values.begin() + m_count / 2, values.begin() + m_count);
        return values[m_count / 2];
    }

    template <typename Read>
    float excess(const Read& read) const
    {
        return static_cast<float>(std::invoke(read, frame)) - usual(read);
    }

    /// "31.0 ms, against a usual 0.2"
    template <typename Read>
    std::string figures(const Read& read) const
    {
        return std::format("{:.1f} ms, against a usual {:.1f}", std::invoke(read, frame),
                           usual(read));
    }

    const FrameRecord& frame;

private:
    std::array<const FrameRecord*, 2 * kRules.neighbours> m_others{};
    std::size_t m_count = 0;
};

struct Finding {
    Cause cause;
    std::string title;
    std::string evidence;
};

auto timeOf(Phase phase)
{
    return [phase](const FrameRecord& frame) { return frame.ms(phase); };
}

float gpuMsOf(const FrameRecord& frame)
{
    return frame.gpuMs.value_or(0);
}

/// The extra time in which no thread of ours ran, though one should have.
float absenceIn(const Neighbourhood& near)
{
    const auto beforeRender = [](const FrameRecord& frame) {
        return frame.frameMs - frame.ms(Phase::Render) - frame.swapMs;
    };
    float absence = std::max(near.excess(&FrameRecord::awayMs),
                             near.excess(beforeRender) - near.excess(&FrameRecord::mainMs));
    // A software renderer is our own threads, so its swap is long only while they work.
    if (near.frame.rasterMs) {
        const auto raster = [](const FrameRecord& frame) { return frame.rasterMs.value_or(0); };
        const float swap = near.excess(&FrameRecord::swapMs);
        if (near.excess(raster) < swap / 2)
            absence = std::max(absence, swap - std::max(near.excess(raster), 0.0F));
    }
    return absence;
}

/// What was handed to the renderer explains a stall anywhere from there to the screen.
std::optional<Finding> blameHandOver(const Timeline& timeline, const FrameRecord& frame,
                                     bool mayCompile, const std::string& figures)
{
    if (mayCompile && frame.newPipelines > 0) {
        return Finding{Cause::Pipeline, "New pipeline",
                       std::format("The renderer built {} new pipeline{}. {}", frame.newPipelines,
                                   frame.newPipelines == 1 ? "" : "s", figures)};
    }
    if (frame.uploadBytes < kLeastUploadBytes)
        return std::nullopt;
    std::string title = "Upload";
    const Timeline moment = timeline.between(frame.time - Seconds(1e-5), frame.time);
    for (const Happening& happening : moment.happenings) {
        if (happening.source == Happening::Source::Streaming)
            title = happening.text.view();
    }
    return Finding{Cause::Upload, title,
                   std::format("{} kB were uploaded. {}", frame.uploadBytes / 1000, figures)};
}

Finding blamePhase(const Timeline& timeline, const Neighbourhood& near, Phase phase)
{
    const std::string_view name = kPhaseNames[std::to_underlying(phase)];
    const std::string figures = std::format("{} took {}.", name, near.figures(timeOf(phase)));
    const FrameRecord& frame = near.frame;
    if (phase == Phase::Streaming || phase == Phase::Scene || phase == Phase::Render) {
        if (const auto finding = blameHandOver(timeline, frame, phase == Phase::Render, figures))
            return *finding;
    }
    // Any long frame gathers more steps. They are its cause only if, at their usual cost, they add
    // up.
    if (phase == Phase::Physics &&
        near.excess(&FrameRecord::steps) * near.usualStepMs() >= near.excess(timeOf(phase)) / 2) {
        return {Cause::CatchUp, "Physics catching up",
                std::format("It ran {} steps, against a usual {:.0f}. {}", frame.steps,
                            near.usual(&FrameRecord::steps), figures)};
    }
    // Likewise, a burst is more messages than the frame's length accounts for.
    const float expected = (near.usual(&FrameRecord::messagesIn) + 1) * frame.frameMs /
                           near.usual(&FrameRecord::frameMs);
    if (phase == Phase::Network && static_cast<float>(frame.messagesIn) > 2 * expected) {
        return {Cause::NetworkBurst, "Network burst",
                std::format("{} messages arrived at once. {}", frame.messagesIn, figures)};
    }
    return {Cause::Phase, std::format("{} phase", name), figures};
}

Finding blameOurs(const Timeline& timeline, const Neighbourhood& near, float excessMs)
{
    const Phase worst =
        std::ranges::max(kPhases, {}, [&](Phase phase) { return near.excess(timeOf(phase)); });
    const float phaseMs = near.excess(timeOf(worst));
    if (const float absence = absenceIn(near); absence >= std::max(excessMs / 2, 1.0F)) {
        const std::string why =
            phaseMs < absence / 2
                ? "the system ran something else, or held them up"
                : std::format("{} was held up, or waited for something", columnOf(worst).label);
        return {Cause::Outside, "Outside the program",
                std::format("For about {:.0f} ms our threads were not running: {}.", absence, why)};
    }
    const float swapMs = near.excess(&FrameRecord::swapMs);
    if (std::max(phaseMs, swapMs) < kLeastShare * excessMs)
        return {Cause::Unknown, "Unknown",
                "No one part of the frame holds much of the extra time."};
    if (phaseMs >= swapMs)
        return blamePhase(timeline, near, worst);
    const std::string figures =
        std::format("Drawing and showing it took {}.", near.figures(&FrameRecord::swapMs));
    return blameHandOver(timeline, near.frame, true, figures)
        .value_or(Finding{Cause::Gpu, near.frame.rasterMs ? "Software GPU" : "GPU", figures});
}

/// Another tool's log has at most a time for each half.
Finding blameHalves(const Neighbourhood& near, float excessMs)
{
    const float cpuMs = near.excess(&FrameRecord::mainMs);
    const float gpuMs = near.excess(gpuMsOf);
    if (std::max(cpuMs, gpuMs) < kLeastShare * excessMs)
        return {Cause::Unknown, "Unknown", "The log holds nothing that explains it."};
    if (gpuMs > cpuMs)
        return {Cause::Gpu, "GPU", std::format("The GPU took {}.", near.figures(gpuMsOf))};
    return {Cause::Phase, "CPU",
            std::format("The CPU took {}.", near.figures(&FrameRecord::mainMs))};
}

Hitch explain(const Timeline& timeline, const Neighbourhood& near)
{
    const float usualMs = near.usual(&FrameRecord::frameMs);
    const float excessMs = near.frame.frameMs - usualMs;
    Finding finding = timeline.preface->has("swap_ms") && timeline.preface->has("main_ms")
                          ? blameOurs(timeline, near, excessMs)
                          : blameHalves(near, excessMs);
    return {near.frame, usualMs, finding.cause, std::move(finding.title),
            std::move(finding.evidence)};
}

} // namespace

std::optional<Hitch> explainFrame(const Timeline& timeline, std::size_t index)
{
    const Neighbourhood near(timeline.frames, index, kRules.neighbours);
    return near.enough() ? std::optional(explain(timeline, near)) : std::nullopt;
}

std::vector<Hitch> findHitches(const Timeline& timeline, std::size_t from, std::size_t to)
{
    const Split<FrameRecord>& frames = timeline.frames;
    std::vector<Hitch> hitches;
    for (std::size_t index = from; index < std::min(to, frames.size()); ++index) {
        const FrameRecord& frame = frames[index];
        if (!frame.judged() || frame.frameMs < kRules.leastExcessMs)
            continue;
        if (const Neighbourhood near(frames, index, kRules.neighbours); near.standsOut()) {
            hitches.push_back(explain(timeline, near));
            continue;
        }
        // In a long stall the neighbours are slow too, so its first frame stands for it.
        if (index == 0 || !frames[index - 1].judged() ||
            frame.frameMs < frames[index - 1].frameMs * kRules.leastRatio)
            continue;
        if (const Neighbourhood before(frames, index, 0); before.standsOut()) {
            hitches.push_back(explain(timeline, before));
            hitches.back().evidence += " The frames after it were slow too.";
        }
    }
    return hitches;
}

} // namespace sf
