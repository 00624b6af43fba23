#pragma once

#include <array>
#include <string_view>

namespace sf {

/// An arrangement of the panels for one kind of user.
enum class Layout { Play, Qa, Author };
constexpr std::array kLayouts{Layout::Play, Layout::Qa, Layout::Author};

/// As the command line and the settings spell them.
constexpr std::array<std::string_view, 3> kLayoutNames{"play", "qa", "author"};

} // namespace sf
