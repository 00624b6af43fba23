#pragma once

#include "room/AccountStore.h"

#include <mutex>

namespace sf {

/// The solo game of someone who hosts. Their room starts from it and keeps it current, so that
/// their window can go on saving it as its own. It is safe on any thread.
class HostProgress {
public:
    struct State {
        Hero hero;
        ResumeState resumeState;
    };

    explicit HostProgress(State state) : m_state(std::move(state)) {}

    /// Returns `use(State&)`, which must be quick.
    auto with(const auto& use)
    {
        const std::scoped_lock lock(m_mutex);
        return use(m_state);
    }

    /// Gives an account the solo game, with whatever more it has won in the room before.
    void mergeInto(Admission& admission, ChessGame& chess)
    {
        with([&](State& solo) {
            const Hero& hosted = admission.account.hero;
            Hero hero = hosted.experience > solo.hero.experience ? hosted : solo.hero;
            hero.weapons = hosted.weapons | solo.hero.weapons;
            hero.bosses = hosted.bosses | solo.hero.bosses;
            hero.wielded = hero.wielded     ? hero.wielded
                           : hosted.wielded ? hosted.wielded
                                            : solo.hero.wielded;
            admission.account.hero = solo.hero = hero;
            admission.account.drops = solo.resumeState.drops;
            solo.resumeState.ownFlags.merge(admission.flags);
            admission.flags = solo.resumeState.ownFlags;
            if (solo.resumeState.chess.moves.empty() && !chess.moves.empty())
                solo.resumeState.chess = chess;
            chess = solo.resumeState.chess;
        });
    }

private:
    std::mutex m_mutex;
    State m_state;
};

} // namespace sf
