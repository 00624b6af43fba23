#pragma once

#include <future>
#include <thread>

namespace sf {

/// Runs one function on a thread of its own. This is the only place that starts a thread. A
/// function that takes a `std::stop_token` is asked to stop when the task ends, and is waited for.
template <typename Value = void>
class Task {
public:
    Task() = default;

    template <typename Work>
        requires(!std::same_as<Work, Task>)
    explicit Task(Work work)
    {
        std::packaged_task<Value(std::stop_token)> task(
            [run = std::move(work)](const std::stop_token& stop) mutable {
                if constexpr (std::invocable<Work&, std::stop_token>)
                    return run(stop);
                else
                    return run();
            });
        m_result = task.get_future();
        m_thread = std::jthread(std::move(task));
    }

    /// Whether it has been started, and its result not yet taken.
    bool valid() const { return m_result.valid(); }
    bool ready() const
    {
        return valid() && m_result.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
    }
    /// Waits for the result.
    Value get() { return m_result.get(); }

private:
    std::future<Value> m_result;
    std::jthread m_thread;
};

inline unsigned hardwareThreads()
{
    return std::thread::hardware_concurrency();
}

} // namespace sf
