#pragma once

// Recordings for other tools. The bytes are the same in every locale.

#include "perf/Recording.h"

#include <functional>

namespace sf {

/// Takes a file a piece at a time.
using Sink = std::function<void(std::string_view)>;

/// A row for each frame, with its columns, the cause of a hitch and any marker's note.
void exportCsv(const Timeline& timeline, const Sink& sink);

} // namespace sf
