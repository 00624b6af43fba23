#pragma once

#include "runtime/Action.h"
#include "runtime/Runtime.h"

namespace sf {

constexpr std::array<std::pair<Action, Attack>, 4> kAttackActions{
    {{Action::Strike, Attack::Thrust},
     {Action::Heavy, Attack::Heavy},
     {Action::Whirl, Attack::Whirl},
     {Action::Ultimate, Attack::Ultimate}}};

/// Whether the player's own actions count: not while frozen, loading or in the free camera.
bool canAct(const Runtime& runtime);

/// Does what an action means to the player as they now are, if that is anything.
void perform(Action action, Runtime& runtime);

/// The same for one who sits at the chessboard.
void performAtBoard(Action action, Runtime& runtime);

} // namespace sf
