#pragma once

#include "capture/Export.h"

namespace sf {

/// Chrome's trace event JSON, which Perfetto opens.
void exportTrace(const Timeline& timeline, const Sink& sink);

} // namespace sf
