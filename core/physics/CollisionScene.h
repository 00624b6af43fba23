#pragma once

#include "world/World.h"

namespace sf {

/// A limb or a rigid body, where it is after this step and where it was before.
struct MovingSolid {
    const Prefab* shape = nullptr;
    Mat4 matrix{1};
    Mat4 previous{1};
    Box bounds;
    std::uint64_t key = 0; ///< The same from step to step.
    bool loose = false;    ///< It is a rigid body, which the camera passes through.
};

/// Calls `visit(Triangle)` for each of a prefab's solid triangles that touches `box`, once placed.
void forEachColliderIn(const Prefab& prefab, const Mat4& matrix, const Box& box, const auto& visit)
{
    // This is more than a float's rounding anywhere in a world.
    constexpr float kMargin = 0.01F;
    const Vec3 origin(matrix[3]);
    const Box local = boundsWhenMoved(Box{box.min - origin, box.max - origin}.grown(kMargin),
                                      Mat4(glm::inverse(glm::mat3(matrix))));
    for (const auto& [bounds, run] : std::views::zip(
             prefab.colliderBounds, prefab.colliders | std::views::chunk(Prefab::kColliderRun))) {
        if (!bounds.overlaps(local))
            continue;
        for (Triangle triangle : run) {
            if (!triangle.bounds().overlaps(local))
                continue;
            for (Vec3& corner : triangle.corners)
                corner = transformed(matrix, corner);
            if (triangle.bounds().overlaps(box))
                visit(triangle);
        }
    }
}

/// What is solid round one moving body, found on the spot in the world's layout. It never comes
/// from streaming, so collision cannot be late. It allocates only for more solids than it has yet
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

    /// How a step has moved what someone stands on.
    struct Drift {
        Vec3 by{};
        float turn = 0;
    };

    explicit CollisionScene(WorldPtr world, std::size_t usualSolids = 2048);

    /// They are borrowed until the next call, or until the world is replaced.
    void setMoving(std::span<const MovingSolid> solids) { m_moving = solids; }
    Drift driftUnder(Vec3 feet) const;

    /// Whether a point lies within something solid.
    bool inside(Vec3 point) const;

    void replaceWorld(WorldPtr world);

    /// Gathers again if `point` has strayed from where the solids were gathered.
    void follow(Vec2 point);

    /// The first triangle on the way, whichever side it shows.
    std::optional<Hit> castRay(Vec3 from, Vec3 to) const;

    /// What someone stands on, or would land on.
    std::optional<Triangle> triangleUnder(Vec3 feet) const
    {
        return castRay(feet + kUp * 0.5F, feet - kUp * 5.0F).transform([](const Hit& hit) {
            return hit.triangle;
        });
    }

    /// The share of the way, from 0 to 1, that a ball can travel.
    float sweepBall(Vec3 from, Vec3 to, float radius) const;

    std::optional<Contact> deepestContact(const Capsule& capsule) const;

    float groundHeight(Vec2 point) const { return m_ground.triangleAt(point).heightAt(point); }
    /// The same, or the floor of a hollow that the point is in.
    float floorUnder(Vec3 point) const
    {
        return m_world->hollows.floorAt(point).value_or(groundHeight(flat(point)));
    }

    const World& world() const { return *m_world; }

    /// Calls `visit(Triangle)` for each triangle of a piece, a limb, a scattered item or a hollow
    /// that touches `box`.
    void forEachSolidIn(const Box& box, const auto& visit, bool looseToo = true) const
    {
        m_world->hollows.forEachSolidIn({glm::max(flat(box.min), m_centre - kCellSize),
                                         glm::min(flat(box.max), m_centre + kCellSize)},
                                        [&](const Triangle& triangle) {
                                            if (triangle.bounds().overlaps(box))
                                                visit(triangle);
                                        });
        for (const Solid& solid : m_solids) {
            if (solid.bounds.overlaps(box))
                forEachColliderIn(*solid.prefab, solid.matrix, box, visit);
        }
        for (const MovingSolid& solid : m_moving) {
            if (solid.bounds.overlaps(box) && (looseToo || !solid.loose))
                forEachColliderIn(*solid.shape, solid.matrix, box, visit);
        }
    }

    /// The same, and for the ground's.
    void forEachTriangleIn(const Box& box, const auto& visit, bool looseToo = true) const
    {
        m_ground.forEachTriangleIn(box.footprint(), [&](const Triangle& triangle) {
            if (triangle.bounds().overlaps(box) && !m_world->hollows.replaces(triangle))
                visit(triangle);
        });
        forEachSolidIn(box, visit, looseToo);
    }

private:
    /// A piece or a scattered item. Its triangles stay in its prefab, so there may be any number.
    struct Solid {
        const Prefab* prefab;
        Mat4 matrix;
        Box bounds;
    };

    void addSolid(const Prefab& prefab, const Placement& placement, const Rect& area);
    void addScatter(const ScatterLayer& layer, const Rect& area);

    WorldPtr m_world;
    Vec2 m_centre{kInfinity};
    HeightPatch m_ground;
    std::vector<Solid> m_solids;
    std::span<const MovingSolid> m_moving;
};

} // namespace sf
