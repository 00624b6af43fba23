#pragma once

#include <expected>
#include <filesystem>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>

struct sqlite3;
struct sqlite3_stmt;

namespace sf {

template <typename T = void>
using Result = std::expected<T, std::string>;

/// Carries a message up to `attempt`, which alone catches it.
struct Mishap : std::runtime_error {
    using std::runtime_error::runtime_error;
};

template <typename Work>
auto attempt(const Work& work) -> Result<decltype(work())>
{
    try {
        if constexpr (std::is_void_v<decltype(work())>) {
            work();
            return {};
        } else {
            return work();
        }
    } catch (const Mishap& mishap) {
        return std::unexpected(mishap.what());
    }
}

/// A prepared statement. Whatever fails throws a `Mishap`.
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

/// An SQLite file, for one thread at a time. It is used directly and not through Qt SQL, which
/// makes a QVariant of each of a long capture's forty million cells.
class Database {
public:
    enum class Access { Existing, Create };

    Database(const std::filesystem::path& file, Access access);

    void run(const std::string& sql);
    Statement prepare(const std::string& sql) { return {*m_database, sql}; }

    /// The first cell that a query gives, or 0.
    double ask(const std::string& sql);

    /// Commits all that `work` writes, or none of it.
    template <typename Work>
    void transact(const Work& work)
    {
        run("BEGIN IMMEDIATE");
        try {
            work();
            run("COMMIT");
        } catch (const Mishap&) {
            rollBack();
            throw;
        }
    }

    /// Whether the file begins as SQLite's do.
    static bool looksLikeOne(const std::filesystem::path& file);

private:
    void rollBack();

    std::unique_ptr<sqlite3, int (*)(sqlite3*)> m_database;
};

} // namespace sf
