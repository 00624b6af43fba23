#pragma once

// What the fuzzer feeds, and what replays its findings as tests. Each target takes any bytes, and
// must neither crash nor hang.

#include <map>
#include <string>
#include <string_view>

namespace sf::test {

/// Returns whether the input was accepted.
using FuzzTarget = bool (*)(std::string_view input);

/// By the name of their folder in tests/fuzz/inputs.
const std::map<std::string, FuzzTarget>& fuzzTargets();

} // namespace sf::test
