#pragma once

#include "world/Problem.h"

#include <memory>

namespace sf {

/// The text of files by their paths. Each text is shared, and never changes.
using Texts = std::map<std::string, std::shared_ptr<const std::string>>;

/// A table at the top of a world's files or in a region, as an editor needs to know it.
struct Listing {
    std::string_view
        kind; ///< The key that it is listed under, such as "piece", or "world" for a file.
    Source source;
    std::optional<std::size_t> region; ///< That one's listing.
    bool inherited = false;            ///< It is the island's.
    std::string label; ///< What [override] calls one of the island's. Of a prefab, its name.
};

} // namespace sf
