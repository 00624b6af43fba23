#pragma once

#include "world/reading/WorldFiles.h"

namespace sf::reading {

/// Colours by name.
class Palette {
public:
    Palette() = default;
    explicit Palette(const WorldFiles& files);

    /// The key's value is a palette name or "#rrggbb".
    std::shared_ptr<const Swatch> swatch(const TomlTable& table, Key key) const;
    Colour colour(const TomlTable& table, Key key, Colour fallback) const;

private:
    void add(const TomlTable& table, const std::string& name, bool inherited);

    std::map<std::string, std::shared_ptr<const Swatch>> m_swatches; ///< Null if it was refused.
};

} // namespace sf::reading
