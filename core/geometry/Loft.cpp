#include "geometry/Loft.h"

namespace sf {

void addLoft(Mesh& mesh, Vec3 origin, int sides, Finish finish, std::span<const LoftRing> rings)
{
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    const auto pointOn = [](const LoftRing& ring, Vec2 outward) {
        return lifted(outward * ring.radius + Vec2(0, ring.z), ring.y);
    };
    for (std::size_t ring = 0; ring < rings.size(); ++ring) {
        const LoftRing& below = rings[ring == 0 ? 0 : ring - 1];
        const LoftRing& above = rings[std::min(ring + 1, rings.size() - 1)];
        for (int side = 0; side < sides; ++side) {
            const Vec2 outward = directionOf(side * 2 * kPi / sides);
            const Vec3 round = lifted(-rightOf(outward), 0);
            const Vec3 up = pointOn(above, outward) - pointOn(below, outward);
            const Vec3 normal = glm::cross(round, up);
            mesh.addVertex({origin + pointOn(rings[ring], outward),
                            glm::length(normal) > 1e-6F ? glm::normalize(normal) : kUp,
                            rings[ring].colour, tagOf(finish)});
        }
    }
    const auto count = static_cast<std::uint32_t>(sides);
    for (std::uint32_t ring = 0; ring + 1 < rings.size(); ++ring) {
        for (std::uint32_t side = 0; side < count; ++side) {
            const std::uint32_t a = first + ring * count + side;
            const std::uint32_t b = first + ring * count + (side + 1) % count;
            if (rings[ring].radius != Vec2(0))
                mesh.indices.insert(mesh.indices.end(), {a, b, b + count});
            if (rings[ring + 1].radius != Vec2(0))
                mesh.indices.insert(mesh.indices.end(), {a, b + count, a + count});
        }
    }
}

} // namespace sf
