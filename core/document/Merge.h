#pragma once

#include <optional>
#include <string>
#include <vector>

namespace sf {

/// Bytes of one text, and what another has in their place.
struct Hunk {
    std::size_t offset = 0;
    std::size_t count = 0;
    std::string text;
};

/// In order. They are found line by line, and then cut down to the bytes that differ.
std::vector<Hunk> differences(std::string_view before, std::string_view after);

/// A TOML file with the changes of two who began from `base`. Empty if they changed the same lines.
std::optional<std::string> merged(std::string_view base, std::string_view mine,
                                  std::string_view theirs);

} // namespace sf
