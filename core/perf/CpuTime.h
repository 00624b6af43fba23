#pragma once

#include <chrono>
#include <ctime>

namespace sf {

/// The CPU time that the calling thread has used.
inline std::chrono::duration<double, std::milli> threadCpuTime()
{
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

} // namespace sf
