#pragma once

#include "base/Format.h"

#include <cstdint>

namespace sf {

/// "12,345"
inline std::string withCommas(std::int64_t count)
{
    return count < 1000 ? std::to_string(count)
                        : formatted("{},{:03}", withCommas(count / 1000), count % 1000);
}

/// "1 lamp", "2 lamps"
inline std::string counted(std::size_t count, std::string_view noun)
{
    return formatted("{} {}{}", withCommas(static_cast<std::int64_t>(count)), noun,
                     count == 1 ? "" : "s");
}

/// "5 minutes ago", "3 days ago"
inline std::string timeAgo(std::size_t seconds)
{
    const std::size_t minutes = seconds / 60;
    const std::size_t hours = minutes / 60;
    if (minutes == 0)
        return "just now";
    return (hours == 0   ? counted(minutes, "minute")
            : hours < 48 ? counted(hours, "hour")
                         : counted(hours / 24, "day")) +
           " ago";
}

} // namespace sf
