#pragma once

#include "protocol/DisconnectReason.h"
#include "protocol/Messages.h"
#include "protocol/ResumeState.h"

namespace sf {

/// What a room remembers of a player between visits.
struct Account {
    AccountId id = 0;
    message::Identity identity{"Player"};
    std::optional<message::Travel> place;
    Hero hero;
    Drops drops;
};

/// Whose game of chess it is: two accounts, the lower first. The computer is 0.
using Opponents = std::pair<AccountId, AccountId>;

/// Decides who may come into a room, and remembers them.
class AccountStore {
public:
    struct Admission {
        Account account;
        std::string token;
        bool setsClock = false;
        SavedFlags flags;
    };

    virtual ~AccountStore() = default;

    /// An unknown token gets a new account, and a new token.
    virtual std::expected<Admission, DisconnectReason> admit(const message::Join& join) = 0;
    virtual void store(const Account& account) = 0;

    /// A new game if they have none, and nothing if theirs cannot be read.
    virtual std::optional<ChessGame> gameOf(Opponents opponents) = 0;
    virtual void store(Opponents opponents, const ChessGame& game) = 0;

    /// As they were when the store was opened.
    virtual const SavedFlags& sharedFlags() const = 0;

    /// The account of a shared flag is 0.
    virtual void store(AccountId account, const std::string& flag, FlagValue value) = 0;

    /// Makes all that was admitted and stored since the last call outlive the process. False if
    /// that is lost instead.
    virtual bool commit() = 0;
};

/// Lets anyone in, and remembers nobody. All share one game of chess.
class GuestAccounts final : public AccountStore {
public:
    GuestAccounts() { resumeState.chess.moves.reserve(chess::Match::kMostPlies); }

    std::expected<Admission, DisconnectReason> admit(const message::Join&) override
    {
        return Admission{.account = {.id = ++m_admitted, .hero = hero, .drops = resumeState.drops},
                         .setsClock = true,
                         .flags = resumeState.ownFlags};
    }

    void store(const Account&) override {}
    std::optional<ChessGame> gameOf(Opponents) override { return resumeState.chess; }
    void store(Opponents, const ChessGame& game) override { resumeState.chess = game; }
    const SavedFlags& sharedFlags() const override { return resumeState.sharedFlags; }
    void store(AccountId account, const std::string& flag, FlagValue value) override
    {
        (account == 0 ? resumeState.sharedFlags : resumeState.ownFlags)[flag] = value;
    }
    bool commit() override { return true; }

    // Each guest starts with these.
    Hero hero;
    ResumeState resumeState;

private:
    AccountId m_admitted = 0;
};

} // namespace sf
