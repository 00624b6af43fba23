#include "database/Database.h"

#include <fstream>
#include <sqlite3.h>

namespace sf {
namespace {

[[noreturn]] void fail(sqlite3* database)
{
    const int status = sqlite3_errcode(database);
    const int cause = sqlite3_system_errno(database);
    if (status == SQLITE_FULL)
        throw DatabaseError("the disk is full");
    if ((status == SQLITE_IOERR || status == SQLITE_CANTOPEN) && cause != 0)
        throw DatabaseError(std::generic_category().message(cause));
    throw DatabaseError(sqlite3_errmsg(database));
}

} // namespace

Statement::Statement(sqlite3& database, const std::string& sql)
    : m_statement(nullptr, sqlite3_finalize)
{
    if (sqlite3_prepare_v2(&database, sql.c_str(), -1, std::out_ptr(m_statement), nullptr) !=
        SQLITE_OK)
        fail(&database);
}

Statement& Statement::operator<<(std::optional<double> number)
{
    check(number ? sqlite3_bind_double(m_statement.get(), ++m_filled, *number)
                 : sqlite3_bind_null(m_statement.get(), ++m_filled));
    return *this;
}

Statement& Statement::operator<<(std::string_view text)
{
    check(sqlite3_bind_text64(m_statement.get(), ++m_filled, text.empty() ? "" : text.data(),
                              text.size(), SQLITE_STATIC, SQLITE_UTF8));
    return *this;
}

Statement& Statement::operator<<(Blob blob)
{
    check(blob.bytes.empty() ? sqlite3_bind_null(m_statement.get(), ++m_filled)
                             : sqlite3_bind_blob64(m_statement.get(), ++m_filled, blob.bytes.data(),
                                                   blob.bytes.size(), SQLITE_STATIC));
    return *this;
}

void Statement::reset()
{
    m_filled = 0;
    // Its result only repeats the error of the last step.
    sqlite3_reset(m_statement.get());
}

void Statement::run()
{
    m_filled = 0;
    while (next()) {
    }
    check(sqlite3_reset(m_statement.get()));
}

bool Statement::next()
{
    const int status = sqlite3_step(m_statement.get());
    if (status != SQLITE_ROW && status != SQLITE_DONE)
        check(status);
    return status == SQLITE_ROW;
}

int Statement::width() const
{
    return sqlite3_column_count(m_statement.get());
}

std::string Statement::nameOf(int column) const
{
    return sqlite3_column_name(m_statement.get(), column);
}

std::optional<double> Statement::number(int column) const
{
    sqlite3_value* value = sqlite3_column_value(m_statement.get(), column);
    const int type = sqlite3_value_type(value);
    if (type != SQLITE_FLOAT && type != SQLITE_INTEGER)
        return std::nullopt;
    return sqlite3_value_double(value);
}

std::string Statement::text(int column) const
{
    const auto* bytes = static_cast<const char*>(sqlite3_column_blob(m_statement.get(), column));
    return {bytes, bytes + sqlite3_column_bytes(m_statement.get(), column)};
}

void Statement::check(int status) const
{
    if (status != SQLITE_OK)
        fail(sqlite3_db_handle(m_statement.get()));
}

Database::Database(const FilePath& file, Access access, std::chrono::milliseconds lockTimeout)
    : m_database(nullptr, sqlite3_close_v2)
{

    // Even a reader asks to write, to undo what a killed writer left half done. SQLite falls back
    // on reading alone. An absolute path cannot be taken for one of its special names.
    const int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX |
                      (access == Access::Create ? SQLITE_OPEN_CREATE : 0);
    if (sqlite3_open_v2(file.absolute().text().c_str(), std::out_ptr(m_database), flags, nullptr) !=
        SQLITE_OK)
        fail(m_database.get());
    sqlite3_busy_timeout(m_database.get(), static_cast<int>(lockTimeout.count()));
    // A view in someone else's file could run for ever.
    sqlite3_db_config(m_database.get(), SQLITE_DBCONFIG_ENABLE_VIEW, 0, nullptr);
    sqlite3_db_config(m_database.get(), SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, nullptr);
}

void Database::run(const std::string& sql)
{
    if (sqlite3_exec(m_database.get(), sql.c_str(), nullptr, nullptr, nullptr) != SQLITE_OK)
        fail(m_database.get());
}

double Database::ask(const std::string& sql)
{
    Statement query = prepare(sql);
    return query.next() ? query.number(0).value_or(0) : 0;
}

void Database::rollBack()
{
    // It fails, harmlessly, if the error has already ended the transaction.
    sqlite3_exec(m_database.get(), "ROLLBACK", nullptr, nullptr, nullptr);
}

bool Database::looksLikeOne(const FilePath& file)
{
    constexpr std::string_view kMagic = "SQLite format 3";
    std::string start(kMagic.size(), '\0');
    std::ifstream(file.system(), std::ios::binary).read(start.data(), std::ssize(start));
    return start == kMagic;
}

} // namespace sf
