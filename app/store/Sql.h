#pragma once

#include "base/Result.h"

#include <QByteArray>
#include <QJsonObject>

#include <charconv>
#include <optional>
#include <span>
#include <variant>
#include <vector>

namespace sf {

/// A statement's parameter. A byte array is a blob.
struct SqlValue : std::variant<std::monostate, double, std::string, QByteArray> {
    // NOLINTBEGIN(*-explicit-*)
    SqlValue() = default;
    SqlValue(std::string text) : variant(std::move(text)) {}
    SqlValue(const QString& text) : variant(text.toStdString()) {}
    SqlValue(QByteArray blob) : variant(std::move(blob)) {}
    template <typename Number>
        requires std::is_arithmetic_v<Number>
    SqlValue(Number number) : variant(static_cast<double>(number))
    {
    }
    // NOLINTEND(*-explicit-*)
};

/// A null is empty text.
struct SqlRow {
    std::vector<std::string> cells;

    const std::string& text(std::size_t column) const { return cells[column]; }

    std::optional<double> number(std::size_t column) const
    {
        const std::string& cell = cells[column];
        double value = 0;
        const bool read =
            std::from_chars(cell.data(), cell.data() + cell.size(), value).ec == std::errc();
        return read && std::isfinite(value) ? std::optional(value) : std::nullopt;
    }

    /// Clamped to the type, with 0 for a null.
    template <typename Whole = std::uint32_t>
    Whole whole(std::size_t column) const
    {
        constexpr double kMost = std::min<double>(std::numeric_limits<Whole>::max(), 0x1p53);
        return static_cast<Whole>(std::clamp(number(column).value_or(0), 0.0, kMost));
    }

    bool flag(std::size_t column) const { return whole(column) != 0; }
};

/// A room's database, for one thread at a time. SQLite and PostgreSQL take the same statements,
/// with parameters from $1, but for the few phrases of `Dialect`. Whatever fails throws an `Error`.
class Sql {
public:
    using Rows = std::vector<SqlRow>;

    struct Dialect {
        bool shared; ///< Whether several servers may use it at once.
        const char* begin;
        const char* elements;    ///< The table of the JSON array in $1, with a column `value`.
        const char* locking;     ///< Ends a query whose rows nobody else may change meanwhile.
        const char* liveServers; ///< The table of the servers whose leases hold.
    };

    virtual ~Sql() = default;
    virtual const Dialect& dialect() const = 0;
    virtual Rows run(const std::string& statement, std::span<const SqlValue> values) = 0;

    /// Every server is given it, this one included, once the transaction has been committed.
    virtual void publish(const QJsonObject& event) = 0;
    virtual std::vector<QJsonObject> takeEvents() = 0;

    Rows query(const std::string& statement, const auto&... values)
    {
        return run(statement, std::array<SqlValue, sizeof...(values)>{SqlValue(values)...});
    }

    /// The first row of a query that always has one.
    SqlRow row(const std::string& statement, const auto&... values)
    {
        Rows rows = query(statement, values...);
        if (rows.empty())
            throw Error("it is damaged: a row is missing");
        return std::move(rows.front());
    }

    /// Commits all that `work` writes, or none of it.
    void transact(const auto& work)
    {
        query(dialect().begin);
        try {
            work();
            query("COMMIT");
        } catch (const Error&) {
            rollBack();
            throw;
        }
    }

protected:
    virtual void rollBack() = 0;
};

} // namespace sf
