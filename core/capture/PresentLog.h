#pragma once

// Turns the rows of another tool's log into the frames of one picture on one screen.

#include "perf/Recording.h"

namespace sf {

/// One row of a log.
struct Present {
    FrameRecord frame; ///< Its swap is the time that this row spent in its Present call.
    ColumnSet known;
    std::optional<double> shownMs; ///< Between changes on the screen. Empty or 0 if it was dropped.
    bool generated = false;        ///< Whether the log says that a driver made it up.
    std::size_t row = 0;

    void set(const Column& column, double value);
};

/// Whatever fails throws an `Error`.
class PresentLog {
public:
    static constexpr std::size_t kMostSwapChains = 1000; ///< Of one process.

    /// What a row's frame time covers.
    enum class Framing {
        Whole,
        UpToPresent, ///< From the last row's Present call, with its wait, to the start of its own.
    };

    /// In the log's order. Any of the names may be empty.
    void add(std::string_view program, std::string_view processId, std::string_view swapChain,
             Present present);

    /// The frames of the process that `wanted` selects, or else of the likeliest to be the game.
    Recording take(std::string_view wanted, Framing framing) &&;

private:
    using SwapChains = std::map<std::string, std::vector<Present>>; ///< By address.

    std::map<std::pair<std::string, std::string>, SwapChains> m_processes;
    std::size_t m_rows = 0;
};

/// Gives each frame the time at which it ends, if each follows the last.
void layEndToEnd(Recording& recording);

} // namespace sf
