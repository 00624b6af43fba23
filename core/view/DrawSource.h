#pragma once

#include "streaming/Unit.h"

namespace sf {

/// What a draw call is of.
struct DrawSource {
    /// Captures store these by number, so new ones go last.
    enum class Kind : std::uint8_t {
        Effect,
        Ground,
        Batch,
        Prefab,
        Figures,
        Vehicles,
        Rings,
        Monsters,
        Chess,
        Lines
    };

    Kind kind = Kind::Effect;
    int level = 0; ///< These three are a tile's key. Of a batch or a prefab, `x` is the index.
    int x = 0;
    int z = 0;

    static DrawSource of(UnitKey key)
    {
        return {key.kind == UnitKey::Kind::Pieces ? Kind::Batch : Kind::Ground, key.level, key.x,
                key.z};
    }
    UnitKey tile() const { return UnitKey::tile(level, {x, z}); }
    std::size_t index() const { return static_cast<std::size_t>(x); }

    bool operator==(const DrawSource&) const = default;
};

} // namespace sf
