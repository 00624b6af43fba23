#include "geometry/Loft.h"

namespace sf {

void addLoft(Mesh& mesh, Vec3 origin, int sides, Finish finish,
             std::initializer_list<LoftRing> rings)
{
    const std::span all(rings.begin(), rings.size());
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    const auto pointOn = [](const LoftRing& ring, Vec2 outward) {
        return lifted(outward * ring.radius + Vec2(0, ring.z), ring.y);
    };
    for (std::size_t ring = 0; ring < all.size(); ++ring) {
        const LoftRing& below = all[ring == 0 ? 0 : ring - 1];
        const LoftRing& above = all[std::min(ring + 1, all.size() - 1)];
        for (int side = 0; side < sides; ++side) {
            const Vec2 outward = directionOf(side * 2 * kPi / sides);
            const Vec3 round = lifted(-rightOf(outward), 0);
            const Vec3 up = pointOn(above, outward) - pointOn(below, outward);
            mesh.addVertex({origin + pointOn(all[ring], outward),
                            glm::normalize(glm::cross(round, up)), all[ring].colour,
                            tagOf(finish)});
        }
    }
    const auto count = static_cast<std::uint32_t>(sides);
    for (std::uint32_t ring = 0; ring + 1 < all.size(); ++ring) {
        for (std::uint32_t side = 0; side < count; ++side) {
            const std::uint32_t a = first + ring * count + side;
            const std::uint32_t b = first + ring * count + (side + 1) % count;
            if (all[ring].radius != Vec2(0))
                mesh.indices.insert(mesh.indices.end(), {a, b, b + count});
            if (all[ring + 1].radius != Vec2(0))
                mesh.indices.insert(mesh.indices.end(), {a, b + count, a + count});
        }
    }
}

} // namespace sf
