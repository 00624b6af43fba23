#pragma once

// Core's textures from and to picture files. Safe on any thread, and with no display.

#include "geometry/Atlas.h"

#include <expected>
#include <string>

namespace sf {

/// Stretched to a square whose side is a power of two.
std::expected<Image, std::string> readPicture(std::string_view bytes);

std::string pngOf(const Image& image);

} // namespace sf
