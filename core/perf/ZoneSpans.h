#pragma once

#include "base/Zone.h"
#include "perf/Recording.h"

namespace sf {

/// Whose zones they are. The GPU's are its passes.
enum class ZoneThread : std::uint8_t { Gui, Render, Worker, Room, Gpu };
constexpr std::array<std::string_view, 5> kZoneThreadKeys{"gui", "render", "worker", "room", "gpu"};
constexpr std::array<std::string_view, 5> kZoneThreadNames{"GUI thread", "Render thread", "Worker",
                                                           "Room", "GPU"};

/// One run of a zone.
struct ZoneSpan {
    ZoneThread thread{};
    Zone zone{};
    int depth = 0;
    Seconds begin{}; ///< On the clock of the frames' times.
    double ms = 0;
    std::string subject;

    Seconds end() const { return begin + Seconds(ms / 1000); }
    std::string_view label() const { return kZoneLabels[std::to_underlying(zone)]; }
};

/// Each thread's in order, with parents first. A frame has the GUI and render threads' work on it,
/// the GPU's, and what the other threads finished meanwhile.
using FrameZones = std::vector<ZoneSpan>;

/// Makes the `Zones` part of a frame's detail.
class ZonePacker {
public:
    /// `start` is when the frames' clock read zero.
    explicit ZonePacker(ZoneLog::Clock::time_point start) : m_start(start) {}

    /// Drains `log`. Returns how long its longest zone took, in milliseconds.
    float add(ZoneThread thread, ZoneLog& log);
    void clear();
    std::string_view bytes() const { return m_packed.bytes(); }

private:
    ZoneLog::Clock::time_point m_start;
    ArchiveWriter m_packed{DetailBlock::kMostBytes / 2};
    std::int64_t m_lastBegin = 0;
};

/// Throws if `bytes` are damaged.
FrameZones unpackZones(std::string_view bytes);

/// Of the frames from `from` up to, but without, `to`. A frame whose zones are not known has none.
std::vector<FrameZones> zonesOf(const Timeline& timeline, std::size_t from, std::size_t to);

/// The same for all of a timeline, a few at a time.
void forEachFramesZones(const Timeline& timeline,
                        const std::function<void(const FrameRecord&, const FrameZones&)>& visit);

} // namespace sf
