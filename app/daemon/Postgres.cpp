#include "daemon/Postgres.h"

#include "net/Tunnel.h"
#include "store/AccountTable.h"
#include "store/Secrets.h"

#include <libpq-fe.h>

namespace sf {
namespace {

/// Each brings the schema from its index to the next. None ever changes once it is released.
constexpr std::array<const char*, Postgres::kSchema> kMigrations{
    "CREATE TABLE room (secret_key BYTEA NOT NULL, last_account BIGINT NOT NULL DEFAULT 0,"
    " accounts BIGINT NOT NULL DEFAULT 0, restricted INT NOT NULL DEFAULT 0);"
    "CREATE TABLE accounts (id BIGINT PRIMARY KEY, token_hash BYTEA NOT NULL UNIQUE,"
    " name TEXT NOT NULL, look TEXT NOT NULL, name_key TEXT UNIQUE, role INT NOT NULL DEFAULT 0,"
    " muted INT NOT NULL DEFAULT 0, allowed INT NOT NULL DEFAULT 0,"
    " banned_until FLOAT NOT NULL DEFAULT 0, ban_reason TEXT NOT NULL DEFAULT '',"
    " address TEXT NOT NULL DEFAULT '', created FLOAT NOT NULL, seen FLOAT NOT NULL,"
    " server BIGINT, fence BIGINT NOT NULL DEFAULT 0);"
    "CREATE INDEX ON accounts (server) WHERE server IS NOT NULL;"
    "CREATE INDEX ON accounts (address) WHERE banned_until > 0;"
    // Room in each page lets a row that is rewritten every 2 s stay in it, with no change of index.
    "CREATE TABLE places (account BIGINT, world TEXT, x FLOAT NOT NULL, y FLOAT, z FLOAT NOT NULL,"
    " heading FLOAT NOT NULL, vehicle INT, saved FLOAT NOT NULL, PRIMARY KEY (account, world))"
    " WITH (fillfactor = 45);"
    "CREATE TABLE heroes (account BIGINT, world TEXT, experience BIGINT NOT NULL,"
    " weapons BIGINT NOT NULL, wielded INT, potions INT NOT NULL, bosses INT NOT NULL,"
    " drops TEXT NOT NULL, PRIMARY KEY (account, world));"
    "CREATE TABLE games (world TEXT, first BIGINT, second BIGINT, game TEXT NOT NULL,"
    " PRIMARY KEY (first, second, world));"
    "CREATE INDEX ON games (second);"
    "CREATE TABLE flags (world TEXT, account BIGINT, flag TEXT, value INT NOT NULL,"
    " PRIMARY KEY (account, world, flag));"
    "CREATE TABLE servers (id BIGINT PRIMARY KEY, address TEXT NOT NULL, world TEXT NOT NULL,"
    " players INT NOT NULL, most INT NOT NULL, draining INT NOT NULL DEFAULT 0,"
    " heard TIMESTAMPTZ NOT NULL);"
    // A restart gives every server that was live a whole term in which to be heard again.
    "CREATE VIEW live_servers AS SELECT * FROM servers WHERE heard > now() - interval '4 s'"
    " OR pg_postmaster_start_time() > now() - interval '4 s'"};

constexpr Oid kByteaType = 17;

using ResultPtr = std::unique_ptr<PGresult, decltype(&PQclear)>;

std::string firstLineOf(const char* message)
{
    return QString::fromUtf8(message).section('\n', 0, 0).simplified().toStdString();
}

Sql::Rows rowsOf(const PGresult* result)
{
    Sql::Rows rows(PQntuples(result));
    for (auto [index, row] : std::views::enumerate(rows)) {
        for (int column = 0; column < PQnfields(result); ++column) {
            const std::string_view text = PQgetvalue(result, static_cast<int>(index), column);
            row.cells.push_back(PQftype(result, column) == kByteaType && text.starts_with("\\x")
                                    ? QByteArray::fromHex(QByteArray(text.substr(2))).toStdString()
                                    : std::string(text));
        }
    }
    return rows;
}

} // namespace

std::expected<std::unique_ptr<Sql>, QString> Postgres::open(const std::string& url,
                                                            std::chrono::seconds patience)
{
    // The address may hold a password, so no message repeats it.
    if (!url.starts_with("postgresql://") && !url.starts_with("postgres://"))
        return std::unexpected(
            tr("--database needs an address such as postgresql://user@host/name"));
    const std::unique_ptr<PQconninfoOption, decltype(&PQconninfoFree)> parsed(
        PQconninfoParse(url.c_str(), nullptr), PQconninfoFree);
    if (!parsed)
        return std::unexpected(
            tr("--database: that is not an address that PostgreSQL understands"));
    return attempt(
               [&]() -> std::unique_ptr<Sql> { return std::make_unique<Postgres>(url, patience); })
        .transform_error(
            [](const std::string& cause) { return tr("cannot use PostgreSQL: %1").arg(cause); });
}

Postgres::Postgres(std::string url, std::chrono::seconds patience)
    : m_url(std::move(url)), m_patience(patience), m_connection(nullptr, PQfinish)
{
    transact([this] { migrate(); });
}

void Postgres::migrate()
{
    // Servers that start together take turns. The number is only a name.
    script("SELECT pg_advisory_xact_lock(7450);"
           "CREATE TABLE IF NOT EXISTS steadyframe_schema (version INT NOT NULL)");
    const int version = row("SELECT max(version) FROM steadyframe_schema").whole<int>(0);
    if (version > kSchema)
        throw Error("a newer Steadyframe has upgraded it");
    for (int from = version; from < kSchema; ++from) {
        script(kMigrations[from]);
        query("INSERT INTO steadyframe_schema VALUES ($1)", from + 1);
    }
    if (version == 0)
        query("INSERT INTO room (secret_key) VALUES ($1)", randomBytes(RoomKey::kSecretBytes));
    query("DELETE FROM servers WHERE heard < now() - interval '1 hour'");
}

const Sql::Dialect& Postgres::dialect() const
{
    static constexpr Dialect kDialect{true, "BEGIN", "json_array_elements(CAST($1 AS JSON))",
                                      "FOR UPDATE", "live_servers"};
    return kDialect;
}

void Postgres::connect()
{
    if (!m_reconnectAt.hasExpired())
        throw Error(m_lastFault);
    // The address comes last, and so overrides the rest.
    constexpr std::array<const char*, 5> kKeys{"connect_timeout", "fallback_application_name",
                                               "client_encoding", "dbname", nullptr};
    const std::array<const char*, 5> values{"3", "steadyframe-server", "UTF8", m_url.c_str()};
    m_connection.reset(PQconnectdbParams(kKeys.data(), values.data(), 1));
    if (PQstatus(m_connection.get()) != CONNECTION_OK ||
        PQsetnonblocking(m_connection.get(), 1) != 0)
        hangUp(firstLineOf(PQerrorMessage(m_connection.get())));
    PQsetNoticeProcessor(m_connection.get(), [](void*, const char*) {}, nullptr);
    // A server that is frozen in the middle of a transaction must not keep its accounts locked.
    script(formatted("SET idle_in_transaction_session_timeout = '{}s'; SET bytea_output = hex;"
                     "SET jit = off; LISTEN steadyframe",
                     std::max<std::int64_t>(m_patience.count() - 2, 1)));
}

void Postgres::hangUp(const std::string& why)
{
    m_lastFault = why;
    m_connection.reset();
    m_prepared.clear();
    m_reconnectAt.setRemainingTime(std::chrono::milliseconds(200));
    throw Error(m_lastFault);
}

void Postgres::await(bool reading, const QDeadlineTimer& deadline)
{
    const pg_usec_time_t until = PQgetCurrentTimeUSec() + deadline.remainingTimeNSecs() / 1000;
    if (PQsocketPoll(PQsocket(m_connection.get()), 1, reading ? 0 : 1, until) == 0)
        hangUp("it does not answer");
    if (PQconsumeInput(m_connection.get()) != 1)
        hangUp(firstLineOf(PQerrorMessage(m_connection.get())));
}

/// libpq's own calls would wait for ever on a server that has frozen.
Sql::Rows Postgres::answer(bool sent)
{
    PGconn* connection = m_connection.get();
    if (!sent)
        hangUp(firstLineOf(PQerrorMessage(connection)));
    const QDeadlineTimer deadline(m_patience);
    while (PQflush(connection) == 1)
        await(false, deadline);
    Rows rows;
    std::string fault;
    for (;;) {
        while (PQisBusy(connection) == 1)
            await(true, deadline);
        const ResultPtr result(PQgetResult(connection), PQclear);
        if (!result)
            break;
        if (PQresultStatus(result.get()) == PGRES_FATAL_ERROR)
            fault = firstLineOf(PQresultErrorMessage(result.get()));
        else
            rows = rowsOf(result.get());
    }
    if (PQstatus(connection) != CONNECTION_OK)
        hangUp(fault.empty() ? "the connection was lost" : fault);
    if (!fault.empty())
        throw Error(fault);
    return rows;
}

void Postgres::script(const std::string& statements)
{
    answer(PQsendQuery(m_connection.get(), statements.c_str()) == 1);
}

Sql::Rows Postgres::run(const std::string& statement, std::span<const SqlValue> values)
{
    if (!m_connection)
        connect();
    if (!m_prepared.contains(statement)) {
        const std::string name = formatted("s{}", m_prepared.size());
        answer(PQsendPrepare(m_connection.get(), name.c_str(), statement.c_str(), 0, nullptr) == 1);
        m_prepared[statement] = name;
    }
    std::vector<std::string> texts(values.size());
    std::vector<const char*> pointers;
    for (auto [value, text] : std::views::zip(values, texts)) {
        if (const auto* given = std::get_if<std::string>(&value))
            text = *given;
        else if (const auto* blob = std::get_if<QByteArray>(&value))
            text = "\\x" + blob->toHex().toStdString();
        else if (const auto* number = std::get_if<double>(&value))
            text = formatted("{:.17g}", *number);
        pointers.push_back(std::holds_alternative<std::monostate>(value) ? nullptr : text.c_str());
    }
    return answer(PQsendQueryPrepared(m_connection.get(), m_prepared[statement].c_str(),
                                      static_cast<int>(pointers.size()), pointers.data(), nullptr,
                                      nullptr, 0) == 1);
}

void Postgres::rollBack()
{
    if (m_connection)
        std::ignore = attempt([this] { script("ROLLBACK"); });
}

void Postgres::publish(const QJsonObject& event)
{
    query("SELECT pg_notify('steadyframe', $1)", compactTextOf(event));
}

std::vector<QJsonObject> Postgres::takeEvents()
{
    std::vector<QJsonObject> events;
    if (m_connection && PQconsumeInput(m_connection.get()) != 1)
        hangUp(firstLineOf(PQerrorMessage(m_connection.get())));
    while (PGnotify* notice = m_connection ? PQnotifies(m_connection.get()) : nullptr) {
        events.push_back(QJsonValue::fromJson(notice->extra).toObject());
        PQfreemem(notice);
    }
    return events;
}

} // namespace sf
