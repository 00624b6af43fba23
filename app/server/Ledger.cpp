#include "server/Ledger.h"

#include <QCryptographicHash>
#include <QDir>
#include <QRandomGenerator>
#include <QSqlError>
#include <QUuid>
#include <QVariant>

namespace sf {
namespace {

constexpr std::array kSchema{
    // A commit then outlives the process without waiting for the disk.
    "PRAGMA journal_mode = WAL",
    "PRAGMA synchronous = NORMAL",
    "CREATE TABLE IF NOT EXISTS accounts (id INTEGER PRIMARY KEY, token_hash BLOB NOT NULL UNIQUE,"
    " name TEXT NOT NULL DEFAULT 'Player', look TEXT NOT NULL DEFAULT '')",
    "CREATE TABLE IF NOT EXISTS places (account INTEGER NOT NULL, world TEXT NOT NULL,"
    " x REAL NOT NULL, y REAL, z REAL NOT NULL, heading REAL NOT NULL,"
    " PRIMARY KEY (account, world)) WITHOUT ROWID",
    "CREATE TABLE IF NOT EXISTS heroes (account INTEGER NOT NULL, world TEXT NOT NULL,"
    " experience INTEGER NOT NULL, weapons INTEGER NOT NULL, wielded INTEGER,"
    " potions INTEGER NOT NULL, bosses INTEGER NOT NULL,"
    " PRIMARY KEY (account, world)) WITHOUT ROWID",
    "PRAGMA user_version = 1"};

/// A token is random and long, so a fast hash protects it. Comparing hashes of passwords keeps the
/// time taken from telling how much of a guess was right.
QByteArray hashOf(QByteArrayView secret)
{
    return QCryptographicHash::hash(secret, QCryptographicHash::Sha256);
}

std::string newToken()
{
    std::array<quint32, 8> random{};
    QRandomGenerator::system()->generate(random.begin(), random.end());
    return QByteArrayView(std::as_bytes(std::span(random))).toByteArray().toHex().toStdString();
}

QString textOf(const Look& look)
{
    QStringList dyes;
    for (std::size_t part = 0; part < look.chosen.size(); ++part)
        dyes << QString::fromUtf8(look.dye(part).name);
    return dyes.join(' ');
}

Look lookOf(const QString& text)
{
    const QStringList dyes = text.split(' ');
    Look look;
    for (std::size_t part = 0; part < look.chosen.size(); ++part)
        look.choose(part, dyes.value(static_cast<qsizetype>(part)).toStdString());
    return look;
}

} // namespace

std::expected<std::unique_ptr<Ledger>, QString> Ledger::open(const QString& folder,
                                                             const World& world, Keys keys)
{
    std::error_code error;
    std::filesystem::create_directories(QDir(folder).filesystemPath(), error);
    if (error)
        return std::unexpected(
            QObject::tr("cannot create the folder %1: %2").arg(folder, error.message().c_str()));
    auto ledger = std::make_unique<Ledger>(folder, world, std::move(keys));
    if (const auto prepared = ledger->prepare(); !prepared)
        return std::unexpected(
            QObject::tr("cannot use %1: %2").arg(ledger->m_path, prepared.error()));
    return ledger;
}

Ledger::Ledger(const QString& folder, const World& world, Keys keys)
    : m_path(QDir(folder).absoluteFilePath("room.sqlite")),
      m_lock(m_path + ".lock"),
      m_world(
          QString("%1 %2").arg(QString::fromStdString(world.name), QString::number(world.seed))),
      m_keys(std::move(keys)),
      m_database(QSqlDatabase::addDatabase("QSQLITE", QUuid::createUuid().toString()))
{
}

Ledger::~Ledger()
{
    m_statements.reset();
    const QString connection = std::exchange(m_database, {}).connectionName();
    QSqlDatabase::removeDatabase(connection);
}

std::expected<void, QString> Ledger::prepare()
{
    m_lock.setStaleLockTime(0);
    if (!m_lock.tryLock())
        return std::unexpected(
            m_lock.error() == QLockFile::LockFailedError
                ? QObject::tr("another room is using it")
                : QObject::tr("its folder cannot be written to, or the disk is full"));
    m_database.setDatabaseName(m_path);
    m_database.setConnectOptions("QSQLITE_BUSY_TIMEOUT=20");
    if (!m_database.open())
        return std::unexpected(m_database.lastError().databaseText());
    QSqlQuery query(m_database);
    if (!query.exec("PRAGMA user_version") || !query.next())
        return std::unexpected(query.lastError().databaseText());
    if (query.value(0).toInt() > kFormat)
        return std::unexpected(QObject::tr("a newer Steadyframe wrote it"));
    for (const char* statement : kSchema) {
        if (!query.exec(statement))
            return std::unexpected(query.lastError().databaseText());
    }
    QString error;
    const auto prepared = [&](const char* text) {
        QSqlQuery statement(m_database);
        if (!statement.prepare(text))
            error = statement.lastError().databaseText();
        return statement;
    };
    m_statements = {
        prepared("SELECT id, name, look, x, y, z, heading, experience, weapons, wielded, potions,"
                 " bosses FROM accounts LEFT JOIN places AS p ON p.account = id AND p.world = ?"
                 " LEFT JOIN heroes AS h ON h.account = id AND h.world = ? WHERE token_hash = ?"),
        prepared("INSERT INTO accounts (token_hash) VALUES (?)"),
        prepared("UPDATE accounts SET name = ?, look = ? WHERE id = ?"),
        prepared("REPLACE INTO places VALUES (?, ?, ?, ?, ?, ?)"),
        prepared("REPLACE INTO heroes VALUES (?, ?, ?, ?, ?, ?, ?)")};
    if (!error.isEmpty())
        return std::unexpected(error);
    return {};
}

std::expected<Accounts::Admission, Dismissal> Ledger::admit(const message::Join& join)
{
    const auto matches = [given = hashOf(join.password)](const QString& key) {
        return !key.isEmpty() && given == hashOf(key.toUtf8());
    };
    const bool owner = matches(m_keys.ownersKey);
    if (!owner && !m_keys.password.isEmpty() && !matches(m_keys.password))
        return std::unexpected(Dismissal::WrongPassword);
    if (const std::optional<Account> account = find(hashOf(join.token)))
        return Admission{*account, join.token, owner};
    // Someone whose account cannot be read must not be given a new one in its place.
    if (m_statements->find.lastError().isValid())
        return std::unexpected(Dismissal::CannotStore);

    const std::string token = newToken();
    QSqlQuery& create = m_statements->create;
    if (!write(create, {hashOf(token)}))
        return std::unexpected(Dismissal::CannotStore);
    const AccountId id = create.lastInsertId().toUInt();
    if (id > kMostAccounts) {
        QSqlQuery(m_database).exec("DELETE FROM accounts WHERE id = last_insert_rowid()");
        return std::unexpected(Dismissal::Full);
    }
    return Admission{{id}, token, owner};
}

std::optional<Account> Ledger::find(const QByteArray& tokenHash)
{
    QSqlQuery& query = m_statements->find;
    query.bindValue(0, m_world);
    query.bindValue(1, m_world);
    query.bindValue(2, tokenHash);
    if (!query.exec() || !query.next())
        return std::nullopt;
    const auto number = [&](int column) { return query.value(column).toFloat(); };
    Account account{query.value(0).toUInt(),
                    {query.value(1).toString().toStdString(), lookOf(query.value(2).toString())}};
    if (!query.isNull(3))
        account.place = {{number(3), number(5)},
                         number(6),
                         query.isNull(4) ? std::nullopt : std::optional(number(4))};
    const auto byte = [&](int column) {
        return static_cast<std::uint8_t>(query.value(column).toUInt());
    };
    if (!query.isNull(7))
        account.hero = Hero{query.value(7).toUInt(), byte(8),
                            query.isNull(9) ? std::nullopt : std::optional(Weapon{byte(9)}),
                            byte(10), byte(11)}
                           .mended();
    query.finish();
    return account;
}

void Ledger::store(const Account& account)
{
    write(m_statements->storeIdentity, {QString::fromStdString(account.identity.name),
                                        textOf(account.identity.look), account.id});
    if (const std::optional<message::Travel>& place = account.place)
        write(m_statements->storePlace,
              {account.id, m_world, double{place->to.x}, place->y ? double{*place->y} : QVariant(),
               double{place->to.y}, double{place->heading}});
    if (const Hero& hero = account.hero; hero != Hero())
        write(m_statements->storeHero,
              {account.id, m_world, hero.experience, int{hero.weapons},
               hero.wielded ? int{std::to_underlying(*hero.wielded)} : QVariant(),
               int{hero.potions}, int{hero.bosses}});
}

bool Ledger::write(QSqlQuery& statement, const QVariantList& values)
{
    m_inTransaction = m_inTransaction || m_database.transaction();
    for (int index = 0; index < values.size(); ++index)
        statement.bindValue(index, values[index]);
    const bool written = statement.exec();
    m_failed = m_failed || !written;
    return written;
}

bool Ledger::commit()
{
    const bool safe = !std::exchange(m_failed, false) && (!m_inTransaction || m_database.commit());
    if (std::exchange(m_inTransaction, false) && !safe)
        m_database.rollback();
    return safe;
}

} // namespace sf
