#pragma once

#include "base/Math.h"

#include <QString>

namespace sf {

/// A view that an author has named.
struct Bookmark {
    QString world; ///< Its name.
    QString name;
    Vec3 at{};       ///< Of the free camera, or else of the player's feet.
    float turn = 0;  ///< Degrees anticlockwise from north.
    float pitch = 0; ///< Degrees down.
    bool free = false;

    bool operator==(const Bookmark&) const = default;
};

} // namespace sf
