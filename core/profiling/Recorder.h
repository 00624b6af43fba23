#pragma once

#include "perf/Recording.h"
#include "runtime/Runtime.h"

namespace sf {

/// Keeps what happened beside a runtime's frames, in fixed rings that forget the oldest. Only a
/// decision of the governor makes it allocate.
class Recorder {
public:
    static constexpr Seconds kKept{300};

    /// For `RuntimeOptions::framesKept`: `kKept` at up to 360 frames a second.
    static constexpr std::size_t kFrames = 108'000;

    /// `runtime` must outlive the recorder.
    explicit Recorder(const Runtime& runtime) : m_runtime(runtime)
    {
        m_inFlight.reserve(1 + LightPool::kSlots);
        followWorld();
    }

    /// Call after `Runtime::replaceWorld`.
    void followWorld();

    /// Call as a frame is handed to the renderer, before the next is presented.
    void notePresented();
    /// Call after each `Runtime::finishFrame`.
    void observe();

    /// The time of the last judged frame. What is kept counts back from here, so that pausing to
    /// write a hitch up does not lose it.
    Seconds playedTo() const { return m_playedTo; }

    /// The last `kKept`, without markers. Valid until the next frame.
    Timeline timeline() const;

private:
    using Source = FrameEvent::Source;

    static constexpr Seconds kSightEvery{1};

    void note(Source source, const FixedString& text) { m_events.push({m_now, source, text}); }
    void noteUploads();
    void noteLights();
    void noteNetwork();
    void takeSights();

    const Runtime& m_runtime;
    RecordingHeader m_header;
    RingBuffer<FrameEvent> m_events{8192};
    std::vector<FrameEvent> m_inFlight; ///< They get their time when their frame is shown.
    RingBuffer<TriangleSample> m_sights{32768};

    Seconds m_now{};
    Seconds m_playedTo{};
    Seconds m_sightedAt{-kInfinity};
    std::vector<int> m_triangles;          ///< Of the prefabs, and then of the regions.
    std::vector<std::uint32_t> m_subjects; ///< For each of those. Subjects are only ever added.
    std::array<std::optional<std::size_t>, LightPool::kSlots> m_lamps{};
    std::size_t m_decisionsSeen = 0;
    bool m_joined = false;
    std::size_t m_members = 1;
};

} // namespace sf
