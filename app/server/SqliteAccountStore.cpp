#include "server/SqliteAccountStore.h"

#include "files/ProcessLock.h"
#include "files/ResumeStateJson.h"
#include "net/SocketLink.h"
#include "net/TokenProof.h"

#include <QRandomGenerator>

namespace sf {
namespace {

constexpr std::chrono::milliseconds kLongestWaitForALock{20};

std::string compactTextOf(const QJsonValue& json)
{
    return json.toJson(QJsonValue::JsonFormat::Compact).toStdString();
}

std::string newToken()
{
    std::array<quint32, 8> random{};
    QRandomGenerator::system()->generate(random.begin(), random.end());
    return QByteArrayView(std::as_bytes(std::span(random))).toByteArray().toHex().toStdString();
}

std::string textOf(const Look& look)
{
    QStringList dyes;
    for (std::size_t part = 0; part < look.chosen.size(); ++part)
        dyes << QString::fromUtf8(look.dye(part).name);
    return dyes.join(' ').toStdString();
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

std::expected<std::unique_ptr<SqliteAccountStore>, QString>
SqliteAccountStore::open(const QString& folder, const World& world, Keys keys)
{
    std::error_code error;
    std::filesystem::create_directories(QDir(folder).filesystemPath(), error);
    if (error)
        return std::unexpected(
            tr("cannot create the folder %1: %2").arg(folder, error.message().c_str()));
    const QString path = roomDatabaseIn(folder);
    return attempt([&] { return std::make_unique<SqliteAccountStore>(path, world, keys); })
        .transform_error(
            [&](const std::string& cause) { return tr("cannot use %1: %2").arg(path, cause); });
}

SqliteAccountStore::SqliteAccountStore(const QString& path, const World& world, Keys keys)
    : m_lock(path + ".lock"), m_world(databaseKeyOf(world)), m_keys(std::move(keys))
{
    if (!takeProcessLock(m_lock))
        throw Error(m_lock.error() == QLockFile::LockFailedError
                        ? "another room is using it"
                        : "its folder cannot be written to, or the disk is full");
    prepareSchema(
        m_database.emplace(path.toStdString(), Database::Access::Create, kLongestWaitForALock),
        path, world);

    Statement secret = m_database->prepare("SELECT secret_key FROM room");
    const auto key =
        RoomKey::fromSecret(QByteArray::fromStdString(secret.next() ? secret.text(0) : ""));
    if (!key)
        throw Error(key.error().toStdString());
    m_key = *key;
    m_sharedFlags = storedFlagsOf(0);
    m_checkpointer.emplace(path);
}

Statement& SqliteAccountStore::statement(const char* sql)
{
    if (const auto found = m_statements.find(sql); found != m_statements.end())
        return found->second;
    return m_statements.emplace(sql, m_database->prepare(sql)).first->second;
}

bool SqliteAccountStore::write(const char* sql, const auto&... values)
{
    const Result<> written = attempt([&] {
        if (!m_inTransaction)
            m_database->run("BEGIN");
        m_inTransaction = true;
        statement(sql).with(values...).run();
    });
    m_failed = m_failed || !written;
    return written.has_value();
}

bool SqliteAccountStore::commit()
{
    const bool open = std::exchange(m_inTransaction, false);
    const bool safe =
        !std::exchange(m_failed, false) && (!open || attempt([&] { m_database->run("COMMIT"); }));
    if (open && !safe)
        m_database->rollBack();
    return safe;
}

std::optional<QByteArray> SqliteAccountStore::proofsFor(const message::Recall& recall)
{
    constexpr std::size_t kSize = message::Recall::kHintBytes;
    QByteArray proofs;
    const Result<> read = attempt([&] {
        Statement query = m_database->prepare(
            "SELECT token_hash FROM accounts WHERE token_hash >= ? ORDER BY token_hash LIMIT 1");
        for (Bytes hints = recall.hints; !hints.empty(); hints = hints.subspan(kSize)) {
            const QByteArray hint = arrayOf(hints.first(kSize));
            const auto hash = QByteArray::fromStdString(
                query.with(Statement::Blob{hint}).next() ? query.text(0) : "");
            if (hash.startsWith(hint))
                proofs += proofOf(hash, m_key.identity());
        }
    });
    return read ? std::optional(proofs) : std::nullopt;
}

std::expected<AccountStore::Admission, DisconnectReason>
SqliteAccountStore::admit(const message::Join& join)
{
    // Comparing hashes keeps the time taken from telling how much of a guess was right.
    const auto matches = [given = hashOf(join.password)](const QString& key) {
        return !key.isEmpty() && given == hashOf(key.toUtf8());
    };
    const bool owner = matches(m_keys.ownersKey);
    if (!owner && !m_keys.password.isEmpty() && !matches(m_keys.password))
        return std::unexpected(DisconnectReason::WrongPassword);

    // Someone whose account cannot be read must not be given a new one in its place.
    const auto account = attempt([&] { return find(hashOf(join.token)); });
    if (account && *account) {
        const auto flags = attempt([&] { return storedFlagsOf((*account)->id); });
        if (!flags)
            return std::unexpected(DisconnectReason::CannotStore);
        return Admission{**account, join.token, owner, *flags};
    }
    const auto last = attempt([&] { return m_database->ask("SELECT max(id) FROM accounts"); });
    if (!account || !last)
        return std::unexpected(DisconnectReason::CannotStore);
    if (*last >= kMostAccounts)
        return std::unexpected(DisconnectReason::Full);

    const auto id = static_cast<AccountId>(*last) + 1;
    const std::string token = newToken();
    if (!write("INSERT INTO accounts (id, token_hash) VALUES (?, ?)", id,
               Statement::Blob{hashOf(token)}))
        return std::unexpected(DisconnectReason::CannotStore);
    return Admission{{id}, token, owner};
}

std::optional<Account> SqliteAccountStore::find(const QByteArray& tokenHash)
{
    Statement& query =
        statement("SELECT id, name, look, x, y, z, heading, experience, weapons, wielded, potions,"
                  " bosses, drops FROM accounts"
                  " LEFT JOIN places AS p ON p.account = id AND p.world = ?"
                  " LEFT JOIN heroes AS h ON h.account = id AND h.world = ? WHERE token_hash = ?");
    const auto finish = qScopeGuard([&] { query.reset(); });
    if (!query.with(m_world, m_world, Statement::Blob{tokenHash}).next())
        return std::nullopt;

    const auto number = [&](int column) {
        return static_cast<float>(query.number(column).value_or(0));
    };
    const auto whole = [&](int column) {
        return static_cast<std::uint32_t>(
            std::clamp<double>(query.number(column).value_or(0), 0, UINT32_MAX));
    };
    const auto byte = [&](int column) { return static_cast<std::uint8_t>(whole(column)); };
    Account account{whole(0), {query.text(1), lookOf(stringOf(query.text(2)))}};
    if (query.number(3))
        account.place = {{number(3), number(5)}, number(6), query.number(4)};
    if (query.number(7))
        account.hero =
            Hero{whole(7), whole(8), query.number(9) ? std::optional(Item{byte(9)}) : std::nullopt,
                 byte(10), byte(11)}
                .mended();
    account.drops = dropsOf(QJsonValue::fromJson(query.text(12))).value_or(Drops());
    return account;
}

void SqliteAccountStore::store(const Account& account)
{
    write("UPDATE accounts SET name = ?, look = ? WHERE id = ?", account.identity.name,
          textOf(account.identity.look), account.id);
    if (const std::optional<message::Travel>& place = account.place)
        write("REPLACE INTO places VALUES (?, ?, ?, ?, ?, ?)", account.id, m_world, place->to.x,
              place->y, place->to.y, place->heading);
    if (const Hero& hero = account.hero; hero != Hero())
        write("REPLACE INTO heroes VALUES (?, ?, ?, ?, ?, ?, ?, ?)", account.id, m_world,
              hero.experience, hero.weapons,
              hero.wielded.transform([](Item weapon) { return std::to_underlying(weapon); }),
              hero.potions, hero.bosses, compactTextOf(jsonOf(account.drops)));
}

SavedFlags SqliteAccountStore::storedFlagsOf(AccountId account)
{
    Statement& query = statement("SELECT flag, value FROM flags WHERE world = ? AND account = ?");
    const auto finish = qScopeGuard([&] { query.reset(); });
    SavedFlags flags;
    for (query.with(m_world, account); query.next();)
        flags[query.text(0)] = static_cast<FlagValue>(
            std::clamp<double>(query.number(1).value_or(0), 0, kLargestFlagValue));
    return flags;
}

void SqliteAccountStore::store(AccountId account, const std::string& flag, FlagValue value)
{
    write("REPLACE INTO flags VALUES (?, ?, ?, ?)", m_world, account, flag, value);
}

std::optional<ChessGame> SqliteAccountStore::gameOf(Opponents opponents)
{
    const auto text = attempt([&] {
        Statement query = m_database->prepare(
            "SELECT game FROM games WHERE world = ? AND first = ? AND second = ?");
        return query.with(m_world, opponents.first, opponents.second).next() ? query.text(0) : "";
    });
    if (!text)
        return std::nullopt;
    return chessGameOf(QJsonValue::fromJson(*text)).value_or(ChessGame());
}

void SqliteAccountStore::store(Opponents opponents, const ChessGame& game)
{
    write("REPLACE INTO games VALUES (?, ?, ?, ?)", m_world, opponents.first, opponents.second,
          compactTextOf(jsonOf(game)));
}

} // namespace sf
