#include "perf/FrameWindow.h"

namespace sf {
namespace {

constexpr HitchRules kRules;

/// Displays whose refresh is so short that missing one adds less than `leastExcessMs`.
constexpr std::array<float, 13> kFastDisplaysHz{120, 144, 160, 165, 170, 175, 180,
                                                200, 240, 280, 360, 480, 500};

/// Slow frames that last longer than this are a heavy scene, and no stall.
constexpr Seconds kLongestStall{20};

/// Whether most of the neighbours came one refresh of a fast display apart.
bool keepsTimeWithDisplay(const RecordingHeader& header, const FrameWindow& near, float usualMs)
{
    const auto isRefresh = [&](float hertz) {
        return std::abs(usualMs * hertz / 1000 - 1) < 0.03F;
    };
    const auto onTime = [&](const FrameRecord* other) {
        return std::abs(other->frameMs - usualMs) < 0.1F * usualMs;
    };
    return std::ranges::any_of(kFastDisplaysHz, isRefresh) && header.fact("vsync") != "off" &&
           std::ranges::count_if(near.others(), onTime) * 4 >= std::ssize(near.others()) * 3;
}

bool standsOut(const RecordingHeader& header, const FrameWindow& near)
{
    const float usualMs = near.usual(&FrameRecord::frameMs);
    return near.enough() && near.frame.frameMs >= usualMs * kRules.leastRatio &&
           (near.frame.frameMs >= usualMs + kRules.leastExcessMs ||
            keepsTimeWithDisplay(header, near, usualMs));
}

bool isFarLonger(const FrameRecord& frame, const FrameRecord* other)
{
    return other && other->judged() && frame.frameMs >= other->frameMs * kRules.leastRatio;
}

/// Whether every frame up to this one has been slow since play began or went on.
bool slowSincePlayBegan(const FrameWindow& after)
{
    const float slowMs = after.usual(&FrameRecord::frameMs) * kRules.leastRatio;
    std::ptrdiff_t offset = -1;
    for (; after.beside(offset) && after.beside(offset)->judged(); --offset) {
        const FrameRecord& earlier = *after.beside(offset);
        if (earlier.frameMs < slowMs || after.frame.time - earlier.time > kLongestStall)
            return false;
    }
    return after.beside(offset) != nullptr;
}

std::optional<Hitch> hitchAt(const Timeline& timeline, std::size_t index)
{
    const auto explained = [&](const FrameWindow& near, std::string_view more) {
        Hitch hitch = explainHitch(timeline, near);
        nameZone(hitch, timeline, index, near);
        hitch.evidence += more;
        return hitch;
    };
    const FrameWindow near(timeline.frames, index);
    if (standsOut(*timeline.header, near))
        return explained(near, "");
    // In a long stall the neighbours are slow too, so its first frame stands for it.
    if (isFarLonger(near.frame, near.beside(-1))) {
        const FrameWindow before(timeline.frames, index, kRules.neighbours, 0);
        if (standsOut(*timeline.header, before))
            return explained(before, " The frames after it were slow too.");
    }
    // One with no play before it shows only by its end.
    if (isFarLonger(near.frame, near.beside(1))) {
        const FrameWindow after(timeline.frames, index, 0);
        if (standsOut(*timeline.header, after) && slowSincePlayBegan(after))
            return explained(after, " The frames before it were slow too.");
    }
    return std::nullopt;
}

} // namespace

std::optional<Hitch> explainFrame(const Timeline& timeline, std::size_t index)
{
    const FrameWindow near(timeline.frames, index);
    if (!near.enough())
        return std::nullopt;
    Hitch hitch = explainHitch(timeline, near);
    nameZone(hitch, timeline, index, near);
    return hitch;
}

std::vector<Hitch> findHitches(const Timeline& timeline, std::size_t from, std::size_t to)
{
    constexpr float kShortestMs = kRules.leastRatio * 1000 / kFastDisplaysHz.back();
    std::vector<Hitch> hitches;
    for (std::size_t index = from; index < std::min(to, timeline.frames.size()); ++index) {
        const FrameRecord& frame = timeline.frames[index];
        if (!frame.judged() || frame.frameMs < kShortestMs)
            continue;
        if (std::optional<Hitch> hitch = hitchAt(timeline, index))
            hitches.push_back(std::move(*hitch));
    }
    return hitches;
}

} // namespace sf
