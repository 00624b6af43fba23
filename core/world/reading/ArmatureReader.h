#pragma once

#include "world/Prefab.h"
#include "world/reading/TomlTable.h"

namespace sf::reading {

/// Parts of a prefab that were given a name, so that they can be moved.
struct NamedParts {
    std::string name;
    Vec3 pivot{};
    std::size_t first = 0; ///< In `Prefab::parts`.
    std::size_t end = 0;
};

/// Whether a prefab's keys need its model's nodes and clips.
bool needsRig(const TomlTable& table);

/// Reads "play", "clips", "hide" and "moves", and gives the prefab its armature if anything moves.
/// `rigged` is null, or else the model of its first part.
void readArmature(const TomlTable& table, const RiggedModel* rigged,
                  std::span<const NamedParts> named, Prefab& prefab);

} // namespace sf::reading
