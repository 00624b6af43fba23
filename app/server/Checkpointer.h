#pragma once

#include <QString>

#include "base/Task.h"
#include <chrono>

namespace sf {

/// Moves what has been committed from a database's write-ahead log into the file itself, and on to
/// the disk. SQLite would wait for 1,000 pages, which a quiet room may take days to write. It has
/// a thread of its own, so that no tick waits for the disk.
class Checkpointer {
public:
    static constexpr std::chrono::seconds kEvery{1};

    explicit Checkpointer(const QString& path);

private:
    Task<> m_thread;
};

} // namespace sf
