#pragma once

#include "net/Tunnel.h"
#include "store/HostProgress.h"
#include "store/ServerTable.h"
#include "store/StoreThread.h"

namespace sf {

/// A server's accounts, as its tick sees them. It answers from memory, and gathers what the room
/// stores into batches for its thread. All of it belongs to the thread that opened it.
class Store : public AccountStore {
public:
    /// `self` has the server's address and size. Whatever fails throws an `Error`.
    Store(std::unique_ptr<Sql> sql, const World& world, ServerEntry self,
          std::shared_ptr<HostProgress> host = {});

    const RoomKey& key() const { return m_key; }
    const ServerEntry& self() const { return m_self; }
    bool shared() const { return m_sql->dialect().shared; }
    StoreThread& thread() { return *m_thread; }
    const StoreThread::Figures& figures() const { return m_thread->figures(); }

    /// Runs `work(Sql&, AccountTable&)` on the thread, and later gives its `Result` to `then`.
    void ask(auto work, auto then, bool urgent = false)
    {
        m_thread->ask([this, work = std::move(work)] { return work(*m_sql, m_accounts); },
                      std::move(then), urgent);
    }

    /// From now on, what the room stores of the account goes under the claim's lease.
    void seat(AccountTable::Claim& claim, bool owner);

    /// Gives a lease up with the next commit, whether or not it was seated.
    void release(Lease lease, bool forgotten = false);
    std::optional<Lease> leaseOf(AccountId account) const;

    /// Commits, and waits for at most so long. Returns whether all is written.
    bool finish(Seconds patience);

    void store(const Account& account) override;
    ChessGame gameOf(Opponents opponents) override;
    void store(Opponents opponents, const ChessGame& game) override;
    const SavedFlags& sharedFlags() const override { return m_sharedFlags; }
    void store(AccountId account, const std::string& flag, FlagValue value) override;
    Serial commit() override;
    Serial committed() const override { return figures().committed; }

private:
    struct Seated {
        Lease lease;
        Account stored;
    };

    void carryOverToId(const World& world);
    SaveBatch::Save& saveOf(AccountId account) { return m_batch.saves[m_seated.at(account).lease]; }
    void mirror(AccountId account, const auto& change);

    std::unique_ptr<Sql> m_sql;
    ServerEntry m_self;
    std::string m_copy; ///< What the shared flags of this copy of the world are kept under.
    AccountTable m_accounts;
    RoomKey m_key;
    SavedFlags m_sharedFlags;
    std::map<AccountId, Seated> m_seated;
    Games m_games;
    SaveBatch m_batch;
    Serial m_serial = 0;
    std::shared_ptr<HostProgress> m_host;
    std::optional<AccountId> m_hostsAccount;
    std::optional<StoreThread> m_thread;
};

} // namespace sf
