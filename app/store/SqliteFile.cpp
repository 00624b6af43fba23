#include "store/SqliteFile.h"

#include "files/ProcessLock.h"
#include "text/Strings.h"

#include <QJsonDocument>
#include <QScopeGuard>

namespace sf {

std::expected<std::unique_ptr<Sql>, QString> SqliteFile::open(const QString& folder, User user)
{
    const QString path = roomDatabaseIn(folder);
    if (user == User::Command && !QFileInfo(path).isFile())
        return std::unexpected(tr("there is no room: %1 does not exist").arg(path));
    std::error_code error;
    std::filesystem::create_directories(QDir(folder).filesystemPath(), error);
    if (error)
        return std::unexpected(
            tr("cannot create the folder %1: %2").arg(folder, error.message().c_str()));
    return attempt(
               [&]() -> std::unique_ptr<Sql> { return std::make_unique<SqliteFile>(path, user); })
        .transform_error(
            [&](const std::string& cause) { return tr("cannot use %1: %2").arg(path, cause); });
}

SqliteFile::SqliteFile(const QString& path, User user) : m_lock(path + ".lock")
{
    constexpr std::chrono::seconds kLongestWaitForALock{2};
    const bool alone = takeProcessLock(m_lock);
    if (!alone && m_lock.error() != QLockFile::LockFailedError)
        throw Error("its folder cannot be written to, or the disk is full");
    if (!alone && user == User::Server)
        throw Error("another room is using it");
    m_database.emplace(path.toStdString(), Database::Access::Create, kLongestWaitForALock);
    if (!alone && m_database->ask("PRAGMA user_version") != kRoomFormat)
        throw Error("a server of another version is using it");
    if (alone) {
        prepareSchema(*m_database, path);
        // What a killed server left.
        m_database->run("DELETE FROM servers; DELETE FROM events");
    }
    if (user == User::Server)
        m_checkpointer.emplace(path);
    else
        m_lock.unlock();
}

const Sql::Dialect& SqliteFile::dialect() const
{
    static constexpr Dialect kDialect{false, "BEGIN IMMEDIATE", "json_each($1)", "", "servers"};
    return kDialect;
}

Sql::Rows SqliteFile::run(const std::string& statement, std::span<const SqlValue> values)
{
    auto known = m_statements.find(statement);
    if (known == m_statements.end()) {
        // SQLite would number a $2 by where it first appears.
        std::string numbered = statement;
        std::ranges::replace(numbered, '$', '?');
        known = m_statements.emplace(statement, m_database->prepare(numbered)).first;
    }
    Statement& prepared = known->second;
    const auto finish = qScopeGuard([&] { prepared.reset(); });
    for (const SqlValue& value : values) {
        if (const auto* text = std::get_if<std::string>(&value))
            prepared << std::string_view(*text);
        else if (const auto* blob = std::get_if<QByteArray>(&value))
            prepared << Statement::Blob{*blob};
        else if (const auto* number = std::get_if<double>(&value))
            prepared << *number;
        else
            prepared << std::optional<double>();
    }
    Rows rows;
    while (prepared.next()) {
        SqlRow& row = rows.emplace_back();
        for (int column = 0; column < prepared.width(); ++column)
            row.cells.push_back(prepared.text(column));
    }
    return rows;
}

void SqliteFile::publish(const QJsonObject& event)
{
    query("INSERT INTO events (body) SELECT $1 WHERE EXISTS (SELECT 1 FROM servers)",
          QJsonDocument(event).toJson(QJsonDocument::Compact).toStdString());
}

std::vector<QJsonObject> SqliteFile::takeEvents()
{
    std::vector<QJsonObject> events;
    const Rows rows = query("SELECT id, body FROM events ORDER BY id");
    if (!rows.empty())
        query("DELETE FROM events WHERE id <= $1", rows.back().whole(0));
    for (const SqlRow& row : rows)
        events.push_back(QJsonValue::fromJson(row.text(1)).toObject());
    return events;
}

} // namespace sf
