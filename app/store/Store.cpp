#include "store/Store.h"

#include "files/NewWorld.h"

#include <QDeadlineTimer>
#include <QThread>

namespace sf {
namespace {

ServerEntry completed(ServerEntry self, const World& world)
{
    // It passes through a double, and through SQLite's text for one.
    self.id = QRandomGenerator::system()->bounded(quint64{1}, quint64{1} << 48);
    self.world = databaseKeyOf(world);
    return self;
}

} // namespace

Store::Store(std::unique_ptr<Sql> sql, const World& world, ServerEntry self,
             std::shared_ptr<HostProgress> host)
    : m_sql(std::move(sql)),
      m_self(completed(std::move(self), world)),
      m_copy(shared() ? formatted("{} at {}", m_self.world, m_self.address.toStdString())
                      : m_self.world),
      m_accounts(*m_sql, m_self.world, m_self.id),
      m_host(std::move(host))
{
    const auto key = RoomKey::fromSecret(
        QByteArray::fromStdString(m_sql->row("SELECT secret_key FROM room").text(0)));
    if (!key)
        throw Error(key.error().toStdString());
    m_key = *key;
    if (wasGivenItsIdLater(world))
        m_sql->transact([&] { carryOverToId(world); });
    m_sharedFlags = m_accounts.flagsOf(m_copy, 0);
    m_sharedFlags.merge(m_accounts.flagsOf(m_self.world, 0));
    if (m_host) {
        m_host->with([this](HostProgress::State& solo) {
            solo.resumeState.sharedFlags.merge(m_sharedFlags);
            m_sharedFlags = solo.resumeState.sharedFlags;
        });
    }
    beat(*m_sql, m_self);
    m_thread.emplace(*m_sql, [this](const SaveBatch& batch) {
        return batch.write(*m_sql, m_self.world, m_copy);
    });
}

/// Whoever has been in the world under its id keeps what they have there.
void Store::carryOverToId(const World& world)
{
    for (const char* rows :
         {"places SELECT account, CAST($1 AS TEXT), x, y, z, heading, vehicle, saved FROM places",
          "heroes SELECT account, CAST($1 AS TEXT), experience, weapons, wielded, potions, bosses,"
          " drops FROM heroes",
          "games SELECT CAST($1 AS TEXT), first, second, game FROM games",
          "flags SELECT CAST($1 AS TEXT), account, flag, value FROM flags"})
        m_sql->query(formatted("INSERT INTO {} WHERE world = $2 ON CONFLICT DO NOTHING", rows),
                     world.id, keyByNameAndSeed(world));
}

void Store::seat(AccountTable::Claim& claim, bool owner)
{
    const AccountId id = claim.lease.account;
    m_seated[id] = {claim.lease, claim.admission.account};
    // A game with someone who is here already may have gone on since it was read.
    m_games.merge(claim.games);
    if (!owner || !m_host || m_hostsAccount == id)
        return;
    m_hostsAccount = id;
    ChessGame& chess = m_games[{0, id}];
    m_host->mergeInto(claim.admission, chess);
    saveOf(id).flags = claim.admission.flags;
    saveOf(id).games[{0, id}] = chess;
}

void Store::release(Lease lease, bool forgotten)
{
    SaveBatch::Save& save = m_batch.saves[lease];
    save.released = true;
    save.forgotten |= forgotten;
    if (leaseOf(lease.account) != lease)
        return;
    m_seated.erase(lease.account);
    std::erase_if(m_games, [this](const auto& game) {
        return !m_seated.contains(game.first.first) && !m_seated.contains(game.first.second);
    });
}

std::optional<Lease> Store::leaseOf(AccountId account) const
{
    const auto found = m_seated.find(account);
    return found == m_seated.end() ? std::nullopt : std::optional(found->second.lease);
}

/// Shared flags, whose account is 0, are part of the host's game too.
void Store::mirror(AccountId account, const auto& change)
{
    if (m_host && (account == 0 || account == m_hostsAccount))
        m_host->with(change);
}

void Store::store(const Account& account)
{
    const Account was = std::exchange(m_seated.at(account.id).stored, account);
    SaveBatch::Save& save = saveOf(account.id);
    save.place = account.place;
    if (account.identity.look != was.identity.look)
        save.look = account.identity.look;
    if (account.hero != was.hero || account.drops != was.drops)
        save.winnings = {account.hero, account.drops};
    mirror(account.id, [&](HostProgress::State& solo) {
        solo.hero = account.hero;
        solo.resumeState.drops = account.drops;
    });
}

ChessGame Store::gameOf(Opponents opponents)
{
    const auto found = m_games.find(opponents);
    return found == m_games.end() ? ChessGame() : found->second;
}

void Store::store(Opponents opponents, const ChessGame& game)
{
    if (!m_seated.contains(opponents.second))
        return;
    saveOf(opponents.second).games[opponents] = m_games[opponents] = game;
    if (opponents.first == 0)
        mirror(opponents.second, [&](HostProgress::State& solo) { solo.resumeState.chess = game; });
}

void Store::store(AccountId account, const std::string& flag, FlagValue value)
{
    if (account == 0)
        m_batch.sharedFlags[flag] = m_sharedFlags[flag] = value;
    else
        saveOf(account).flags[flag] = value;
    mirror(account, [&](HostProgress::State& solo) {
        (account == 0 ? solo.resumeState.sharedFlags : solo.resumeState.ownFlags)[flag] = value;
    });
}

AccountStore::Serial Store::commit()
{
    if (!m_batch.empty()) {
        m_batch.serial = ++m_serial;
        m_thread->save(std::exchange(m_batch, {}));
    }
    return m_serial;
}

bool Store::finish(Seconds patience)
{
    const QDeadlineTimer deadline(std::chrono::round<std::chrono::milliseconds>(patience));
    // An answer may release one more lease.
    for (m_thread->deliver(); commit() > committed() && !deadline.hasExpired(); m_thread->deliver())
        QThread::sleep(std::chrono::milliseconds(2));
    const bool written = m_serial == committed();
    m_thread.reset();
    if (written)
        std::ignore = attempt([this] { retire(*m_sql, m_self.id); });
    return written;
}

} // namespace sf
