// libFuzzer's way in. FUZZ_TARGET names the target.

#include "fuzz/Targets.h"

#include <cstdint>
#include <cstdlib>

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    static const char* const name = std::getenv("FUZZ_TARGET");
    static const sf::test::FuzzTarget target = sf::test::fuzzTargets().at(name ? name : "wire");
    target({reinterpret_cast<const char*>(data), size});
    return 0;
}
