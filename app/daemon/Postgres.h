#pragma once

#include "store/Sql.h"

#include <QDeadlineTimer>

#include <chrono>
#include <map>

struct pg_conn;

namespace sf {

/// A room's database in PostgreSQL, which any number of servers share. When its connection has
/// failed, the next statement outside a transaction makes another.
class Postgres final : public Sql {
public:
    static constexpr int kSchema = 1;

    /// Makes or upgrades the tables. A statement fails if no answer comes within `patience`.
    static std::expected<std::unique_ptr<Sql>, QString>
    open(const std::string& url, std::chrono::seconds patience = std::chrono::seconds(5));

    Postgres(std::string url, std::chrono::seconds patience);

    const Dialect& dialect() const override;
    Rows run(const std::string& statement, std::span<const SqlValue> values) override;
    void publish(const QJsonObject& event) override;
    std::vector<QJsonObject> takeEvents() override;

private:
    void rollBack() override;
    void connect();
    void migrate();
    void script(const std::string& statements);
    Rows answer(bool sent);
    void await(bool reading, const QDeadlineTimer& deadline);
    [[noreturn]] void hangUp(const std::string& why);

    std::string m_url;
    std::chrono::seconds m_patience;
    std::unique_ptr<pg_conn, void (*)(pg_conn*)> m_connection;
    std::map<std::string, std::string> m_prepared; ///< Names by statement, on this connection.
    QDeadlineTimer m_reconnectAt;
    std::string m_lastFault;
};

} // namespace sf
