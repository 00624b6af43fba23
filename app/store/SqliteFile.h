#pragma once

#include "database/Database.h"
#include "store/Checkpointer.h"
#include "store/Sql.h"

#include <QLockFile>

#include <map>

namespace sf {

/// The room.sqlite of a folder. One server uses it at a time. Its events are rows, which that
/// server polls for.
class SqliteFile final : public Sql {
public:
    enum class User : std::uint8_t {
        Server,  ///< Makes the folder and the file if need be, and holds their lock.
        Command, ///< Needs them to be there, whether or not a server runs.
    };

    /// A file that is damaged, newer or in use by another server is left alone, and the error says
    /// which.
    static std::expected<std::unique_ptr<Sql>, QString> open(const QString& folder,
                                                             User user = User::Server);

    SqliteFile(const QString& path, User user);

    const Dialect& dialect() const override;
    Rows run(const std::string& statement, std::span<const SqlValue> values) override;
    void publish(const QJsonObject& event) override;
    std::vector<QJsonObject> takeEvents() override;

private:
    void rollBack() override { m_database->rollBack(); }

    QLockFile m_lock;
    std::optional<Database> m_database;
    std::map<std::string, Statement> m_statements;
    std::optional<Checkpointer> m_checkpointer;
};

} // namespace sf
