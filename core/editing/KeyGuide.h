#pragma once

#include "document/Value.h"

namespace sf {

/// What the Inspector offers and says of each key. `resources/editor/keys.toml` has it all.
class KeyGuide {
public:
    struct Key {
        std::string name; ///< "*" for any name that the author likes.
        Value start;      ///< What it is given when it is added.
        std::string tip;
        std::vector<std::string>
            choices; ///< One that begins with $ stands for names from the world.
    };

    explicit KeyGuide(std::string_view text) : m_tables(Value::parseFile(text)) {}

    /// Those of the table at `path` in an entry of one kind.
    std::vector<Key> keysOf(std::string_view kind, std::span<const std::string> path = {}) const;
    /// Of the key that ends `path`, or of the list that it ends in.
    std::optional<Key> keyAt(std::string_view kind, std::span<const std::string> path) const;

    /// What a new entry of a kind begins with, or a behaviour gives to a prefab.
    Value starterOf(std::string_view name) const { return m_tables["new"][name].withoutComments(); }

private:
    std::vector<Key> keysIn(const std::string& table) const;

    Value m_tables;
};

} // namespace sf
