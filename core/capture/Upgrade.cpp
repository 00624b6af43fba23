#include "capture/Upgrade.h"

#include <ranges>

namespace sf {
namespace {

/// The player's being moved further than this brought the loading screen up.
constexpr float kLongestMove = 30;

/// Whether a run of warm-up frames was on show. The loading screen covered the first of a game, the
/// ones after a travel, and the ones on entering a room, which built nothing.
bool wasShown(const FrameRecord& before, std::span<const FrameRecord> run)
{
    const FrameRecord* last = &before;
    bool built = false;
    for (const FrameRecord& frame : run) {
        if (glm::distance(last->standpoint.feet(), frame.standpoint.feet()) > kLongestMove)
            return false;
        built = built || frame.newPipelines > 0 || frame.rung != last->rung;
        last = &frame;
    }
    return built;
}

void countShownWarmUp(Recording& recording)
{
    const auto alike = [](const FrameRecord& one, const FrameRecord& other) {
        return one.kind == other.kind;
    };
    std::vector<std::span<FrameRecord>> runs;
    for (const auto& run : recording.frames | std::views::chunk_by(alike))
        runs.emplace_back(run);
    std::size_t counted = 0;
    for (const auto& [before, run] : runs | std::views::pairwise) {
        if (run.front().kind != FrameKind::WarmUp || !wasShown(before.back(), run))
            continue;
        // The flag hid whether the world was frozen, but a frozen world takes no steps.
        bool playing = before.back().judged();
        for (FrameRecord& frame : run) {
            playing = playing || frame.steps > 0;
            frame.kind = playing ? FrameKind::Play : FrameKind::Idle;
            frame.warming = true;
            counted += playing ? 1 : 0;
        }
    }
    if (counted == 0)
        return;
    recording.header.known.set(columnIndex("warming"));
    recording.remarks.push_back(formatted(
        "Counted {} frame{} that an older Steadyframe flagged as warm-up, though shown in play.",
        counted, counted == 1 ? "" : "s"));
}

} // namespace

void upgradeFromFormat1(Recording& recording)
{
    std::vector<FrameRecord>& frames = recording.frames;
    for (std::size_t index = 0; index < frames.size(); ++index) {
        const std::size_t later = index + kGpuTimerDelay;
        frames[index].gpuMs = later < frames.size() ? frames[later].gpuMs : std::nullopt;
    }
    countShownWarmUp(recording);
}

} // namespace sf
