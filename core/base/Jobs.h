#pragma once

#include "base/RingBuffer.h"
#include "base/Task.h"

#include <atomic>
#include <condition_variable>
#include <functional>
#include <mutex>

namespace sf {

/// Work that its owner keeps in place and polls, so that starting it allocates nothing.
class Job {
public:
    virtual ~Job() = default;

    /// Once true, the runner has let go and the owner may read the result.
    bool finished() const { return m_finished.load(std::memory_order_acquire); }

    /// The owner calls this before each submission.
    void rearm() { m_finished.store(false, std::memory_order_relaxed); }

    /// The runner calls this, on any thread.
    void run()
    {
        work();
        m_finished.store(true, std::memory_order_release);
    }

protected:
    virtual void work() = 0;

private:
    std::atomic<bool> m_finished = false;
};

/// Runs jobs at some later time, in any order.
class JobRunner {
public:
    /// The most jobs that may be unfinished at once.
    static constexpr std::size_t kCapacity = 512;

    virtual ~JobRunner() = default;
    virtual void submit(Job& job) = 0;

    /// Forgets the jobs that have not started, and returns once none is running.
    virtual void abandonAll() = 0;
};

/// Runs each job at once, on the caller's thread.
class InlineRunner final : public JobRunner {
public:
    void submit(Job& job) override { job.run(); }
    void abandonAll() override {}
};

/// Runs jobs in order on one background thread.
class WorkerThread final : public JobRunner {
public:
    /// The thread calls `first` before any job.
    explicit WorkerThread(std::function<void()> first = [] {});

    void submit(Job& job) override;
    void abandonAll() override;

private:
    void serve(const std::stop_token& stop);

    std::mutex m_mutex;
    std::condition_variable_any m_changed;
    RingBuffer<Job*> m_queue{kCapacity};
    bool m_running = false;
    Task<> m_thread;
};

} // namespace sf
