#pragma once

#include <cstddef>

namespace sf::test {

/// How often this thread has asked for heap memory, from any library.
std::size_t allocationsSoFar();

} // namespace sf::test
