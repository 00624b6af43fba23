#pragma once

#include <QDir>
#include <QSqlDatabase>
#include <QSqlError>
#include <QSqlQuery>
#include <QUuid>

#include <expected>

namespace sf {

inline QString roomDatabaseIn(const QString& folder)
{
    return QDir(folder).absoluteFilePath("room.sqlite");
}

/// A room's database holds its key, with which a reader could pass for the room.
constexpr QFile::Permissions kOwnerOnly = QFile::ReadOwner | QFile::WriteOwner;

/// A connection to an SQLite file, for the thread that made it. It must outlive its queries.
class SqlConnection : public QSqlDatabase {
public:
    SqlConnection(const QString& path, std::chrono::milliseconds patience)
        : QSqlDatabase(addDatabase("QSQLITE", QUuid::createUuid().toString()))
    {
        setDatabaseName(path);
        setConnectOptions(QString("QSQLITE_BUSY_TIMEOUT=%1").arg(patience.count()));
    }

    ~SqlConnection()
    {
        const QString name = connectionName();
        QSqlDatabase::operator=({});
        removeDatabase(name);
    }

    Q_DISABLE_COPY_MOVE(SqlConnection)

    /// Opens the file if need be, and gives the statement's first cell, if it has one.
    std::expected<QVariant, QString> run(const QString& statement, const QVariantList& values = {})
    {
        if (!isOpen() && !open())
            return std::unexpected(lastError().databaseText());
        QSqlQuery query(*this);
        if (!query.prepare(statement))
            return std::unexpected(query.lastError().databaseText());
        for (const QVariant& value : values)
            query.addBindValue(value);
        if (!query.exec())
            return std::unexpected(query.lastError().databaseText());
        return query.next() ? query.value(0) : QVariant();
    }
};

} // namespace sf
