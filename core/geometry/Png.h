#pragma once

#include "base/Result.h"

#include <cstdint>
#include <string_view>
#include <vector>

namespace sf {

/// A PNG's own numbers, widened to 16 bits, with no gamma applied.
struct Png {
    static constexpr int kLargestSide = 4097;

    int width = 0;
    int height = 0;
    int channels = 0;                   ///< 1 for grey and 3 for colour, and one more with alpha.
    std::vector<std::uint16_t> samples; ///< Row by row from the top.
    std::string software;               ///< Its text of that name.

    static Result<Png> read(std::string_view bytes);
    std::string bytes() const;
};

} // namespace sf
