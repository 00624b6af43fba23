// The standard content, by the numbers that the protocol and saves give it.
#pragma once

#include "world/content/Content.h"

namespace sf::test {

inline const Content& standard()
{
    return *Content::standard();
}

constexpr Item kStaff{0};
constexpr Item kHatchet{1};
constexpr Item kSabre{2};
constexpr Item kSpear{3};
constexpr Item kMaul{4};
constexpr Item kSunblade{5};

constexpr Breed kCapling{1};
constexpr Breed kCragling{4};
constexpr Breed kThornback{5};
constexpr Breed kCairnKing{6};

} // namespace sf::test
