#include "perf/ZoneProfile.h"

namespace sf {

bool ZonePath::isChildOf(const ZonePath& parent) const
{
    return thread == parent.thread && size == parent.size + 1 &&
           std::equal(zones.begin(), zones.begin() + parent.size, parent.zones.begin());
}

std::string ZonePath::name() const
{
    std::string text;
    for (const Zone zone : std::span(zones).first(size))
        text.append(text.empty() ? "" : " › ").append(kZoneLabels[std::to_underlying(zone)]);
    return text;
}

std::string ZoneChange::name() const
{
    return subject.empty() ? path.name() : formatted("{} ({})", path.name(), subject);
}

void ZoneProfile::add(const FrameZones& zones)
{
    m_frames += zones.empty() ? 0 : 1;
    std::array<std::pair<const Key, Times>*, ZoneLog::kDeepest> open{};
    for (const ZoneSpan& span : zones) {
        Key key{{span.thread}, {}};
        if (span.depth > 0) {
            key = open[span.depth - 1]->first;
            open[span.depth - 1]->second.selfMs -= span.ms;
        }
        key.first.zones[key.first.size++] = span.zone;
        if (!span.subject.empty())
            key.second = span.subject;

        open[span.depth] = &*m_sums.try_emplace(std::move(key)).first;
        Times& times = open[span.depth]->second;
        const double ms = span.zone == m_leftOut ? 0 : span.ms;
        times = {times.totalMs + ms, times.selfMs + ms, times.runs + 1};
        for (auto* outer : std::span(open).first(span.depth))
            outer->second.totalMs -= span.ms - ms;
    }
}

void ZoneProfile::add(const Timeline& timeline)
{
    forEachFramesZones(timeline, [this](const FrameRecord& frame, const FrameZones& zones) {
        if (frame.judged())
            add(zones);
    });
}

ZoneProfile::Times ZoneProfile::operator[](const Key& key) const
{
    const auto found = m_sums.find(key);
    if (found == m_sums.end())
        return {};
    const auto [totalMs, selfMs, runs] = found->second;
    return {totalMs / m_frames, std::max(selfMs, 0.0) / m_frames, runs / m_frames};
}

std::vector<ZoneProfile::Key> ZoneProfile::bySelfTime(std::size_t most) const
{
    auto all = keys() | std::ranges::to<std::vector>();
    std::ranges::stable_sort(all, std::greater(),
                             [this](const Key& key) { return m_sums.at(key).selfMs; });
    all.resize(std::min(all.size(), most));
    return all;
}

double ZoneProfile::totalMsOf(const ZonePath& path) const
{
    double ms = 0;
    for (auto next = m_sums.lower_bound({path, {}});
         next != m_sums.end() && next->first.first == path; ++next)
        ms += next->second.totalMs / m_frames;
    return ms;
}

std::optional<ZoneChange> deepestGrowth(const ZoneProfile& before, const ZoneProfile& after,
                                        double leastMs,
                                        const std::function<bool(const ZonePath&)>& wanted)
{
    std::map<ZonePath, double> growths;
    for (const ZonePath& path : after.keys() | std::views::keys) {
        if (!growths.contains(path))
            growths[path] = after.totalMsOf(path) - before.totalMsOf(path);
    }
    const auto most = [&](const auto& fits, double least) {
        std::optional<ZonePath> best;
        for (const auto& [path, growth] : growths) {
            if (fits(path) && growth >= least) {
                best = path;
                least = growth;
            }
        }
        return best;
    };

    std::optional<ZonePath> path =
        most([&](const ZonePath& any) { return any.size == 1 && wanted(any); }, leastMs);
    if (!path)
        return std::nullopt;
    const double half = growths[*path] / 2;
    while (const auto child = most([&](const ZonePath& any) { return any.isChildOf(*path); }, half))
        path = child;

    ZoneChange change{*path, {}, before.totalMsOf(*path), after.totalMsOf(*path)};
    double leastOfASubject = growths[*path] / 2;
    for (const ZoneProfile::Key& key : after.keys()) {
        const double growth = after[key].totalMs - before[key].totalMs;
        if (key.first == *path && growth >= leastOfASubject) {
            change = {*path, key.second, before[key].totalMs, after[key].totalMs};
            leastOfASubject = growth;
        }
    }
    return change;
}

} // namespace sf
