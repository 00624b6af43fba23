#pragma once

#include "perf/Recording.h"
#include "perf/ZoneSpans.h"
#include "profiling/StatePacker.h"
#include "runtime/Runtime.h"

namespace sf {

/// Keeps what happened beside a runtime's frames, in fixed rings that forget the oldest. Only a
/// decision of the governor makes it allocate.
class Recorder {
public:
    static constexpr Seconds kKept{300};

    /// For `RuntimeOptions::framesKept`: `kKept` at up to 360 frames a second.
    static constexpr std::size_t kFrames = 108'000;

    /// Of `DetailBlock::kMostBytes` each. They hold `kKept` of solo play at 60 frames a second.
    static constexpr std::size_t kDetailBlocks = 32;

    /// `runtime` must outlive the recorder. `start` is when the runtime's time was zero.
    explicit Recorder(const Runtime& runtime,
                      ZoneLog::Clock::time_point start = ZoneLog::Clock::now());

    /// From now on, it takes a thread's zones from that log.
    void watch(ZoneThread thread, std::shared_ptr<ZoneLog> log)
    {
        m_logs[std::to_underlying(thread)] = std::move(log);
    }
    /// Drops the zones that belong to no frame, as after a rest.
    void discardZones();

    /// Call after `Runtime::replaceWorld`.
    void followWorld();

    /// Call just after `Runtime::present`.
    void notePresented();

    /// Call as that frame is handed to the renderer.
    void noteHandedOver();

    /// Call when it has been shown, and adds the other threads' figures to its record.
    void noteShown(FrameRecord& record);
    /// Call after each `Runtime::finishFrame`.
    void observe();

    /// When the last so much play began. Pauses do not count, so that looking at a hitch, or
    /// writing it up, does not lose it.
    Seconds startOfLast(Seconds play) const;

    /// The last `kKept`, without markers. Valid until the next frame.
    Timeline timeline() const;

    /// The memory that details have filled so far.
    std::size_t detailBytes() const { return m_details.bytes(); }

private:
    using Source = FrameEvent::Source;

    static constexpr Seconds kSightEvery{1};

    void note(Source source, const FixedString& text) { m_events.push({m_now, source, text}); }
    std::optional<float> takeZones(ZoneThread thread);
    void keepDetail();
    void noteUploads();
    void noteLights();
    void noteNetwork();
    void takeSights();

    const Runtime& m_runtime;
    RecordingHeader m_header;
    RingBuffer<FrameEvent> m_events{8192};
    std::vector<FrameEvent> m_inFlight; ///< They get their time when their frame is shown.
    RingBuffer<TriangleSample> m_sights{32768};

    StatePacker m_state{m_runtime};
    StatePacker::Packed m_stateInFlight;
    decltype(m_stateInFlight.versions) m_versionsKept{};
    std::array<std::shared_ptr<ZoneLog>, kZoneThreadKeys.size()> m_logs;
    ZonePacker m_zones;
    DetailLog m_details{kDetailBlocks};

    Seconds m_now{};
    Seconds m_playedTo{};                                  ///< The time of the last judged frame.
    RingBuffer<std::pair<Seconds, Seconds>> m_pauses{256}; ///< Each one's end and length.
    Seconds m_sightedAt{-kInfinity};
    std::vector<int> m_triangles;          ///< Of the prefabs, and then of the regions.
    std::vector<std::uint32_t> m_subjects; ///< For each of those. Subjects are only ever added.
    std::array<std::optional<std::size_t>, LightPool::kSlots> m_lamps{};
    std::size_t m_decisionsSeen = 0;
    bool m_joined = false;
    std::size_t m_members = 1;
};

} // namespace sf
