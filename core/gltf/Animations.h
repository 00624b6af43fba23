#pragma once

#include "gltf/Accessor.h"

namespace sf::gltf {

/// Every clip's name and length, from the bounds that its accessors state. It notes what is
/// ignored.
std::vector<ClipLength> clipLengthsOf(Document& document);

/// The clips, with their tracks for the nodes of a rig. `indices` leads from the file's nodes to
/// those.
std::vector<AnimationClip> readClips(const Document& document,
                                     std::span<const std::optional<std::size_t>> indices);

} // namespace sf::gltf
