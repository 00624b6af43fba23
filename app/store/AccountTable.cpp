#include "store/AccountTable.h"

#include "base/Counted.h"
#include "files/ResumeStateJson.h"
#include "net/TokenProof.h"
#include "store/Names.h"
#include "store/Secrets.h"

#include <QDateTime>
#include <QJsonArray>

namespace sf {
namespace {

/// The columns of a row of `kAccountColumns`.
enum AccountColumn : std::uint8_t {
    IdColumn,
    FenceColumn,
    RoleColumn,
    MutedColumn,
    AllowedColumn,
    BannedUntilColumn,
    BanReasonColumn,
    NameColumn,
    NameKeyColumn,
    LookColumn,
    CreatedColumn,
    ServerColumn,
    ServerIsLiveColumn
};
constexpr const char* kAccountColumns =
    "id, fence, role, muted, allowed, banned_until, ban_reason, name, name_key, look, created";

Look lookOf(const QString& text)
{
    const QStringList dyes = text.split(' ');
    Look look;
    for (std::size_t part = 0; part < look.chosen.size(); ++part)
        look.choose(part, dyes.value(static_cast<qsizetype>(part)).toStdString());
    return look;
}

message::Standing standingOf(const SqlRow& row)
{
    return {std::min(AccountRole{row.whole<std::uint8_t>(RoleColumn)}, AccountRole::Host),
            row.flag(MutedColumn)};
}

Seconds steadyTime()
{
    return std::chrono::steady_clock::now().time_since_epoch();
}

} // namespace

double wallTime()
{
    return static_cast<double>(QDateTime::currentMSecsSinceEpoch()) / 1000;
}

std::string keyByNameAndSeed(const World& world)
{
    return formatted("{} {}", world.name, world.seed);
}

std::string databaseKeyOf(const World& world)
{
    // An id has no space, so it cannot be taken for a name and a seed.
    return world.id.empty() ? keyByNameAndSeed(world) : world.id;
}

std::string textOf(const Look& look)
{
    QStringList dyes;
    for (std::size_t part = 0; part < look.chosen.size(); ++part)
        dyes << QString::fromUtf8(look.dye(part).name);
    return dyes.join(' ').toStdString();
}

std::string compactTextOf(const QJsonValue& json)
{
    return json.toJson(QJsonValue::JsonFormat::Compact).toStdString();
}

std::optional<SqlRow> AccountTable::find(const std::string& token, bool locked)
{
    const Sql::Dialect& dialect = m_sql.dialect();
    Sql::Rows rows = m_sql.query(
        formatted("SELECT {}, server, (SELECT count(*) FROM {} AS live WHERE live.id = server)"
                  " FROM accounts WHERE token_hash = $1 {}",
                  kAccountColumns, dialect.liveServers, locked ? dialect.locking : ""),
        hashOf(token));
    return rows.empty() ? std::nullopt : std::optional(std::move(rows.front()));
}

bool AccountTable::restricted()
{
    return m_sql.row("SELECT restricted FROM room").flag(0);
}

std::optional<AccountTable::Refusal> AccountTable::barOf(const SqlRow& row, bool restricted) const
{
    constexpr double kSecondsInADay = 86'400;
    const double days = (row.number(BannedUntilColumn).value_or(0) - wallTime()) / kSecondsInADay;
    if (days > 0) {
        const std::string& reason = row.text(BanReasonColumn);
        const std::string length =
            days > UINT16_MAX ? "" : " for " + counted(static_cast<int>(std::ceil(days)), "day");
        return Refusal{DisconnectReason::Banned,
                       formatted("you are banned from this room{}{}{}", length,
                                 reason.empty() ? "" : ": ", reason)};
    }
    if (restricted && !row.flag(AllowedColumn) && standingOf(row).role == AccountRole::Player)
        return Refusal{DisconnectReason::NotAllowed};
    return std::nullopt;
}

std::optional<AccountTable::Refusal> AccountTable::barOfNewcomer(const Applicant& applicant,
                                                                 bool restricted)
{
    if (restricted)
        return Refusal{DisconnectReason::NotAllowed};
    if (!applicant.ownMachine &&
        !m_sql
             .query("SELECT 1 FROM accounts WHERE banned_until > 0 AND banned_until > $2"
                    " AND address = $1 LIMIT 1",
                    applicant.address, wallTime())
             .empty())
        return Refusal{DisconnectReason::Banned,
                       "someone at this address is banned, so nobody new may join from it"};
    return std::nullopt;
}

std::optional<AccountTable::Refusal> AccountTable::screen(const Applicant& applicant)
{
    const std::optional<SqlRow> row = find(applicant.token, false);
    if (applicant.owner)
        return std::nullopt;
    return row ? barOf(*row, restricted()) : barOfNewcomer(applicant, restricted());
}

std::expected<AccountTable::Claim, AccountTable::Refusal>
AccountTable::claim(const Applicant& applicant)
{
    const auto refused = [](Refusal refusal) { return std::unexpected(std::move(refusal)); };
    const auto newcomer = [&]() -> std::expected<Claim, Refusal> {
        if (const auto bar =
                applicant.owner ? std::nullopt : barOfNewcomer(applicant, restricted()))
            return refused(*bar);
        if (applicant.roomIsFull && !applicant.owner)
            return refused({DisconnectReason::Full});
        if (!applicant.owner &&
            !m_newAccounts.spend(applicant.address, applicant.newAccounts, steadyTime()))
            return refused({DisconnectReason::TooManyAccounts});
        const std::string token = newToken();
        if (!create(m_sql, token))
            return refused(
                {DisconnectReason::Full, "the room has as many accounts as it can keep"});
        Claim made = take(find(token, false).value(), applicant);
        made.admission.token = token;
        made.isNew = true;
        return made;
    };
    const auto returning = [&](const SqlRow& row) -> std::expected<Claim, Refusal> {
        if (const auto bar = applicant.owner ? std::nullopt : barOf(row, restricted()))
            return refused(*bar);
        if (!row.flag(applicant.afterOutage ? ServerColumn : ServerIsLiveColumn))
            return take(row, applicant);
        m_sql.publish(
            {{"yield", row.whole<qint64>(IdColumn)}, {"fence", row.whole<qint64>(FenceColumn)}});
        return refused({DisconnectReason::StillElsewhere});
    };
    std::expected<Claim, Refusal> outcome;
    m_sql.transact([&] {
        const std::optional<SqlRow> row = find(applicant.token, true);
        outcome = row ? returning(*row) : newcomer();
    });
    return outcome;
}

AccountTable::Claim AccountTable::take(const SqlRow& row, const Applicant& applicant)
{
    Claim claim{.lease = {row.whole(IdColumn), row.whole<std::uint64_t>(FenceColumn) + 1},
                .created = row.number(CreatedColumn).value_or(0)};
    claim.admission.token = applicant.token;
    Account& account = claim.admission.account;
    account.id = claim.lease.account;
    account.identity = {settleName(row, applicant.name), lookOf(stringOf(row.text(LookColumn)))};
    account.standing = applicant.owner ? message::Standing{AccountRole::Host} : standingOf(row);
    m_sql.query("UPDATE accounts SET server = $2, fence = $3, seen = $4, address = $5, role = $6,"
                " muted = $7, banned_until = 0 WHERE id = $1",
                account.id, m_server, claim.lease.fence, wallTime(), applicant.address,
                std::to_underlying(account.standing.role), account.standing.muted);
    loadProgress(claim);
    return claim;
}

/// The name that they want if it is free, or else the one that they have, or else one like it.
std::string AccountTable::settleName(const SqlRow& row, const std::string& wanted)
{
    const AccountId id = row.whole(IdColumn);
    const std::string& own = row.text(NameColumn);
    const bool hasOwn = !row.text(NameKeyColumn).empty();
    const std::string& name = wanted.empty() || (hasOwn && row.flag(MutedColumn)) ? own : wanted;
    if ((hasOwn && name == own) || takeName(m_sql, id, name))
        return name;
    if (hasOwn)
        return own;
    for (AccountId number = id;; number = QRandomGenerator::global()->bounded(1'000'000'000)) {
        const QString suffix = QString(" %1").arg(number);
        std::string like = (QString::fromStdU32String(stringOf(name).toStdU32String().substr(
                                                          0, kLongestName - suffix.size()))
                                .trimmed() +
                            suffix)
                               .toStdString();
        if (takeName(m_sql, id, like))
            return like;
    }
}

bool AccountTable::takeName(Sql& sql, AccountId account, const std::string& name)
{
    return numberIn(name) == 0 &&
           !sql.query("UPDATE accounts SET name = $2, name_key = $3 WHERE id = $1 AND NOT EXISTS"
                      " (SELECT 1 FROM accounts WHERE name_key = $3 AND id <> $1) RETURNING id",
                      account, name, nameKeyOf(name))
                .empty();
}

bool AccountTable::rename(Lease lease, const std::string& name)
{
    return !m_sql
                .query("SELECT 1 FROM accounts WHERE id = $1 AND fence = $2", lease.account,
                       lease.fence)
                .empty() &&
           takeName(m_sql, lease.account, name);
}

void AccountTable::loadProgress(Claim& claim)
{
    Account& account = claim.admission.account;
    const auto rowsOf = [&](const char* query) { return m_sql.query(query, account.id, m_world); };
    for (const SqlRow& row : rowsOf("SELECT x, y, z, heading, vehicle, saved FROM places"
                                    " WHERE account = $1 AND world = $2")) {
        const auto number = [&](int column) {
            return static_cast<float>(row.number(column).value_or(0));
        };
        account.place = {{number(0), number(2)}, number(3), row.number(1)};
        if (row.number(4))
            account.place->by = VehicleKind{row.whole<std::uint8_t>(4)};
        claim.admission.awayFor = Seconds(std::max(wallTime() - row.number(5).value_or(0), 0.0));
    }
    for (const SqlRow& row : rowsOf("SELECT experience, weapons, wielded, potions, bosses, drops"
                                    " FROM heroes WHERE account = $1 AND world = $2")) {
        const auto byte = [&](int column) { return row.whole<std::uint8_t>(column); };
        const auto wielded = row.number(2) ? std::optional(Item{byte(2)}) : std::nullopt;
        account.hero = Hero{row.whole(0), row.whole(1), wielded, byte(3), byte(4)}.mended();
        account.drops = dropsOf(QJsonValue::fromJson(row.text(5))).value_or(Drops());
    }
    for (const SqlRow& row : rowsOf("SELECT first, second, game FROM games"
                                    " WHERE (first = $1 OR second = $1) AND world = $2"))
        claim.games[{row.whole(0), row.whole(1)}] =
            chessGameOf(QJsonValue::fromJson(row.text(2))).value_or(ChessGame());
    claim.admission.flags = flagsOf(m_world, account.id);
}

SavedFlags AccountTable::flagsOf(const std::string& world, AccountId account)
{
    SavedFlags flags;
    for (const SqlRow& row : m_sql.query(
             "SELECT flag, value FROM flags WHERE world = $1 AND account = $2", world, account))
        flags[row.text(0)] = std::min(row.whole<FlagValue>(1), kLargestFlagValue);
    return flags;
}

std::vector<AccountTable::Holding> AccountTable::holdings()
{
    const bool isRestricted = restricted();
    std::vector<Holding> all;
    for (const SqlRow& row : m_sql.query(
             formatted("SELECT {} FROM accounts WHERE server = $1", kAccountColumns), m_server))
        all.push_back({{row.whole(IdColumn), row.whole<std::uint64_t>(FenceColumn)},
                       standingOf(row),
                       barOf(row, isRestricted)});
    return all;
}

QByteArrayList AccountTable::hashesFor(const QByteArray& hints)
{
    constexpr auto kSize = static_cast<qsizetype>(message::Recall::kHintBytes);
    QByteArrayList hashes;
    for (qsizetype at = 0; at < hints.size(); at += kSize) {
        const QByteArray hint = hints.sliced(at, kSize);
        for (const SqlRow& row : m_sql.query("SELECT token_hash FROM accounts WHERE token_hash >= "
                                             "$1 ORDER BY token_hash LIMIT 1",
                                             hint)) {
            if (const auto hash = QByteArray::fromStdString(row.text(0)); hash.startsWith(hint))
                hashes << hash;
        }
    }
    return hashes;
}

void AccountTable::refund(const QString& address, const Rate& rate)
{
    m_newAccounts.spend(address, rate, steadyTime(), -1);
}

std::optional<AccountId> AccountTable::create(Sql& sql, const std::string& token)
{
    // No number is given twice, so that a deleted account's cannot come to mean someone else.
    const Sql::Rows counted =
        sql.query("UPDATE room SET last_account = last_account + 1, accounts = accounts + 1"
                  " WHERE accounts < $1 AND last_account < $2 RETURNING last_account",
                  kMostAccounts, std::numeric_limits<AccountId>::max());
    if (counted.empty())
        return std::nullopt;
    const AccountId id = counted.front().whole(0);
    sql.query("INSERT INTO accounts (id, token_hash, name, look, created, seen)"
              " VALUES ($1, $2, 'Player', '', $3, $3)",
              id, hashOf(token), wallTime());
    return id;
}

void AccountTable::erase(Sql& sql, const QJsonArray& accounts)
{
    if (accounts.isEmpty())
        return;
    const std::string list = compactTextOf(accounts);
    for (const char* rows : {"places WHERE account", "heroes WHERE account", "flags WHERE account",
                             "games WHERE first", "games WHERE second", "accounts WHERE id"})
        sql.query(
            formatted("DELETE FROM {} IN (SELECT CAST(CAST(value AS TEXT) AS BIGINT) FROM {})",
                      rows, sql.dialect().elements),
            list);
    sql.query("UPDATE room SET accounts = accounts - $1", accounts.size());
}

} // namespace sf
