#pragma once

#include "authoring/Sweep.h"

namespace sf {

/// A piece that is higher than this can be seen to pop in, unless it is a landmark.
constexpr float kTallestUnmarked = 40;

/// A problem, with what to show for it.
struct Finding {
    Problem problem;
    std::optional<std::size_t> piece;
    std::optional<Place> view;
    bool outdated = false; ///< It is of an earlier version of the world.
};

std::vector<Finding> findingsOf(std::span<const Problem> problems);

/// What will go wrong for a player in a world that could be read, apart from the cost of its views.
/// All are warnings. `docs/authoring.md` gives the rules.
std::vector<Finding> checkLayout(const WorldPtr& world);

/// The worst of the views that are over the world's budget.
std::vector<Finding> checkViews(const World& world, std::span<const ViewSample> surveys);

/// "1 error and 2 warnings", or "No problems".
std::string tallyOf(std::span<const Finding> findings);

} // namespace sf
