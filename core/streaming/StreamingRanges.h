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
    float reach = 1;       ///< Scales the build distance of a region that has its own.
    Seconds lookAhead{2};

    /// `own` are a world's, which stand for the top rung's.
    static StreamingRanges at(const Quality& quality, const StreamingOverrides& own = {})
    {
        StreamingRanges ranges{.horizon = quality.fogDistance, .reach = quality.reach};
        ranges.apply(own);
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

    void apply(const StreamingOverrides& overrides)
    {
        const float kept = overrides.dropMargin.value_or(margin());
        fadeStart *= overrides.buildDistance.value_or(build) / build;
        build = overrides.buildDistance.value_or(build);
        drop = build + kept;
        lookAhead = Seconds(overrides.lookAheadSeconds.value_or(lookAhead.count()));
    }

    float buildDistanceOf(const Batch& batch) const
    {
        if (batch.landmark)
            return horizon;
        return batch.own.buildDistance ? std::min(*batch.own.buildDistance * reach, horizon)
                                       : build;
    }

    /// How far past its build distance any unit is kept.
    float margin() const { return drop - build; }
    float splitDistance(UnitKey tile) const { return split * tile.size(); }
};

} // namespace sf
