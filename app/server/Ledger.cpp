#include "server/Ledger.h"

#include "net/SocketLink.h"
#include "net/TokenProof.h"
#include "server/Schema.h"
#include "storage/LastingLock.h"
#include "storage/UnfinishedJson.h"

#include <QRandomGenerator>

namespace sf {
namespace {

constexpr std::chrono::milliseconds kLongestWaitForALock{20};

QString compactTextOf(const QJsonValue& json)
{
    return QString::fromUtf8(json.toJson(QJsonValue::JsonFormat::Compact));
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
    if (const auto prepared = ledger->prepare(world); !prepared)
        return std::unexpected(
            QObject::tr("cannot use %1: %2").arg(ledger->m_path, prepared.error()));
    return ledger;
}

Ledger::Ledger(const QString& folder, const World& world, Keys keys)
    : m_path(roomDatabaseIn(folder)),
      m_lock(m_path + ".lock"),
      m_world(ledgerKeyOf(world)),
      m_keys(std::move(keys)),
      m_database(m_path, kLongestWaitForALock)
{
}

std::expected<void, QString> Ledger::prepare(const World& world)
{
    if (!takeLasting(m_lock))
        return std::unexpected(
            m_lock.error() == QLockFile::LockFailedError
                ? QObject::tr("another room is using it")
                : QObject::tr("its folder cannot be written to, or the disk is full"));
    return prepareSchema(m_database, world)
        .and_then([this] { return m_database.run("SELECT secret_key FROM room"); })
        .and_then([](const QVariant& secret) { return RoomKey::fromSecret(secret.toByteArray()); })
        .and_then([this](const RoomKey& key) {
            m_key = key;
            return prepareStatements();
        })
        .transform([this] { m_checkpointer.emplace(m_path); });
}

std::expected<void, QString> Ledger::prepareStatements()
{
    QString error;
    const auto prepared = [&](const char* text) {
        QSqlQuery statement(m_database);
        if (!statement.prepare(text))
            error = statement.lastError().databaseText();
        return statement;
    };
    m_statements = {
        prepared("SELECT id, name, look, x, y, z, heading, experience, weapons, wielded, potions,"
                 " bosses, drops FROM accounts"
                 " LEFT JOIN places AS p ON p.account = id AND p.world = ?"
                 " LEFT JOIN heroes AS h ON h.account = id AND h.world = ? WHERE token_hash = ?"),
        prepared("INSERT INTO accounts (token_hash) VALUES (?)"),
        prepared("UPDATE accounts SET name = ?, look = ? WHERE id = ?"),
        prepared("REPLACE INTO places VALUES (?, ?, ?, ?, ?, ?)"),
        prepared("REPLACE INTO heroes VALUES (?, ?, ?, ?, ?, ?, ?, ?)"),
        prepared("REPLACE INTO games VALUES (?, ?, ?, ?)")};
    if (!error.isEmpty())
        return std::unexpected(error);
    return {};
}

std::optional<QByteArray> Ledger::proofsFor(const message::Recall& recall)
{
    constexpr std::size_t kSize = message::Recall::kHintBytes;
    QByteArray proofs;
    for (Bytes hints = recall.hints; !hints.empty(); hints = hints.subspan(kSize)) {
        const QByteArray hint = arrayOf(hints.first(kSize));
        const auto next = m_database.run(
            "SELECT token_hash FROM accounts WHERE token_hash >= ? ORDER BY token_hash LIMIT 1",
            {hint});
        if (!next)
            return std::nullopt;
        if (next->toByteArray().startsWith(hint))
            proofs += proofOf(next->toByteArray(), m_key.identity());
    }
    return proofs;
}

std::expected<Accounts::Admission, Dismissal> Ledger::admit(const message::Join& join)
{
    // Comparing hashes keeps the time taken from telling how much of a guess was right.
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
    account.drops = dropsOf(QJsonValue::fromJson(query.value(12).toByteArray())).value_or(Drops());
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
               int{hero.potions}, int{hero.bosses}, compactTextOf(jsonOf(account.drops))});
}

std::optional<ChessGame> Ledger::gameOf(Opponents opponents)
{
    const auto text =
        m_database.run("SELECT game FROM games WHERE world = ? AND first = ? AND second = ?",
                       {m_world, opponents.first, opponents.second});
    if (!text)
        return std::nullopt;
    return chessGameOf(QJsonValue::fromJson(text->toByteArray())).value_or(ChessGame());
}

void Ledger::store(Opponents opponents, const ChessGame& game)
{
    write(m_statements->storeGame,
          {m_world, opponents.first, opponents.second, compactTextOf(jsonOf(game))});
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
