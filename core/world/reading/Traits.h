#pragma once

#include "world/Prefab.h"
#include "world/reading/TomlTable.h"

namespace sf::reading {

// The keys of a prefab that give it states, a body, a walk and emitters.

/// Of a flag's table. `key` is what saves will know it by.
Flag readFlag(const TomlTable& table, const std::string& name, const std::string& key);

/// Refuses a name that a condition could not be written with.
void requireFlagName(const TomlTable& table, Key key, const std::string& name);

std::string lowered(std::string text);

/// Its flags, the names of its states, its emitters, and whether it is a person or an animal.
void readTraits(const TomlTable& table, Prefab& prefab);

/// The state that `name`, a value of `key`, stands for.
State stateNamed(const TomlTable& table, Key key, const std::string& name, const Prefab& prefab);

/// After its parts have been read, and before any of them has been given to a limb.
void readBody(const TomlTable& table, Prefab& prefab);

} // namespace sf::reading
