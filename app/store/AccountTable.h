#pragma once

#include "net/AddressLimiter.h"
#include "room/AccountStore.h"
#include "store/Sql.h"

namespace sf {

/// A server's right to store an account. Each claim raises the fence, so what an earlier holder
/// writes later changes nothing.
struct Lease {
    AccountId account = 0;
    std::uint64_t fence = 0;

    auto operator<=>(const Lease&) const = default;
};

using Games = std::map<Opponents, ChessGame>;

/// Seconds since 1970.
double wallTime();

/// What a database knows a world by: its id, or else its name and seed.
std::string databaseKeyOf(const World& world);
/// That of a world with no id.
std::string keyByNameAndSeed(const World& world);

/// Lets players in, as one server sees its database. It keeps only the hashes of tokens.
class AccountTable {
public:
    static constexpr AccountId kMostAccounts = 1'000'000;

    struct Applicant {
        std::string token;
        std::string name; ///< Empty for the one that they have.
        QString address;  ///< As limits know it.
        bool ownMachine = false;
        Rate newAccounts = Rate::unlimited(); ///< From that address.
        bool owner = false;                   ///< They have the host's key.
        bool roomIsFull = false;              ///< So no account is made.
        /// The database has only just come back, so a lease that has run out may yet be renewed.
        bool afterOutage = false;
    };

    struct Claim {
        Admission admission;
        Lease lease;
        Games games;
        double created = 0;
        bool isNew = false;
    };

    struct Refusal {
        DisconnectReason why;
        std::string detail; ///< A clause in place of the usual one.
    };

    /// As the database has it.
    struct Holding {
        Lease lease;
        message::Standing standing;
        std::optional<Refusal> barred;
    };

    /// `sql` must outlive it.
    AccountTable(Sql& sql, std::string world, std::uint64_t server)
        : m_sql(sql), m_world(std::move(world)), m_server(server)
    {
    }

    /// An unknown token gets a new account, and a new token. If a live server holds the account, it
    /// is asked to let go, and the answer is `StillElsewhere`.
    std::expected<Claim, Refusal> claim(const Applicant& applicant);

    /// What would keep them out, but for the limits. It changes nothing.
    std::optional<Refusal> screen(const Applicant& applicant);

    /// Returns whether the name was free.
    bool rename(Lease lease, const std::string& name);

    /// All that this server holds.
    std::vector<Holding> holdings();

    /// The hashes of the tokens that the hints lead to.
    QByteArrayList hashesFor(const QByteArray& hints);

    SavedFlags flagsOf(const std::string& world, AccountId account);

    /// An account that its own machine made has been deleted, so that machine may make another.
    void refund(const QString& address, const Rate& rate);

    /// It has no name of its own yet. Nothing if the room has too many.
    static std::optional<AccountId> create(Sql& sql, const std::string& token);
    static bool takeName(Sql& sql, AccountId account, const std::string& name);

    /// Deletes accounts with all that they have.
    static void erase(Sql& sql, const QJsonArray& accounts);

private:
    std::optional<Refusal> barOf(const SqlRow& row, bool restricted) const;
    std::optional<Refusal> barOfNewcomer(const Applicant& applicant, bool restricted);
    std::optional<SqlRow> find(const std::string& token, bool locked);
    bool restricted();
    Claim take(const SqlRow& row, const Applicant& applicant);
    std::string settleName(const SqlRow& row, const std::string& wanted);
    void loadProgress(Claim& claim);

    Sql& m_sql;
    std::string m_world;
    std::uint64_t m_server;
    AddressLimiter m_newAccounts;
};

/// As the database keeps them.
std::string textOf(const Look& look);
std::string compactTextOf(const QJsonValue& json);

} // namespace sf
