#pragma once

#include "world/Problem.h"

#include <vector>

namespace sf {

/// An edit to a world file that leaves the rest of its text alone.
struct Splice {
    Source source;
    int column = 1;   ///< From 1, in code points.
    int removed = 0;  ///< Code points, on that line.
    std::string text; ///< A line break in it takes the file's line end, and that line's indent.
};

/// `splices` must not overlap.
std::string spliced(std::string_view text, std::vector<Splice> splices);

} // namespace sf
