#pragma once

#include "quality/Ladder.h"
#include "streaming/Unit.h"

namespace sf {

/// The distances at which things are built, faded and dropped. The defaults are the top rung's.
struct StreamingRanges {
    float build = 260;
    float drop = 340;
    float fadeStart = 220; ///< Pieces are solid up to here, and have faded away at `build`.
    float horizon = 1500;  ///< Terrain and landmarks are built this far, and fog is full here.
    float split = 0.6F;    ///< A tile is drawn as its children within this many of its own widths.
    float cover = 1;       ///< Scales the range of grass and flowers.
    Seconds lookAhead{2};

    static StreamingRanges at(const Quality& quality)
    {
        StreamingRanges ranges{.horizon = quality.fogDistance};
        for (float* distance :
             {&ranges.build, &ranges.drop, &ranges.fadeStart, &ranges.split, &ranges.cover})
            *distance *= quality.reach;
        if (!quality.has(Feature::Streaming)) {
            const float farther = ranges.horizon - ranges.build;
            for (float* distance : {&ranges.build, &ranges.drop, &ranges.fadeStart})
                *distance += farther;
        }
        return ranges;
    }

    /// How far past its build distance any unit is kept.
    float margin() const { return drop - build; }
    float splitDistance(UnitKey tile) const { return split * tile.size(); }
};

} // namespace sf
