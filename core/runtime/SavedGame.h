#pragma once

#include "runtime/Runtime.h"

namespace sf {

/// How far a player has got in one world.
struct SavedGame {
    std::optional<Vec3> feet;
    float turn = 0;                      ///< Degrees anticlockwise from north.
    std::map<std::string, double> goals; ///< Those reached, by name, with their best seconds.
    std::optional<std::string> tracked;  ///< Empty text when the player tracks none.
    std::optional<Hero> hero;            ///< A shared room keeps its own, and what follows.
    ResumeState resumeState;

    /// The places that have been found. A game saved before they had to be has no list, and knows
    /// all.
    std::optional<std::set<std::string>> places;

    static SavedGame of(const Runtime& runtime);

    /// Where to start, unless that is outside the world as it now is.
    std::optional<Place> placeIn(const World& world) const;
    void restore(Journal& journal, const World& world) const;

    /// This game, with what `stored` has gained from another window. `since` is this game as it was
    /// last read or written.
    SavedGame mergedWith(const SavedGame& stored, const SavedGame& since) const;

    bool operator==(const SavedGame&) const = default;
};

} // namespace sf
