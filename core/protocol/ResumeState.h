#pragma once

// What a player leaves lying when they go, and finds again when they come back.

#include "combat/CombatView.h"
#include "protocol/GameMessages.h"

namespace sf {

/// One player's drops, by slot.
using Drops = std::array<std::optional<Drop>, message::Loot::kSlots>;

/// A game of chess, as it is stored.
struct ChessGame {
    std::vector<chess::Move> moves;
    std::optional<chess::Side> resigned;
    chess::Strength strength = chess::Strength::Steady;

    /// Makes `match` this game, up to the first move that is illegal.
    void replayOn(chess::Match& match) const
    {
        match.rewindTo(0);
        for (const chess::Move move : moves) {
            if (!match.play(move))
                return;
        }
        if (resigned)
            match.resign(*resigned);
    }

    bool operator==(const ChessGame&) const = default;
};

/// What a saved game holds of a room that is not shared, beside the hero.
struct ResumeState {
    Drops drops;
    ChessGame chess;
    SavedFlags ownFlags;
    SavedFlags sharedFlags;

    bool operator==(const ResumeState&) const = default;
};

} // namespace sf
