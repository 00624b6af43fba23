#include "store/StoreThread.h"

namespace sf {
namespace {

constexpr std::chrono::milliseconds kListenEvery{40};
constexpr std::chrono::milliseconds kRetryAfter{250};

} // namespace

StoreThread::StoreThread(Sql& sql, Write write)
    : m_sql(sql),
      m_write(std::move(write)),
      m_thread([this](const std::stop_token& stop) { run(stop); })
{
}

void StoreThread::save(SaveBatch batch)
{
    const std::scoped_lock lock(m_mutex);
    m_handedOver.merge(std::move(batch));
    m_wake.notify_one();
}

void StoreThread::enqueue(Job job, bool urgent)
{
    const std::scoped_lock lock(m_mutex);
    m_jobs.insert(urgent ? m_jobs.begin() : m_jobs.end(), std::move(job));
    m_wake.notify_one();
}

void StoreThread::post(std::function<void()> answer)
{
    const std::scoped_lock lock(m_mutex);
    m_answers.push_back(std::move(answer));
}

void StoreThread::deliver()
{
    std::unique_lock lock(m_mutex);
    const std::vector<std::function<void()>> answers = std::exchange(m_answers, {});
    lock.unlock();
    for (const std::function<void()>& answer : answers)
        answer();
}

void StoreThread::noteFault(std::string fault)
{
    if (std::exchange(m_fault, fault) != fault)
        post([this, fault = std::move(fault)] { m_figures.fault = fault; });
}

void StoreThread::run(const std::stop_token& stop)
{
    while (!stop.stop_requested()) {
        std::unique_lock lock(m_mutex);
        m_wake.wait_for(lock, stop, kListenEvery,
                        [this] { return m_handedOver.serial > 0 || !m_jobs.empty(); });
        SaveBatch batch = std::exchange(m_handedOver, {});
        const Job job = m_jobs.empty() ? Job() : std::move(m_jobs.front());
        if (job)
            m_jobs.pop_front();
        lock.unlock();

        m_unwritten.merge(std::move(batch));
        const Result<> saved = flush();
        if (job)
            job(saved);
        listen();
    }
}

Result<> StoreThread::flush()
{
    const auto began = std::chrono::steady_clock::now();
    if (m_unwritten.serial == 0)
        return {};
    if (began < m_retryAt)
        return std::unexpected(m_fault);
    const Result<std::vector<Lease>> fenced = attempt([this] { return m_write(m_unwritten); });
    if (!fenced) {
        noteFault(fenced.error());
        m_retryAt = std::chrono::steady_clock::now() + kRetryAfter;
        post([this, unsaved = m_unwritten.saves.size()] { m_figures.unsaved = unsaved; });
        return std::unexpected(m_fault);
    }
    noteFault({});
    const Seconds took = std::chrono::steady_clock::now() - began;
    post([this, leases = *fenced, serial = std::exchange(m_unwritten, {}).serial, took] {
        // Nobody whose save was fenced off may be told that it is safe.
        std::ranges::for_each(leases, lost);
        m_figures = {serial, m_figures.commits + 1, m_figures.committing + took, 0,
                     m_figures.fault};
    });
    return {};
}

void StoreThread::listen()
{
    if (std::chrono::steady_clock::now() < m_listenAt)
        return;
    m_listenAt = std::chrono::steady_clock::now() + kListenEvery / 2;
    for (const QJsonObject& event :
         attempt([this] { return m_sql.takeEvents(); }).value_or(std::vector<QJsonObject>()))
        post([this, event] { heard(event); });
}

} // namespace sf
