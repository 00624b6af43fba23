#pragma once

#include <chrono>
#include <ctime>

namespace sf {

inline std::chrono::duration<double, std::milli> cpuTimeOn(clockid_t clock)
{
    timespec time{};
    clock_gettime(clock, &time);
    return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

/// The CPU time that the calling thread has used.
inline auto threadCpuTime()
{
    return cpuTimeOn(CLOCK_THREAD_CPUTIME_ID);
}

/// The CPU time that all threads together have used.
inline auto processCpuTime()
{
    return cpuTimeOn(CLOCK_PROCESS_CPUTIME_ID);
}

} // namespace sf
