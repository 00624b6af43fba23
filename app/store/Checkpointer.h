#pragma once

#include "base/Task.h"
#include "store/SqliteSchema.h"

#include <QString>

#include <condition_variable>

namespace sf {

/// Moves what has been committed from a database's write-ahead log into the file itself, and on to
/// the disk. SQLite would wait for 1,000 pages, which a quiet room may take days to write. It has
/// a thread of its own, so that no tick waits for the disk.
class Checkpointer {
public:
    static constexpr std::chrono::seconds kEvery{1};

    explicit Checkpointer(const QString& path)
        : m_thread([path](const std::stop_token& stop) { run(path, stop); })
    {
    }

private:
    static void run(const QString& path, const std::stop_token& stop)
    {
        std::optional<Database> database;
        std::mutex mutex;
        std::unique_lock lock(mutex);
        std::condition_variable_any timer;
        // A passive checkpoint holds up no writer. What it cannot move now, the next one does.
        while (!timer.wait_for(lock, stop, kEvery, [&] { return stop.stop_requested(); }))
            std::ignore = attempt([&] {
                if (!database)
                    database.emplace(path.toStdString(), Database::Access::Existing,
                                     std::chrono::seconds(0));
                database->run("PRAGMA wal_checkpoint(PASSIVE)");
            });
    }

    Task<> m_thread;
};

} // namespace sf
