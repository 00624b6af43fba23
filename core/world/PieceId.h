#pragma once

#include "base/Format.h"
#include "base/Random.h"

#include <charconv>

namespace sf {

/// Sixteen hexadecimal digits are the id itself, which is how a piece keeps its look when it is
/// first given one. Any other text depends on the world's seed.
inline Seed pieceIdFrom(const std::string& text, Seed worldSeed)
{
    constexpr std::size_t kDigits = 16;
    Seed id = 0;
    const char* end = text.data() + text.size();
    return text.size() == kDigits && std::from_chars(text.data(), end, id, 16).ptr == end
               ? id
               : mixed(worldSeed, text);
}

inline std::string textOfPieceId(Seed id)
{
    return formatted("{:016x}", id);
}

} // namespace sf
