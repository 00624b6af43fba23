#pragma once

#include "perf/ZoneSpans.h"
#include <map>
#include <ranges>

namespace sf {

/// A zone, with those that it lies in.
struct ZonePath {
    ZoneThread thread{};
    int size = 0;
    std::array<Zone, ZoneLog::kDeepest> zones{};

    Zone leaf() const { return zones[size - 1]; }
    bool isChildOf(const ZonePath& parent) const;

    /// "Draw lists › Cull pieces"
    std::string name() const;

    auto operator<=>(const ZonePath&) const = default;
};

/// What the zones of some frames took, by path and subject. A zone with no subject has its
/// parent's.
class ZoneProfile {
public:
    struct Times {
        double totalMs = 0;
        double selfMs = 0; ///< Without the zones inside it.
        double runs = 0;
    };
    using Key = std::pair<ZonePath, std::string>;

    /// The time of `leftOut` counts for no zone.
    explicit ZoneProfile(Zone leftOut) : m_leftOut(leftOut) {}
    ZoneProfile() = default;
    explicit ZoneProfile(const FrameZones& zones) { add(zones); }

    /// A frame with no zones is not counted.
    void add(const FrameZones& zones);
    /// Adds the judged frames.
    void add(const Timeline& timeline);

    int frames() const { return m_frames; }
    auto keys() const { return m_sums | std::views::keys; }
    /// The `most` that took the most time of their own.
    std::vector<Key> bySelfTime(std::size_t most) const;
    /// In a mean frame.
    Times operator[](const Key& key) const;
    /// The same, over all subjects.
    double totalMsOf(const ZonePath& path) const;

private:
    std::map<Key, Times> m_sums;
    int m_frames = 0;
    std::optional<Zone> m_leftOut;
};

/// The deepest zone that holds most of a growth.
struct ZoneChange {
    ZonePath path;
    std::string subject; ///< Empty unless one holds most of it.
    double beforeMs = 0;
    double afterMs = 0;

    /// Than the name of its phase does.
    bool saysMore() const { return path.size > 1 || !subject.empty(); }

    /// "Draw lists › Cull pieces (boathouse)"
    std::string name() const;
};

/// Takes the outermost zone that grew most, of those that `wanted` is true of, and goes into a
/// child for as long as one holds half of the growth. Empty if none grew by `leastMs`.
std::optional<ZoneChange> deepestGrowth(const ZoneProfile& before, const ZoneProfile& after,
                                        double leastMs,
                                        const std::function<bool(const ZonePath&)>& wanted);

} // namespace sf
