#pragma once

#include "perf/FrameRecord.h"

#include <bitset>
#include <span>

namespace sf {

/// One field of a frame, under the name that captures, CSV files and JSON give it.
struct Column {
    using Value = std::optional<double>;

    std::string_view key;
    std::string_view label;
    int decimals; ///< That are kept when it is stored.
    Value (*read)(const FrameRecord&);
    void (*write)(FrameRecord&, double);
};

using ColumnSet = std::bitset<128>;

std::span<const Column> columns();

/// `key` must be a column's.
std::size_t columnIndex(std::string_view key);

inline const Column& columnNamed(std::string_view key)
{
    return columns()[columnIndex(key)];
}

const Column& columnOf(Phase phase);

/// Its label, with the unit that its key ends in: "Swap, ms".
std::string titleOf(const Column& column);

/// Whether a number from a file can be written to a column: it is finite, and fits an int.
inline bool storable(double value)
{
    return std::abs(value) < 2e9;
}

} // namespace sf
