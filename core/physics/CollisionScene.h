#pragma once

#include "world/World.h"

namespace sf {

/// What is solid round one moving body, found on the spot in the world's layout. It never comes
/// from streaming, so collision cannot be late. It allocates only for more bodies than it has yet
/// held.
class CollisionScene {
public:
    /// Queries are complete within this horizontal distance of the point last followed.
    static constexpr float kReach = 16;

    struct Hit {
        Vec3 point;
        Triangle triangle;
    };

    /// Moving by `normal` × `depth` ends the overlap.
    struct Contact {
        Vec3 normal;
        float depth;
    };

    struct Capsule {
        Vec3 centre;
        float radius;
        float height; ///< From tip to tip. It stands upright.
    };

    explicit CollisionScene(WorldPtr world);

    void replaceWorld(WorldPtr world);

    /// Gathers again if `point` has strayed from where the bodies were gathered.
    void follow(Vec2 point);

    /// The first triangle on the way, whichever side it shows.
    std::optional<Hit> castRay(Vec3 from, Vec3 to) const;

    /// The share of the way, from 0 to 1, that a ball can travel.
    float sweepBall(Vec3 from, Vec3 to, float radius) const;

    std::optional<Contact> deepestContact(const Capsule& capsule) const;

    float groundHeight(Vec2 point) const { return m_ground.triangleAt(point).heightAt(point); }
    const World& world() const { return *m_world; }

    /// Calls `visit(Triangle)` for each triangle of a piece or a scattered item that touches `box`.
    void forEachSolidIn(const Box& box, const auto& visit) const
    {
        for (const Body& body : m_bodies) {
            if (!body.bounds.overlaps(box))
                continue;
            const Box local = body.localBoundsOf(box);
            const auto runs = body.prefab->colliders | std::views::chunk(Prefab::kColliderRun);
            for (const auto& [bounds, run] : std::views::zip(body.prefab->colliderBounds, runs)) {
                if (!bounds.overlaps(local))
                    continue;
                for (Triangle triangle : run) {
                    if (!triangle.bounds().overlaps(local))
                        continue;
                    for (Vec3& corner : triangle.corners)
                        corner = transformed(body.matrix, corner);
                    if (triangle.bounds().overlaps(box))
                        visit(triangle);
                }
            }
        }
    }

private:
    /// A piece or a scattered item. Its triangles stay in its prefab, so there may be any number.
    struct Body {
        const Prefab* prefab;
        Mat4 matrix;
        Box bounds;

        Box localBoundsOf(const Box& box) const;
    };

    void addBody(const Prefab& prefab, const Placement& placement, const Rect& area);
    void addScatter(const ScatterLayer& layer, const Rect& area);

    void forEachTriangleIn(const Box& box, const auto& visit) const;

    WorldPtr m_world;
    Vec2 m_centre{kInfinity};
    HeightPatch m_ground;
    std::vector<Body> m_bodies;
};

} // namespace sf
