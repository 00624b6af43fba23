#pragma once

#include "base/RingBuffer.h"

#include <cstdint>

namespace sf {

/// Something that has just happened to the player, for the sounds and the HUD.
enum class GameEvent : std::uint8_t {
    Step,
    Splash,
    Boarded,
    Summoned,
    NoRoomForCar,
    BottleEarned,
    Boosted,
    Wrecked,
    TurnedBack,
    PointPassed,
    TimeRanOut,
    GoalReached,
    SpokeTooFast,
    Swung,
    Slammed,
    Summoning, ///< The ultimate begins.
    Blasted,
    Struck,
    Slew,
    Threatened,
    Hurt,
    Fell,
    Drank,
    PickedUp,
    WeaponFound,
    LevelGained,
    BossBeaten,
    OutOfMana,
    OutOfPotions,
    ManMoved,
    GameOver,
    ChairTaken,
    Used,
    Kicked, ///< Or thrown.
    QuestAdvanced,
    QuestDone,
    Dodged,
    LockedOn,
    BossOffBalance,
    Crashed, ///< Into something, or down from a jump.
    PlaceFound,
    WearGained,
    CountedDown, ///< One second of a race's countdown.
    RaceStarted,
    RaceFinished,
    Declined, ///< The room would not do what was asked.
    Click,    ///< In a menu.
};

/// When nobody reads them, the oldest are lost.
using GameEvents = RingBuffer<GameEvent>;

} // namespace sf
