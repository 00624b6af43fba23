#include "commands/StartupClock.h"

#include <QFile>

#include <ctime>
#include <unistd.h>

namespace sf {
namespace {

using Clock = std::chrono::steady_clock;

/// Loading libraries comes before any code of ours, so only the kernel knows when it began.
std::optional<Clock::time_point> launchTime()
{
    QFile file("/proc/self/stat");
    if (!file.open(QIODevice::ReadOnly))
        return std::nullopt;
    // The 20th field after the program's name is its start, in clock ticks since boot.
    const qint64 ticks =
        file.readAll().split(')').last().trimmed().split(' ').value(19).toLongLong();
    timespec sinceBoot{};
    clock_gettime(CLOCK_BOOTTIME, &sinceBoot);
    const auto age = std::chrono::seconds(sinceBoot.tv_sec) +
                     std::chrono::nanoseconds(sinceBoot.tv_nsec) -
                     std::chrono::milliseconds(ticks * 1000 / sysconf(_SC_CLK_TCK));
    return Clock::now() - age;
}

} // namespace

StartupClock::StartupClock() : m_launch(launchTime()) {}

void StartupClock::mark(const QString& stage)
{
    using std::chrono::milliseconds;
    m_stages[stage] =
        m_launch
            ? QJsonValue(qint64{std::chrono::round<milliseconds>(Clock::now() - *m_launch).count()})
            : QJsonValue();
}

} // namespace sf
