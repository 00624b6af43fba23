#include "world/moving/Round.h"

#include <ranges>

namespace sf {

Trail::Trail(std::span<const Vec3> points, float speed, float pause) : m_keys{{0, points.front()}}
{
    for (const auto [from, to] : points | std::views::pairwise) {
        if (from == to)
            continue;
        m_keys.push_back({seconds() + pause, from});
        m_keys.push_back({seconds() + glm::distance(from, to) / speed, to});
    }
}

Whereabouts Trail::at(float time) const
{
    const auto next = std::ranges::upper_bound(m_keys, std::max(time, 0.0F), {}, &Key::time);
    if (next == m_keys.end())
        return {m_keys.back().at};
    const Key& last = *(next - 1);
    const Vec3 way = next->at - last.at;
    const float span = next->time - last.time;
    if (way == Vec3(0))
        return {last.at};
    return {last.at + way * (time - last.time) / span, headingOf(flat(way)),
            glm::length(way) / span};
}

Vec3 Trail::nearestTo(Vec3 point) const
{
    Vec3 nearest = start();
    for (const auto& [from, to] : m_keys | std::views::pairwise) {
        const Vec3 on =
            glm::mix(from.at, to.at, Segment{flat(from.at), flat(to.at)}.nearestShare(flat(point)));
        if (glm::distance(flat(on), flat(point)) < glm::distance(flat(nearest), flat(point)))
            nearest = on;
    }
    return nearest;
}

Box Trail::bounds() const
{
    Box box;
    for (const Key& key : m_keys)
        box.include(key.at);
    return box;
}

Whereabouts Round::at(const Moment& moment, Seconds dayLength) const
{
    const std::size_t later =
        std::ranges::upper_bound(stops, moment.hour, {}, &Stop::from) - stops.begin();
    const Stop& stop = stops[(later + stops.size() - 1) % stops.size()];
    const Whereabouts standing{stop.loop.start(), stop.heading};
    const double lap = stop.loop.seconds();
    const auto inLoop = [&](double time) {
        return stop.loop.at(static_cast<float>(time - std::floor(time / lap) * lap));
    };
    if (stops.size() == 1 || !moment.clockRuns)
        return lap > 0 ? inLoop(moment.time.count()) : standing;

    const auto secondsUntil = [&](float hour) {
        return std::fmod(hour - stop.from + 24.0, 24.0) / 24 * dayLength.count();
    };
    const double elapsed = secondsUntil(moment.hour);
    const double allowed = secondsUntil(stops[later % stops.size()].from);
    // With too little time for the way they hurry, and they walk only the laps that they can
    // finish.
    const double haste = std::max(stop.way.seconds() / allowed, 1.0);
    if (elapsed * haste < stop.way.seconds())
        return stop.way.at(static_cast<float>(elapsed * haste));
    const double there = elapsed - stop.way.seconds();
    return lap > 0 && there < std::floor((allowed - stop.way.seconds()) / lap) * lap ? inLoop(there)
                                                                                     : standing;
}

Vec3 Round::nearestTo(Vec3 point) const
{
    const auto apart = [&](Vec3 on) { return glm::distance(flat(on), flat(point)); };
    Vec3 nearest = stops.front().loop.start();
    for (const Stop& stop : stops)
        nearest = std::ranges::min({nearest, stop.way.nearestTo(point), stop.loop.nearestTo(point)},
                                   {}, apart);
    return nearest;
}

Box Round::bounds() const
{
    Box box;
    for (const Stop& stop : stops) {
        box.include(stop.way.bounds());
        box.include(stop.loop.bounds());
    }
    return box;
}

} // namespace sf
