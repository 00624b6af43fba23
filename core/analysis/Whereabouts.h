#pragma once

// Where on the ground the frames from before and from after differ.

#include "analysis/ComparedRuns.h"

namespace sf {

/// The mean frame near a place.
struct PlaceDifference {
    std::string place;
    Difference frameMs;
};

/// The mean frame over a stretch of the way. With one run a side, neither kind has an interval.
struct StretchDifference {
    double fromMetres = 0; ///< Travelled since the run began.
    double toMetres = 0;
    Vec3 feet{}; ///< Where the first run began it.
    std::string place;
    Difference frameMs;
};

/// For the places that every run came nearest to, the greatest growth first.
std::vector<PlaceDifference> differencesByPlace(const ComparedRuns& sides);

/// In order, for as far as all the runs went the same way. Empty if they stood still.
std::vector<StretchDifference> differencesAlongRoute(const ComparedRuns& sides);

} // namespace sf
