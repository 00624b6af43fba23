#pragma once

#include "base/Random.h"
#include "base/Result.h"

#include <memory>
#include <vector>

namespace sf {

/// Heights from a picture, from 0 for black to 1 for white. It never changes.
class Heightmap {
public:
    /// A grey PNG, or if `raw` a square of little-endian 16-bit numbers.
    static Result<Heightmap> read(std::string_view bytes, bool raw);

    /// `share` goes from 0 at the first pixel to 1 at the last, across and down.
    float at(Vec2 share) const;
    Cell size() const { return m_size; }
    /// Of its file.
    Seed digest() const { return m_digest; }
    /// The same on any machine.
    Seed fingerprint() const { return m_fingerprint; }

private:
    Cell m_size{};
    std::vector<std::uint16_t> m_samples;
    Seed m_digest = 0;
    Seed m_fingerprint = 0;
};

} // namespace sf
