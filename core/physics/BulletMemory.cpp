#include <LinearMath/btAlignedAllocator.h>
#include <cstddef>
#include <memory_resource>

namespace sf {

namespace {

// Bullet takes and frees memory as contacts come and go. From a pool, that reaches the heap only
// when more is in use than ever before.

struct alignas(std::max_align_t) BlockHeader {
    std::size_t bytes;
};

/// It is never destroyed, since a thread may still be freeing at exit.
std::pmr::memory_resource& bulletPool()
{
    constexpr std::size_t kLargestPooled = std::size_t{1} << 18;
    static auto* const pool =
        new std::pmr::synchronized_pool_resource({.largest_required_pool_block = kLargestPooled});
    return *pool;
}

void* takeBlock(std::size_t size)
{
    const std::size_t bytes = sizeof(BlockHeader) + size;
    return new (bulletPool().allocate(bytes)) BlockHeader{bytes} + 1;
}

void giveBlockBack(void* block)
{
    BlockHeader* header = static_cast<BlockHeader*>(block) - 1;
    bulletPool().deallocate(header, header->bytes);
}

// Before `main`, so that no block is freed here that was taken elsewhere.
[[maybe_unused]] const bool bulletIsPooled =
    (btAlignedAllocSetCustom(takeBlock, giveBlockBack), true);

} // namespace

} // namespace sf
