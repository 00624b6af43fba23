#pragma once

#include "world/World.h"

namespace sf {

/// One tree, rock or tuft. Nothing stores these for the whole world: the same ones come back
/// whenever, and in whatever pieces, the ground is asked for them.
struct ScatterItem {
    std::size_t prefab = 0;
    Placement placement;
    Vec3 groundNormal = kUp;
    Colour tint{1};
    float rank = 0; ///< From 0 to 1. Thinning drops the highest first.
};

/// How strongly a layer's patches and discs claim a point, from 0 to 1.
float scatterDensity(const ScatterLayer& layer, Vec2 point);

/// The item of one square of the layer's grid, if it has one and it stands in `area`.
/// `ground` must cover `area`. With none, it is worked out for the item alone.
std::optional<ScatterItem> scatterItemIn(const World& world, const ScatterLayer& layer, Cell square,
                                         const Rect& area, const HeightPatch* ground);

/// Calls `visit(ScatterItem)` for each item of a layer in `area`. Allocates nothing.
void forEachScatterItem(const World& world, const ScatterLayer& layer, const Rect& area,
                        const HeightPatch& ground, const auto& visit)
{
    forEachCell(area, layer.spacing, [&](Cell square) {
        if (const auto item = scatterItemIn(world, layer, square, area, &ground))
            visit(*item);
    });
}

} // namespace sf
