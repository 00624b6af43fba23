#pragma once

#include "runtime/Runtime.h"

namespace sf {

/// What the player is doing, as far as it changes what the controls mean.
enum class Doing : std::uint8_t { Walking, Driving, Flying, Watching };

/// `Watching` is talking, playing chess or riding along.
inline Doing doingIn(const Runtime& runtime)
{
    if (runtime.chess().side() || runtime.story().conversation() || runtime.player().pose().ride)
        return Doing::Watching;
    if (!runtime.player().pose().aboard || runtime.inspection().freeCamera)
        return Doing::Walking;
    return runtime.player().activity() == Activity::Flying ? Doing::Flying : Doing::Driving;
}

} // namespace sf
