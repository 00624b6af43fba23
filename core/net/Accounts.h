#pragma once

#include "net/Dismissal.h"
#include "net/Messages.h"

#include <expected>

namespace sf {

/// What a room remembers of a player between visits.
struct Account {
    AccountId id = 0;
    message::Identity identity{"Player"};
    std::optional<message::Travel> place;
    Hero hero;
};

/// Decides who may come into a room, and remembers them.
class Accounts {
public:
    struct Admission {
        Account account;
        std::string token;
        bool setsClock = false;
    };

    virtual ~Accounts() = default;

    /// An unknown token gets a new account, and a new token.
    virtual std::expected<Admission, Dismissal> admit(const message::Join& join) = 0;
    virtual void store(const Account& account) = 0;

    /// Makes all that was admitted and stored since the last call outlive the process. False if
    /// that is lost instead.
    virtual bool commit() = 0;
};

/// Lets anyone in, and remembers nobody.
class Guests final : public Accounts {
public:
    std::expected<Admission, Dismissal> admit(const message::Join&) override
    {
        return Admission{.account = {.id = ++m_admitted, .hero = hero}, .setsClock = true};
    }

    void store(const Account&) override {}
    bool commit() override { return true; }

    Hero hero; ///< What each comes in with.

private:
    AccountId m_admitted = 0;
};

} // namespace sf
