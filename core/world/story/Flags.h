#pragma once

#include "world/Problem.h"

#include <algorithm>
#include <cstdint>
#include <map>
#include <span>
#include <vector>

namespace sf {

/// An index into `Story::flags`, as the wire knows it.
using FlagId = std::uint16_t;
using FlagValue = std::int32_t;

constexpr std::size_t kMostFlags = 8192;
constexpr FlagValue kLargestFlagValue = 1'000'000;

/// The room sets this one to the whole hour.
constexpr FlagId kHourFlag = 0;

/// A named whole number, from 0 up, that the room keeps: for each player, or for all of them.
struct Flag {
    std::string name;
    std::string key;   ///< What saves know it by. Empty if it is not saved.
    std::string title; ///< The journal lists a flag that has one.
    bool shared = false;
    FlagValue start = 0;
    FlagValue most = kLargestFlagValue;
    Source source;
    std::uint16_t slot = 0; ///< Its place among the shared flags, or among the others.
    std::string iconName;
    std::optional<std::size_t> icon; ///< The prefab that is its picture.
};

/// Flags as they are stored, by key. It may hold some that the world no longer has.
using SavedFlags = std::map<std::string, FlagValue>;

/// A test of one flag.
struct Condition {
    FlagId flag = 0;
    FlagValue low = 1;
    FlagValue high = kLargestFlagValue;
    bool inside = true;

    bool admits(FlagValue value) const { return (value >= low && value <= high) == inside; }
};

/// All of them must hold.
using Conditions = std::vector<Condition>;

/// The flags as one player has them. It borrows their values, which are by slot.
struct FlagView {
    std::span<const Flag> flags;
    std::span<const FlagValue> shared;
    std::span<const FlagValue> own; ///< Empty for nobody, whose flags are as they start.

    FlagValue operator[](FlagId id) const
    {
        const Flag& flag = flags[id];
        if (flag.shared)
            return shared[flag.slot];
        return own.empty() ? flag.start : own[flag.slot];
    }

    bool meets(std::span<const Condition> conditions) const
    {
        return std::ranges::all_of(
            conditions, [&](const Condition& it) { return it.admits((*this)[it.flag]); });
    }
};

/// By slot: the values of the shared flags or of the others, as they start or as they were saved.
inline std::vector<FlagValue> valuesOf(std::span<const Flag> flags, bool shared,
                                       const SavedFlags& saved = {})
{
    std::vector<FlagValue> values;
    for (const Flag& flag : flags) {
        const auto found = flag.key.empty() ? saved.end() : saved.find(flag.key);
        if (flag.shared == shared)
            values.push_back(found == saved.end() ? flag.start
                                                  : std::clamp(found->second, 0, flag.most));
    }
    return values;
}

} // namespace sf
