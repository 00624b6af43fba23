#include "view/Sea.h"

#include "world/ShoreField.h"

namespace sf {
namespace {

/// Rings that widen with distance, so that each covers a similar part of the picture.
Mesh discMesh()
{
    constexpr std::uint32_t kSides = 28;
    constexpr std::array kRadii{0.0F,   4.0F,   9.0F,   16.0F,  28.0F,   48.0F,   80.0F,  130.0F,
                                210.0F, 340.0F, 540.0F, 780.0F, 1050.0F, 1600.0F, 3000.0F};
    Mesh mesh;
    for (const float radius : kRadii) {
        for (std::uint32_t side = 0; side < kSides; ++side) {
            const Vec3 outward = lifted(directionOf(2 * kPi * side / kSides), 0);
            mesh.addVertex({outward * std::max(radius, 0.001F)});
        }
    }
    for (std::uint32_t a = 0; a < (kRadii.size() - 1) * kSides; ++a) {
        const std::uint32_t b = a / kSides * kSides + (a + 1) % kSides;
        mesh.indices.insert(mesh.indices.end(), {b, a, a + kSides, b, a + kSides, b + kSides});
    }
    return mesh;
}

} // namespace

void Sea::fitTo(const World& world, MeshStore& meshes)
{
    m_fieldWidth = ShoreField::widthFor(world);
    if (!world.terrain.hasSea())
        meshes.remove(std::exchange(m_disc.mesh, {}));
    else if (!m_disc.mesh)
        m_disc.mesh = meshes.add(discMesh());
}

void Sea::noteTile(const Listing& listing, const Unit& tile)
{
    // Coarse tiles end at the waterline, so one that is all sea has no bounds.
    constexpr float kWaterline = 0.01F;
    const Rect area = tile.key.area();
    if ((tile.bounds.empty() || tile.bounds.min.y < kWaterline) &&
        listing.view.sees(Box{lifted(area.min, 0), lifted(area.max, 0)}))
        m_nearestWater =
            std::min(m_nearestWater, area.distanceTo(flat(listing.frame.camera.position)));
}

void Sea::addTo(Listing& listing)
{
    const float nearest = std::exchange(m_nearestWater, kInfinity);
    if (m_disc.mesh && std::isfinite(nearest)) {
        // The shader leaves a hole out to the nearest water, in steps so that this row rests.
        constexpr float kHoleStep = 16;
        Instance row = Instance::of(Mat4(1));
        const float hole = listing.frame.onlooker ? 0 : std::floor(nearest / kHoleStep) * kHoleStep;
        row.data = {hole, listing.frame.ranges.horizon, 1 / m_fieldWidth, 0};
        m_disc.table.add(row);
    }
    listing.add(m_disc, Shading::Sea, Layer::Sea);
}

} // namespace sf
