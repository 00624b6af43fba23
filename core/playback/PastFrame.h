#pragma once

#include "perf/Recording.h"
#include "playback/FrameState.h"

namespace sf {

/// A recorded frame, made safe to show in one world.
struct PastFrame {
    /// How that world stands to the one that was recorded.
    enum class Fit {
        Same,
        Edited, ///< It has the same name, so places mean the same, but no number does.
        Other,
        Nowhere, ///< Another tool's log says nothing of a world.
    };

    WorldPtr world;
    FrameRecord record;
    Fit fit = Fit::Nowhere;
    std::string worldName; ///< As it was recorded.
    std::optional<FrameState> state;
    std::string lack; ///< Why there is no state, as a sentence.

    static PastFrame at(const Timeline& timeline, std::size_t index, WorldPtr world);

    /// Whether the viewport can show it.
    bool located() const { return fit <= Fit::Edited; }
    /// Whether the state's lamps, prefabs and bodies are the world's.
    bool whole() const { return state && fit == Fit::Same; }
    /// The same, and for its batches.
    bool countsIn(const BatchIndex& batchIndex) const
    {
        return whole() && state->streaming.batches == batchIndex.batches();
    }

    Quality quality() const;
};

} // namespace sf
