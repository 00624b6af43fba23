#pragma once

#include "net/Tunnel.h"
#include "room/AccountStore.h"
#include "server/Checkpointer.h"

#include <QLockFile>

namespace sf {

/// A server's key, accounts, games and flags, in SQLite. It holds only the hashes of tokens. All of
/// it belongs to the thread that opened it.
class SqliteAccountStore final : public AccountStore {
public:
    static constexpr AccountId kMostAccounts = 1'000'000;

    struct Keys {
        QString password;  ///< Empty lets anyone in.
        QString ownersKey; ///< If not empty, a second password, whose holder may set the clock.
    };

    /// Creates `folder` and its database if need be. One that is damaged, newer or in use by
    /// another server is left alone, and the error says which.
    static std::expected<std::unique_ptr<SqliteAccountStore>, QString>
    open(const QString& folder, const World& world, Keys keys);

    /// Whatever fails throws an `Error`.
    SqliteAccountStore(const QString& path, const World& world, Keys keys);

    const RoomKey& key() const { return m_key; }

    /// For those of the hinted tokens that it knows. Nothing if it cannot be read.
    std::optional<QByteArray> proofsFor(const message::Recall& recall);

    std::expected<Admission, DisconnectReason> admit(const message::Join& join) override;
    void store(const Account& account) override;
    std::optional<ChessGame> gameOf(Opponents opponents) override;
    void store(Opponents opponents, const ChessGame& game) override;
    const SavedFlags& sharedFlags() const override { return m_sharedFlags; }
    void store(AccountId account, const std::string& flag, FlagValue value) override;
    bool commit() override;

private:
    std::optional<Account> find(const QByteArray& tokenHash);
    SavedFlags storedFlagsOf(AccountId account);
    /// Prepared when it is first used.
    Statement& statement(const char* sql);
    /// Runs a statement in the open transaction. A failure loses all of that.
    bool write(const char* sql, const auto&... values);

    QLockFile m_lock;
    std::string m_world; ///< Positions, heroes, games and flags are kept for each world.
    Keys m_keys;
    RoomKey m_key;
    SavedFlags m_sharedFlags;
    std::optional<Database> m_database;
    std::map<const char*, Statement> m_statements;
    std::optional<Checkpointer> m_checkpointer;
    bool m_inTransaction = false;
    bool m_failed = false;
};

} // namespace sf
