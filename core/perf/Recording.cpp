#include "perf/Recording.h"

#include <charconv>

namespace sf {
namespace {

template <typename T>
SplitSpan<T> within(const SplitSpan<T>& items, Seconds from, Seconds to)
{
    const auto upTo = [&](Seconds time) {
        return items.countWhile([time](const T& item) { return item.time <= time; });
    };
    return items.slice(upTo(from), upTo(to));
}

} // namespace

std::string RecordingHeader::fact(const std::string& key) const
{
    const auto found = facts.find(key);
    return found == facts.end() ? std::string() : found->second;
}

std::optional<Seconds> RecordingHeader::sampledEvery() const
{
    const std::string text = fact("sampled_every_ms");
    double ms = 0;
    std::from_chars(text.data(), text.data() + text.size(), ms);
    return ms > 0 && storable(ms) ? std::optional(Seconds(ms / 1000)) : std::nullopt;
}

std::string RecordingHeader::placeNear(Vec2 point) const
{
    const auto nearest = std::ranges::min_element(
        places, {}, [point](const Spot& place) { return glm::distance(place.at, point); });
    return nearest == places.end() ? std::string() : nearest->name;
}

Timeline Timeline::between(Seconds from, Seconds to) const
{
    return {header,
            within(frames, from, to),
            within(events, from, to),
            within(markers, from, to),
            within(sights, from, to),
            details};
}

std::size_t Timeline::frameAt(Seconds time) const
{
    const std::size_t before =
        frames.countWhile([time](const FrameRecord& frame) { return frame.time < time; });
    return std::min(before, frames.size() - 1);
}

Recording Timeline::copy() const
{
    Recording recording{*header, frames.copy(), events.copy(), markers.copy(), sights.copy()};
    if (details && !frames.empty())
        recording.details = details->keep(frames.front().time, frames.back().time);
    return recording;
}

} // namespace sf
