#pragma once

#include "net/Accounts.h"

#include <QLockFile>
#include <QSqlDatabase>
#include <QSqlQuery>

namespace sf {

/// A server's accounts, in SQLite. It holds only the hashes of their tokens. All of it belongs to
/// the thread that opened it.
class Ledger final : public Accounts {
public:
    static constexpr int kFormat = 1;
    static constexpr AccountId kMostAccounts = 1'000'000;

    struct Keys {
        QString password;  ///< Empty lets anyone in.
        QString ownersKey; ///< If not empty, a second password, whose holder may set the clock.
    };

    /// Creates `folder` and its database if need be. One that is damaged, newer or in use by
    /// another server is left alone, and the error says which.
    static std::expected<std::unique_ptr<Ledger>, QString> open(const QString& folder,
                                                                const World& world, Keys keys);

    Ledger(const QString& folder, const World& world, Keys keys);
    ~Ledger() override;

    std::expected<Admission, Dismissal> admit(const message::Join& join) override;
    void store(const Account& account) override;
    bool commit() override;

private:
    struct Statements {
        QSqlQuery find;
        QSqlQuery create;
        QSqlQuery storeIdentity;
        QSqlQuery storePlace;
        QSqlQuery storeHero;
    };

    std::expected<void, QString> prepare();
    std::optional<Account> find(const QByteArray& tokenHash);
    bool write(QSqlQuery& statement, const QVariantList& values);

    QString m_path;
    QLockFile m_lock;
    QString m_world; ///< Positions and heroes are kept for each world, known by its name and seed.
    Keys m_keys;
    QSqlDatabase m_database;
    std::optional<Statements> m_statements;
    bool m_inTransaction = false;
    bool m_failed = false;
};

} // namespace sf
