#pragma once

#include "runtime/Runtime.h"
#include "storage/Bindings.h"

namespace sf {

/// Does what an action means to a player on their feet or in a vehicle, if that is anything.
void performAbroad(Action action, Runtime& runtime);

/// The same for one who sits at the chessboard.
void performAtBoard(Action action, Runtime& runtime);

} // namespace sf
