#pragma once

#include <QLockFile>

namespace sf {

/// Takes a lock that is held for as long as a program runs. Qt takes a lock file that was copied
/// with its folder, or left on another machine, for a live one. It will not remove one that a
/// process really holds, so trying to tells the two apart.
inline bool takeProcessLock(QLockFile& lock)
{
    lock.setStaleLockTime(0);
    return lock.tryLock() || (lock.error() == QLockFile::LockFailedError &&
                              lock.removeStaleLockFile() && lock.tryLock());
}

} // namespace sf
