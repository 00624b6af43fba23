#pragma once

#include "world/World.h"

namespace sf {

/// Where the ground and the scatter differ between two versions of a world.
struct WorldChange {
    bool everywhere = false;
    std::vector<Rect> ground;   ///< Its shape or paint.
    std::vector<Rect> standing; ///< What stands on it, or may grow there.
    std::vector<Rect> landmarks;
    int piecesGone = 0; ///< A piece that was edited is both gone and new.
    int piecesNew = 0;

    static WorldChange between(const World& before, const World& after);

    bool touchesGround(const Rect& area) const;
    bool touchesAnything(const Rect& area) const;
};

/// What a piece has become: itself, or else the one that it was edited into.
std::optional<std::size_t> successorOf(const World& before, std::size_t piece, const World& after);

} // namespace sf
