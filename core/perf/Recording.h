#pragma once

#include "base/FixedString.h"
#include "base/SplitSpan.h"
#include "perf/Columns.h"
#include "perf/Details.h"

#include <map>
#include <string>

namespace sf {

/// Something that a part of the program did in the frame of the same time.
struct FrameEvent {
    enum class Source : std::uint8_t { Streaming, Lights, Governor, Network };
    static constexpr std::array<std::string_view, 4> kSourceNames{"streaming", "lights", "governor",
                                                                  "network"};

    Seconds time{};
    Source source = Source::Streaming;
    FixedString text;
};

/// A moment that a tester picked out.
struct Marker {
    Seconds time{};
    std::string note;
    std::string picture; ///< The bytes of a JPEG file; may be empty.
};

/// A region or a prefab.
struct Subject {
    enum class Kind : std::uint8_t { Region, Prefab };
    static constexpr std::array<std::string_view, 2> kKindNames{"region", "prefab"};

    Kind kind = Kind::Prefab;
    std::string name;

    auto operator<=>(const Subject&) const = default;
};

/// Numbers a header's subjects, and adds those that are new.
class SubjectIndex {
public:
    explicit SubjectIndex(std::vector<Subject>& subjects) : m_subjects(subjects)
    {
        for (const Subject& subject : subjects)
            m_indices.emplace(subject, m_indices.size());
    }

    std::uint32_t of(const Subject& subject)
    {
        const auto [entry, added] = m_indices.try_emplace(subject, m_indices.size());
        if (added)
            m_subjects.push_back(subject);
        return entry->second;
    }

private:
    std::vector<Subject>& m_subjects;
    std::map<Subject, std::uint32_t> m_indices;
};

/// The triangles that one subject had in one frame. About one frame a second is looked at.
struct TriangleSample {
    Seconds time{};
    std::uint32_t subject = 0;
    int triangles = 0;
};

/// What a recording says beside its frames, and does not change as they come.
struct RecordingHeader {
    struct Spot {
        std::string name;
        Vec2 at{};
    };

    /// Machine, driver, build, world and settings. docs/captures.md lists the keys.
    std::map<std::string, std::string> facts;
    std::vector<Spot> places;
    std::vector<Subject> subjects;
    ColumnSet known = ~ColumnSet(); ///< Other tools' logs have only a few of the columns.

    bool has(std::string_view column) const { return known[columnIndex(column)]; }
    bool located() const { return has("x") && has("z"); }

    /// The time between rows, if each is a sample and the frames between them are unknown.
    std::optional<Seconds> sampledEvery() const;

    /// Empty if it is not recorded.
    std::string fact(const std::string& key) const;

    /// The nearest place's name, or nothing.
    std::string placeNear(Vec2 point) const;
};

struct Recording;

/// A borrowed stretch of a recording, or of the live rings. Each sequence is in order of time.
struct Timeline {
    const RecordingHeader* header = nullptr;
    SplitSpan<FrameRecord> frames;
    SplitSpan<FrameEvent> events;
    SplitSpan<Marker> markers;
    SplitSpan<TriangleSample> sights;
    const Details* details = nullptr; ///< Null if there are none. They may go beyond the frames.

    /// What came after `from`, up to and including `to`.
    Timeline between(Seconds from, Seconds to = Seconds(kInfinity)) const;

    /// The index of the first frame shown at or after `time`, or else of the last. It needs one.
    std::size_t frameAt(Seconds time) const;

    Recording copy() const;
};

struct Recording {
    /// Files with more are refused.
    static constexpr std::size_t kMostFrames = 10'000'000;

    /// One of the processes in a log, or one swap chain of a process that has several at once.
    struct Process {
        std::string name;     ///< "game.exe (100)"
        std::string selector; ///< Makes a reader take it.
        std::size_t frames = 0;
        bool taken = false;
    };

    RecordingHeader header;
    std::vector<FrameRecord> frames;
    std::vector<FrameEvent> events;
    std::vector<Marker> markers;
    std::vector<TriangleSample> sights;

    /// What a reader had to choose or leave out, as sentences.
    std::vector<std::string> remarks;

    /// All that its log holds, the likeliest first. Empty if the log names none.
    std::vector<Process> processes;
    std::shared_ptr<const Details> details;

    Timeline timeline() const { return {&header, frames, events, markers, sights, details.get()}; }
};

} // namespace sf
