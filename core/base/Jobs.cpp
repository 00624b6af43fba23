#include "base/Jobs.h"

namespace sf {

WorkerThread::WorkerThread(std::function<void()> first)
    : m_thread([this, first = std::move(first)](const std::stop_token& stop) {
          first();
          serve(stop);
      })
{
}

void WorkerThread::submit(Job& job)
{
    {
        const std::scoped_lock lock(m_mutex);
        assert(!m_queue.full());
        m_queue.push(&job);
    }
    m_changed.notify_all();
}

void WorkerThread::abandonAll()
{
    std::unique_lock lock(m_mutex);
    m_queue.clear();
    m_changed.wait(lock, [this] { return !m_running; });
}

void WorkerThread::serve(const std::stop_token& stop)
{
    std::unique_lock lock(m_mutex);
    while (m_changed.wait(lock, stop, [this] { return !m_queue.empty(); })) {
        Job* job = m_queue.pop();
        m_running = true;
        lock.unlock();
        job->run();
        lock.lock();
        m_running = false;
        m_changed.notify_all();
    }
}

} // namespace sf
