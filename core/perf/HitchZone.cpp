#include "perf/FrameWindow.h"

namespace sf {
namespace {

std::optional<std::size_t> usualFrameIn(const Timeline& timeline, const FrameWindow& near)
{
    const auto usual =
        std::ranges::find(near.others(), near.usual(&FrameRecord::frameMs), &FrameRecord::frameMs);
    return usual == near.others().end() ? std::nullopt
                                        : std::optional(timeline.frameAt((*usual)->time));
}

ZoneProfile profileOf(const Timeline& timeline, std::size_t index)
{
    return ZoneProfile(zonesOf(timeline, index, index + 1).front());
}

Hitch explainStall(const Timeline& timeline, std::size_t index, Cause cause)
{
    const bool worker = cause == Cause::Worker;
    Hitch stall{timeline.frames[index], 0, cause, worker ? "Worker stall" : "Room stall"};
    stall.evidence =
        formatted("One piece of work took {:.1f} ms. No frame waited for it, but {} did.",
                  stall.ms(), worker ? "what was queued behind it" : "every player's messages");
    stall.zone =
        deepestGrowth({}, profileOf(timeline, index), stall.ms() / 2, [&](const ZonePath& path) {
            return path.thread == (worker ? ZoneThread::Worker : ZoneThread::Room);
        });
    if (stall.zone)
        stall.evidence += formatted(" {} took {:.1f} ms.", stall.zone->name(), stall.zone->afterMs);
    return stall;
}

} // namespace

float Hitch::ms() const
{
    if (!ofAnotherThread())
        return frame.frameMs;
    return cause == Cause::Worker ? frame.workerMs : frame.roomMs.value_or(0);
}

std::optional<std::size_t> usualFrameNear(const Timeline& timeline, std::size_t index)
{
    return usualFrameIn(timeline, FrameWindow(timeline.frames, index));
}

void nameZone(Hitch& hitch, const Timeline& timeline, std::size_t index, const FrameWindow& near)
{
    // When the machine is to blame, a zone is named only if the frame was plainly held up in it.
    const double leastShare = hitch.cause == Cause::Outside ? 0.6 : 0.3;
    const std::optional<std::size_t> usual =
        timeline.details ? usualFrameIn(timeline, near) : std::nullopt;
    if (!usual)
        return;
    const ZoneProfile before = profileOf(timeline, *usual);
    const ZoneProfile after = profileOf(timeline, index);
    const double leastMs = leastShare * (hitch.frame.frameMs - hitch.usualMs);
    const auto in = [&](ZoneThread first, ZoneThread second) {
        return deepestGrowth(before, after, leastMs, [=](const ZonePath& path) {
            return path.thread == first || path.thread == second;
        });
    };
    if (before.frames() == 0)
        return;
    if (hitch.cause == Cause::Gpu)
        hitch.zone = in(ZoneThread::Gpu, ZoneThread::Gpu);
    if (!hitch.zone)
        hitch.zone = in(ZoneThread::Gui, ZoneThread::Render);

    if (hitch.zone && hitch.zone->saysMore()) {
        hitch.evidence +=
            formatted(" {}{} took {:.1f} ms, against {:.1f} in a usual frame.",
                      hitch.zone->path.thread == ZoneThread::Gpu ? "On the GPU, " : "",
                      hitch.zone->name(), hitch.zone->afterMs, hitch.zone->beforeMs);
    }
}

std::vector<Hitch> findStalls(const Timeline& timeline, std::size_t from, std::size_t to)
{
    std::vector<Hitch> stalls;
    for (std::size_t index = from; index < std::min(to, timeline.frames.size()); ++index) {
        const FrameRecord& frame = timeline.frames[index];
        if (frame.judged() && frame.workerMs >= HitchRules().leastStallMs)
            stalls.push_back(explainStall(timeline, index, Cause::Worker));
        if (frame.judged() && frame.roomMs >= HitchRules().leastStallMs)
            stalls.push_back(explainStall(timeline, index, Cause::Room));
    }
    return stalls;
}

std::vector<Hitch> findHitchesAndStalls(const Timeline& timeline, std::size_t from, std::size_t to)
{
    std::vector<Hitch> all = findHitches(timeline, from, to);
    all.append_range(findStalls(timeline, from, to));
    std::ranges::stable_sort(all, {}, [](const Hitch& hitch) { return hitch.frame.time; });
    return all;
}

} // namespace sf
