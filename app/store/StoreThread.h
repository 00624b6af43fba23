#pragma once

#include "base/Task.h"
#include "store/SaveBatch.h"

#include <condition_variable>
#include <deque>

namespace sf {

/// The thread that alone talks to a server's database. Saves go before all else, so a job sees all
/// that was handed over before it. What cannot be written waits, and is tried again.
class StoreThread {
public:
    /// How it has fared since it began.
    struct Figures {
        AccountStore::Serial committed = 0;
        std::uint64_t commits = 0;
        Seconds committing{};
        std::size_t unsaved = 0; ///< Accounts whose saves are waiting after a failure.
        std::string fault;       ///< Of the last call to the database. Empty if it worked.
    };

    using Write = std::function<std::vector<Lease>(const SaveBatch&)>;

    /// `sql` must outlive it, and is its own from now on.
    StoreThread(Sql& sql, Write write);

    void save(SaveBatch batch);

    /// Runs `work()` on the thread. A later `deliver` gives its `Result` to `then`.
    template <typename Work, typename Then>
    void ask(Work work, Then then, bool urgent = false)
    {
        enqueue(
            [this, work = std::move(work), then = std::move(then)](const Result<>& saved) {
                auto result = saved.and_then([&] { return attempt(work); });
                noteFault(result ? std::string() : result.error());
                post([then, result = std::move(result)]() mutable { then(std::move(result)); });
            },
            urgent);
    }

    /// Calls back, on the caller's thread and in order, with all that has been done.
    void deliver();

    /// As of the last `deliver`.
    const Figures& figures() const { return m_figures; }

    // These are called from `deliver` too.
    std::function<void(Lease)> lost = [](Lease) {};
    std::function<void(const QJsonObject&)> heard = [](const QJsonObject&) {};

private:
    using Job = std::function<void(const Result<>& saved)>;

    void run(const std::stop_token& stop);
    Result<> flush();
    void listen();
    void enqueue(Job job, bool urgent);
    void post(std::function<void()> answer);
    void noteFault(std::string fault);

    Sql& m_sql;
    Write m_write;
    Figures m_figures;

    // The thread's own.
    SaveBatch m_unwritten;
    std::string m_fault;
    std::chrono::steady_clock::time_point m_retryAt;
    std::chrono::steady_clock::time_point m_listenAt;

    std::mutex m_mutex;
    std::condition_variable_any m_wake;
    SaveBatch m_handedOver;
    std::deque<Job> m_jobs;
    std::vector<std::function<void()>> m_answers;
    Task<> m_thread;
};

} // namespace sf
