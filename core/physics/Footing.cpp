#include "physics/Footing.h"

#include "physics/CollisionScene.h"
#include "world/Scatter.h"

namespace sf {
namespace {

/// Calls `visit(Box)` with the reach of each fixture that touches `box` and has a solid limb.
void forEachReachIn(const World& world, const Box& box, const auto& visit)
{
    world.fixtureGrid.forEachIn(box.footprint(), [&](std::size_t index) {
        const Piece& piece = world.pieces[index];
        const Armature& armature = *world.prefabs[piece.prefab].armature;
        const Box reach = boundsWhenPlaced(armature.reach, piece.placement);
        if (reach.overlaps(box) && std::ranges::any_of(armature.limbs, [&](const Limb& limb) {
                return !world.prefabs[limb.prefab].colliders.empty();
            }))
            visit(reach);
    });
}

void forEachSolidItemIn(const World& world, const Rect& area, const auto& visit)
{
    constexpr float kLongestOverhang = 30;
    for (const ScatterLayer& layer : world.scatter) {
        float overhang = 0;
        for (const std::size_t index : layer.prefabs) {
            if (const Prefab& prefab = world.prefabs[index]; !prefab.colliders.empty())
                overhang =
                    std::max(overhang, prefab.radius * std::max(layer.scale.x, layer.scale.y));
        }
        if (overhang == 0)
            continue;
        const Rect stands = area.grown(std::min(overhang, kLongestOverhang));
        forEachCell(stands, layer.spacing, [&](Cell square) {
            if (const auto item = scatterItemIn(world, layer, square, stands, nullptr))
                visit(world.prefabs[item->prefab], item->placement);
        });
    }
}

} // namespace

float highestFootingIn(const World& world, const Box& box)
{
    // Anything steeper is a wall, down which a body falls freely.
    constexpr float kLeastUpward = 0.1F;
    float highest = -kInfinity;
    const auto consider = [&](const Triangle& triangle) {
        const Box bounds = triangle.bounds();
        if (!(triangle.normal().y > kLeastUpward) || !bounds.overlaps(box))
            return;
        const float height =
            std::clamp(triangle.heightAt(flat(box.centre())), bounds.min.y, bounds.max.y);
        if (height >= box.min.y && height <= box.max.y)
            highest = std::max(highest, height);
    };
    const auto considerPrefab = [&](const Prefab& prefab, const Placement& placement) {
        forEachColliderIn(prefab, placement.matrix(), box, consider);
    };
    world.pieceGrid.forEachIn(box.footprint(), [&](std::size_t index) {
        if (const Piece& piece = world.pieces[index]; piece.bounds.overlaps(box))
            considerPrefab(world.prefabs[piece.prefab], piece.placement);
    });
    world.hollows.forEachSolidIn(box.footprint(), consider);
    forEachSolidItemIn(world, box.footprint(), considerPrefab);
    forEachReachIn(world, box, [&](const Box& reach) {
        highest = std::max(highest, std::min(reach.max.y, box.max.y));
    });
    return highest;
}

bool nearMovingLimb(const World& world, Vec3 feet)
{
    bool near = false;
    forEachReachIn(world, Box::around(feet, 2), [&](const Box&) { near = true; });
    return near;
}

} // namespace sf
