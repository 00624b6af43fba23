#pragma once

#include "protocol/DisconnectReason.h"
#include "protocol/Messages.h"
#include "protocol/ResumeState.h"

namespace sf {

/// What a room remembers of a player between visits.
struct Account {
    AccountId id = 0;
    message::Identity identity{"Player"};
    std::optional<message::Travel> place; ///< With the vehicle that they were in.
    Hero hero;
    Drops drops;
    message::Standing standing;
};

/// Someone who has been let in.
struct Admission {
    Account account;
    std::string token;
    SavedFlags flags;
    Seconds awayFor{};  ///< Since their place was stored.
    Seconds waited{};   ///< Since they asked to join.
    bool named = false; ///< The account has its name, whatever the join asks for.
};

/// Whose game of chess it is: two accounts, the lower first. The computer is 0.
using Opponents = std::pair<AccountId, AccountId>;

/// Where a room keeps what must outlive it. No call waits for a disk or a network.
class AccountStore {
public:
    /// Counts commits from 1.
    using Serial = std::uint64_t;

    virtual ~AccountStore() = default;

    virtual void store(const Account& account) = 0;

    /// Of players who are in the room. A new game if they have none.
    virtual ChessGame gameOf(Opponents opponents) = 0;
    virtual void store(Opponents opponents, const ChessGame& game) = 0;

    virtual const SavedFlags& sharedFlags() const = 0;

    /// The account of a shared flag is 0.
    virtual void store(AccountId account, const std::string& flag, FlagValue value) = 0;

    /// Has all that was stored since the last call written, whole or not at all.
    virtual Serial commit() = 0;

    /// All commits up to this one would outlive the process.
    virtual Serial committed() const = 0;
};

/// Remembers one game in memory, for a player who is alone.
class SoloAccounts final : public AccountStore {
public:
    SoloAccounts() { resumeState.chess.moves.reserve(chess::Match::kMostPlies); }

    Admission admit()
    {
        return {.account = {.id = ++m_admitted,
                            .hero = hero,
                            .drops = resumeState.drops,
                            .standing = {AccountRole::Host}},
                .flags = resumeState.ownFlags};
    }

    /// Sets an entry aside for each flag, so that the frame in which it first changes allocates
    /// nothing.
    void expect(std::span<const Flag> flags)
    {
        for (const Flag& flag : flags)
            m_spare[flag.key];
    }

    void store(const Account&) override {}
    ChessGame gameOf(Opponents) override { return resumeState.chess; }
    void store(Opponents, const ChessGame& game) override { resumeState.chess = game; }
    const SavedFlags& sharedFlags() const override { return resumeState.sharedFlags; }
    void store(AccountId account, const std::string& flag, FlagValue value) override
    {
        SavedFlags& flags = account == 0 ? resumeState.sharedFlags : resumeState.ownFlags;
        if (!flags.contains(flag))
            flags.insert(m_spare.extract(flag));
        flags[flag] = value;
    }
    Serial commit() override { return 0; }
    Serial committed() const override { return 0; }

    // The player starts with these.
    Hero hero;
    ResumeState resumeState;

private:
    AccountId m_admitted = 0;
    SavedFlags m_spare;
};

} // namespace sf
