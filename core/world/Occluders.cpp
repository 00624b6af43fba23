#include "world/Occluders.h"

#include "world/HeightPatch.h"
#include "world/Prefab.h"

#include <glm/matrix.hpp>

#include <ranges>

namespace sf {
namespace {

constexpr std::size_t kMostBlocks = 32;
constexpr std::size_t kMostOccluders = 6;
constexpr float kShortestOccluder = 2;
constexpr float kLowestOccluder = 2;
constexpr float kTouching = 0.01F;

/// An upright box that lies inside one part. It may have no width.
struct Block {
    Mat4 transform{1};
    Vec2 half{};
    float bottom = 0;
    float top = 0;
    float reach = 0; ///< Of its part, from the middle.

    Vec2 pointAt(Vec2 local) const { return flat(transformed(transform, lifted(local, 0))); }
    float size() const { return glm::distance(pointAt(half), pointAt(-half)); }

    /// The stretch of a line that lies inside it, which may have no length.
    Segment clip(const Segment& line) const
    {
        const Mat4 inverse = glm::inverse(transform);
        const Vec2 from = flat(transformed(inverse, lifted(line.from, 0)));
        const Vec2 span = flat(transformed(inverse, lifted(line.to, 0))) - from;
        float enters = 0;
        float leaves = 1;
        for (int axis = 0; axis < 2; ++axis) {
            const float along = std::abs(span[axis]) < 1e-6F ? 1e-6F : span[axis];
            const auto [first, last] = std::minmax(
                {(-half[axis] - from[axis]) / along, (half[axis] - from[axis]) / along});
            enters = std::max(enters, first);
            leaves = std::min(leaves, last);
        }
        return {glm::mix(line.from, line.to, enters),
                glm::mix(line.from, line.to, std::max(leaves, enters))};
    }
};

void addBlocks(const Part& part, std::vector<Block>& blocks)
{
    const Shape& shape = part.shape;
    const bool round = shape.kind == Shape::Kind::Cylinder;
    const bool gable = shape.kind == Shape::Kind::Gable;
    const Vec3 up(part.transform[1]);
    if (part.model || part.opacity < 1 || part.only || part.sway > 0 || up.y <= 0 ||
        glm::length(flat(up)) > 1e-4F || !(round || gable || shape.kind == Shape::Kind::Box))
        return;
    const Vec2 base = flat(shape.size) / 2.0F;
    const Vec2 inside = round ? base * std::cos(kPi / shape.sides) / std::sqrt(2.0F) : base;
    const Vec2 taper = gable ? Vec2(1, 0) : glm::min(shape.taper, 1.0F);
    const float bottom = part.transform[3].y;
    // Seen end on, the top of a roof has no width, so it also gets a block half way up.
    for (const float share : {1.0F, 0.5F}) {
        if (share == 1 || std::min(taper.x, taper.y) < 0.5F)
            blocks.push_back({part.transform, inside * glm::mix(Vec2(1), taper, share), bottom,
                              bottom + shape.size.y * up.y * share,
                              glm::length(base * glm::max(shape.taper, 1.0F)) * up.y});
    }
}

/// Extends a line on top of a block down to the ground, clipped to the blocks on the way.
std::optional<PrefabOccluder> loweredFrom(const Block& highest, Segment line,
                                          std::span<const Block> blocks)
{
    Occluder occluder{line, highest.top};
    std::vector<const Block*> stack{&highest};
    while (stack.back()->bottom > kTouching) {
        const float bottom = stack.back()->bottom;
        const Block* widest = nullptr;
        Occluder kept{};
        for (const Block& block : blocks) {
            if (block.bottom >= bottom || block.top < bottom - kTouching)
                continue;
            const Occluder through{block.clip(occluder.line), occluder.top};
            if (through.length() > kept.length()) {
                kept = through;
                widest = &block;
            }
        }
        if (!widest)
            return std::nullopt;
        occluder = kept;
        stack.push_back(widest);
    }
    if (occluder.length() < kShortestOccluder)
        return std::nullopt;
    for (const Block* block : stack)
        occluder.girth = std::max(
            occluder.girth, block->reach + glm::distance(block->pointAt({}), occluder.middle()));
    return PrefabOccluder{occluder, stack.back()->bottom};
}

} // namespace

std::vector<PrefabOccluder> occludersIn(std::span<const Part> parts)
{
    std::vector<Block> blocks;
    for (const Part& part : parts)
        addBlocks(part, blocks);
    std::erase_if(blocks, [](const Block& block) { return block.size() < kShortestOccluder; });
    std::ranges::stable_sort(blocks, std::greater(), &Block::size);
    blocks.resize(std::min(blocks.size(), kMostBlocks));

    std::vector<PrefabOccluder> occluders;
    for (const Block& block : blocks) {
        // Between them, the diagonals are as wide as the block from any side.
        for (const Vec2 corner : {block.half, block.half * Vec2(1, -1)}) {
            const auto hung =
                loweredFrom(block, {block.pointAt(corner), block.pointAt(-corner)}, blocks);
            if (hung && block.top >= kLowestOccluder)
                occluders.push_back(*hung);
            if (std::min(block.half.x, block.half.y) < kTouching)
                break;
        }
    }
    std::ranges::stable_sort(occluders, std::greater(), [](const PrefabOccluder& hung) {
        return hung.occluder.length() * hung.occluder.top;
    });
    occluders.resize(std::min(occluders.size(), kMostOccluders));
    return occluders;
}

void placeOccluders(std::span<const PrefabOccluder> hung, const Placement& placement,
                    GroundSampler& ground, std::vector<Occluder>& placed)
{
    if (!placement.upright())
        return;
    const Mat4 matrix = placement.matrix();
    for (const auto& [own, foot] : hung) {
        const Vec3 from = transformed(matrix, lifted(own.line.from, own.top));
        const Vec3 to = transformed(matrix, lifted(own.line.to, foot));
        const Occluder occluder{{flat(from), flat(to)}, from.y, own.girth * placement.scale};
        const int steps = 1 + static_cast<int>(occluder.length() / HeightPatch::kFinestSpacing);
        const auto meetsGround = [&](int step) {
            const Vec2 at = glm::mix(flat(from), flat(to), static_cast<float>(step) / steps);
            return ground.heightAt(at) >= to.y - kTouching;
        };
        if (std::ranges::all_of(std::views::iota(0, steps + 1), meetsGround))
            placed.push_back(occluder);
    }
}

std::vector<Occluder> occludersUnder(const HeightPatch& ground)
{
    std::vector<Occluder> occluders;
    for (int line = 0; line < HeightPatch::kQuads; line += 2) {
        for (int along = 0; along < HeightPatch::kQuads; along += 2) {
            for (const Cell step : {Cell(1, 0), Cell(0, 1)}) {
                const Cell first = step * along + (1 - step) * line;
                const Vec3 from = ground.positionOf(first);
                const Vec3 to = ground.positionOf(first + 2 * step);
                const float top = std::min({from.y, to.y, ground.positionOf(first + step).y});
                occluders.push_back({{flat(from), flat(to)}, top});
            }
        }
    }
    return occluders;
}

} // namespace sf
