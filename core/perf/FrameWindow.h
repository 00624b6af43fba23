#pragma once

#include "perf/Hitch.h"

#include <functional>

namespace sf {

/// A frame, and the judged frames round it, which say what is usual there.
class FrameWindow {
public:
    static constexpr HitchRules kRules{};

    /// Takes up to so many frames `before` and `after` the one at `index`. It borrows `frames`.
    FrameWindow(const SplitSpan<FrameRecord>& frames, std::size_t index,
                std::size_t before = kRules.neighbours, std::size_t after = kRules.neighbours)
        : frame(frames[index]), m_frames(frames), m_index(index)
    {
        const std::size_t end = std::min(index + after + 1, frames.size());
        for (std::size_t at = index - std::min(index, before); at < end; ++at) {
            if (at != index && frames[at].judged())
                m_others[m_count++] = &frames[at];
        }
    }

    std::span<const FrameRecord* const> others() const { return {m_others.data(), m_count}; }
    bool enough() const { return m_count >= kRules.fewestNeighbours; }

    /// The frame so many later, or earlier, if there is one.
    const FrameRecord* beside(std::ptrdiff_t offset) const
    {
        const std::size_t at = m_index + offset;
        return at < m_frames.size() ? &m_frames[at] : nullptr;
    }

    /// The neighbours' median.
    float usual(const auto& read) const
    {
        std::array<float, 2 * kRules.neighbours> values{};
        for (std::size_t index = 0; index < m_count; ++index)
            values[index] = static_cast<float>(std::invoke(read, *m_others[index]));
        std::nth_element(values.begin(), values.begin() + m_count / 2, values.begin() + m_count);
        return values[m_count / 2];
    }

    float excess(const auto& read) const { return std::invoke(read, frame) - usual(read); }

    const FrameRecord& frame;

private:
    const SplitSpan<FrameRecord>& m_frames;
    std::size_t m_index;
    std::array<const FrameRecord*, 2 * kRules.neighbours> m_others{};
    std::size_t m_count = 0;
};

/// Finds the zone that explains the hitch of the frame at `index`, and adds it to the evidence.
void nameZone(Hitch& hitch, const Timeline& timeline, std::size_t index, const FrameWindow& near);

/// The frame as a hitch, with the cause that its figures point to. It needs `enough` neighbours.
Hitch explainHitch(const Timeline& timeline, const FrameWindow& near);

} // namespace sf
