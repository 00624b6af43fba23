#pragma once

#include "base/FilePath.h"
#include "base/Result.h"
#include <chrono>
#include <memory>
#include <optional>

struct sqlite3;
struct sqlite3_stmt;

namespace sf {

struct DatabaseError : Error {
    using Error::Error;
};

/// A prepared statement. Whatever fails throws a `DatabaseError`.
class Statement {
public:
    struct Blob {
        std::string_view bytes;
    };

    Statement(sqlite3& database, const std::string& sql);

    /// These fill the parameters in order. Text and blobs are borrowed until the next `run`.
    Statement& operator<<(std::optional<double> number);
    Statement& operator<<(std::string_view text);
    Statement& operator<<(Blob blob);

    /// Starts again with these parameters.
    Statement& with(const auto&... values)
    {
        reset();
        return (*this << ... << values);
    }
    /// Ends a query that has not been read to its end, and so lets go of the file.
    void reset();

    /// Runs it to its end, ready to be filled again.
    void run();

    /// Moves to the next row, if there is one.
    bool next();

    int width() const;
    std::string nameOf(int column) const;

    /// Empty unless the cell holds a number.
    std::optional<double> number(int column) const;
    std::string text(int column) const;

private:
    void check(int status) const;

    std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> m_statement;
    int m_filled = 0;
};

/// An SQLite file, for one thread at a time. Qt SQL is not used, since it makes a
/// QVariant of each of a long capture's forty million cells.
class Database {
public:
    enum class Access { Existing, Create };

    Database(const FilePath& file, Access access,
             std::chrono::milliseconds lockTimeout = std::chrono::seconds(5));

    void run(const std::string& sql);
    Statement prepare(const std::string& sql) { return {*m_database, sql}; }

    /// The first cell that a query gives, or 0.
    double ask(const std::string& sql);

    /// Commits all that `work` writes, or none of it.
    void transact(const auto& work)
    {
        run("BEGIN IMMEDIATE");
        try {
            work();
            run("COMMIT");
        } catch (const Error&) {
            rollBack();
            throw;
        }
    }

    /// Whether the file begins as SQLite's do.
    static bool looksLikeOne(const FilePath& file);

    void rollBack();

private:
    std::unique_ptr<sqlite3, int (*)(sqlite3*)> m_database;
};

} // namespace sf
