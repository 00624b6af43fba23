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

/// Finds places in a text by line and column, counted as the TOML parser does.
class LineIndex {
public:
    /// `text` must outlive it.
    explicit LineIndex(std::string_view text);

    /// In bytes. Asking in order costs no more than reading the text once.
    std::size_t offsetOf(int line, int column);

private:
    std::string_view m_text;
    std::vector<std::size_t> m_starts;
    int m_line = 0;
    int m_column = 0;
    std::size_t m_offset = 0;
};

/// `splices` must not overlap.
std::string spliced(std::string_view text, std::vector<Splice> splices);

} // namespace sf
