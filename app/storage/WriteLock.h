#pragma once

#include <QDir>
#include <QLockFile>

namespace sf {

/// Keeps other windows from a file while one reads it, merges into it and writes it. It makes the
/// file's folder. If locking fails, the write goes ahead and reports its own error.
class WriteLock {
public:
    // QSettings takes FILE.lock for itself.
    explicit WriteLock(const QString& path) : m_lock(path + ".writing")
    {
        using namespace std::chrono_literals;
        QFileInfo(path).dir().mkpath(".");
        m_lock.setStaleLockTime(4s);
        m_lock.tryLock(6s);
    }

private:
    QLockFile m_lock;
};

} // namespace sf
