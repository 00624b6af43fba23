#include "platform/Process.h"

#include <QDir>
#include <QProcess>
#include <QSysInfo>

#include <array>
#include <csignal>
#include <ctime>
#include <fcntl.h>
#include <fstream>
#include <malloc.h>
#include <pthread.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

namespace sf {
namespace {

std::chrono::nanoseconds timeOn(clockid_t clock)
{
    timespec time{};
    clock_gettime(clock, &time);
    return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

} // namespace

std::chrono::duration<double, std::milli> threadCpuTime()
{
    return timeOn(CLOCK_THREAD_CPUTIME_ID);
}

std::chrono::duration<double, std::milli> processCpuTime()
{
    return timeOn(CLOCK_PROCESS_CPUTIME_ID);
}

std::optional<std::chrono::steady_clock::time_point> launchTime()
{
    QFile file("/proc/self/stat");
    if (!file.open(QIODevice::ReadOnly))
        return std::nullopt;
    // The 20th field after the program's name is its start, in clock ticks since boot.
    const qint64 ticks =
        file.readAll().split(')').last().trimmed().split(' ').value(19).toLongLong();
    const std::chrono::milliseconds began(ticks * 1000 / sysconf(_SC_CLK_TCK));
    return std::chrono::steady_clock::now() - (timeOn(CLOCK_BOOTTIME) - began);
}

float residentMebibytes()
{
    // The file stays open, since opening it costs several times as much as reading it.
    static const int statm = open("/proc/self/statm", O_RDONLY | O_CLOEXEC);
    std::array<char, 128> text{};
    if (pread(statm, text.data(), text.size() - 1, 0) <= 0)
        return 0;
    const long pages = QByteArray(text.data()).split(' ').value(1).toLong();
    return static_cast<float>(pages * sysconf(_SC_PAGESIZE)) / (1 << 20);
}

double peakMebibytes()
{
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return static_cast<double>(usage.ru_maxrss) / 1024;
}

int openFileCount()
{
    constexpr auto kLinks = QDir::AllEntries | QDir::System | QDir::NoDotAndDotDot;
    return static_cast<int>(QDir("/proc/self/fd").entryList(kLinks).size());
}

void trimMemory()
{
    malloc_trim(0);
}

long machineMebibytes()
{
    return sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE) >> 20;
}

std::string processorName()
{
    std::ifstream file("/proc/cpuinfo");
    for (std::string line; std::getline(file, line);) {
        if (line.starts_with("model name"))
            return QString::fromStdString(line).section(':', 1).trimmed().toStdString();
    }
    return QSysInfo::currentCpuArchitecture().toStdString();
}

bool errorsGoToTerminal()
{
    return isatty(STDERR_FILENO) != 0;
}

void useBatchScheduling()
{
    const sched_param none{};
    pthread_setschedparam(pthread_self(), SCHED_BATCH, &none);
}

void lowerThreadPriority(int niceness)
{
    setpriority(PRIO_PROCESS, gettid(), niceness);
}

void tieToThisProcess(QProcess& child)
{
    child.setChildProcessModifier([] { prctl(PR_SET_PDEATHSIG, SIGKILL); });
}

void prepareForManySockets()
{
    // With 1,000 sockets, GLib's event loop costs a quarter more than Qt's own.
    qputenv("QT_NO_GLIB", "1");
    rlimit files{};
    getrlimit(RLIMIT_NOFILE, &files);
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);
}

void surviveClosedPipes()
{
    std::signal(SIGPIPE, SIG_IGN);
}

} // namespace sf
