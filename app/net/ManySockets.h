#pragma once

#include <QByteArray>

#include <sys/resource.h>

namespace sf {

/// Readies a process with no window to hold thousands of sockets. Call it before the application
/// object is made.
inline void prepareForManySockets()
{
    // With 1,000 sockets, GLib's event loop costs a quarter more than Qt's own.
    qputenv("QT_NO_GLIB", "1");
    rlimit files{};
    getrlimit(RLIMIT_NOFILE, &files);
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);
}

} // namespace sf
