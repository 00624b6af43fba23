#pragma once

#include "game/Chessboard.h"

namespace sf {

/// White, to be tinted, in units of a square. A knight faces north. With no role, it is the plain
/// shape of height 1 that stands for any man from afar.
Mesh manMesh(chess::Role role);

/// At its real size. The near one has its coordinates, for both players to read.
Mesh boardMesh(Detail detail);

} // namespace sf
