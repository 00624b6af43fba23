#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace sf {

/// A SHA-256 of all that makes a world, wherever its files lie. Rooms and caches know it by this.
using WorldHash = std::array<std::uint8_t, 32>;

WorldHash sha256Of(std::string_view bytes);

/// `earlier`, with one more part.
WorldHash chained(const WorldHash& earlier, const WorldHash& part);

/// Leaves out a byte order mark, comments, empty lines, carriage returns and the spaces at either
/// end of a line. `text` must be valid TOML.
WorldHash hashOfToml(std::string_view text);

/// Of a .glb file, or of a .gltf file with any line ends.
WorldHash hashOfModel(std::string_view bytes);

} // namespace sf
