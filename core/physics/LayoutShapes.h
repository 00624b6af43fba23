#pragma once

#include "physics/Bullet.h"
#include "physics/CollisionScene.h"

#include <BulletCollision/CollisionShapes/btConcaveShape.h>
#include <LinearMath/btAabbUtil2.h>
#include <bit>

namespace sf {

// Bullet's view of the world's layout. These shapes hold no triangles and build no tree: they give
// what lies in a box when they are asked, so nothing is prepared when a body starts to move.

class LayoutShape : public btConcaveShape {
public:
    /// Bullet takes CUSTOM_CONCAVE_SHAPE_TYPE for its signed distance field.
    LayoutShape() { m_shapeType = FAST_CONCAVE_MESH_PROXYTYPE; }

    void setLocalScaling(const btVector3&) override {}
    const btVector3& getLocalScaling() const override { return m_scaling; }
    void calculateLocalInertia(btScalar, btVector3& inertia) const override { inertia.setZero(); }
    const char* getName() const override { return "Layout"; }

protected:
    /// Bullet hands the two numbers back with each contact, so they carry the triangle's normal.
    static void report(btTriangleCallback& callback, const Triangle& triangle, Vec3 origin)
    {
        const Vec3 normal = facingOf(triangle);
        const auto bits = [](float value) { return std::bit_cast<int>(value); };
        callback.processTriangle(toBullet(triangle, origin).data(),
                                 bits(normal.y < 0 ? 2 : normal.x), bits(normal.z));
    }

private:
    btVector3 m_scaling{1, 1, 1};
};

/// The normal of the triangle that `LayoutShape` gave these two numbers, if it faces up.
inline std::optional<Vec3> upwardNormalOf(int part, int index)
{
    const Vec2 level(std::bit_cast<float>(part), std::bit_cast<float>(index));
    const float squared = glm::dot(level, level);
    return squared < 1 ? std::optional(lifted(level, std::sqrt(1 - squared))) : std::nullopt;
}

/// The ground and all that stands still on it, gathered cell by cell.
class SceneryShape final : public LayoutShape {
public:
    /// `origin` is where Bullet's own lies, and must outlive this.
    SceneryShape(const WorldPtr& world, const Vec3& origin) : m_origin(origin)
    {
        constexpr std::size_t kUsualSolids = 512;
        m_scenes.reserve(std::size_t{kSide} * kSide);
        while (m_scenes.size() < m_scenes.capacity())
            m_scenes.emplace_back(world, kUsualSolids);
    }

    /// The scene that holds all that a body at a point can touch.
    const CollisionScene& sceneAt(Vec3 point) const
    {
        const Cell cell = cellOf(flat(point), kCell);
        const Cell slot = (cell % kSide + kSide) % kSide;
        CollisionScene& scene = m_scenes[slot.y * kSide + slot.x];
        scene.follow(Rect::ofCell(cell, kCell).centre());
        return scene;
    }

    void processAllTriangles(btTriangleCallback* callback, const btVector3& low,
                             const btVector3& high) const override
    {
        const Box box{fromBullet(low) + m_origin, fromBullet(high) + m_origin};
        sceneAt(box.centre()).forEachTriangleIn(box, [&](const Triangle& triangle) {
            report(*callback, triangle, m_origin);
        });
    }

    void getAabb(const btTransform&, btVector3& low, btVector3& high) const override
    {
        constexpr float kEverywhere = 50'000;
        high = toBullet(Vec3(kEverywhere));
        low = -high;
    }

private:
    static constexpr float kCell = 2 * (CollisionScene::kReach - BodyRules::kLargestRadius);

    /// Cells this many apart share a scene.
    static constexpr int kSide = 8;

    const Vec3& m_origin;
    mutable std::vector<CollisionScene> m_scenes;
};

/// A limb. Bullet's transforms cannot scale, so the shape does that.
class LimbShape final : public LayoutShape {
public:
    void fit(const Prefab& limb, const Mat4& scaling)
    {
        m_limb = &limb;
        m_scaled = scaling;
    }

    void processAllTriangles(btTriangleCallback* callback, const btVector3& low,
                             const btVector3& high) const override
    {
        forEachColliderIn(*m_limb, m_scaled, {fromBullet(low), fromBullet(high)},
                          [&](const Triangle& triangle) { report(*callback, triangle, {}); });
    }

    void getAabb(const btTransform& place, btVector3& low, btVector3& high) const override
    {
        const Box box = boundsWhenMoved(m_limb->bounds, m_scaled);
        btTransformAabb(toBullet(box.min), toBullet(box.max), 0, place, low, high);
    }

private:
    const Prefab* m_limb = nullptr;
    Mat4 m_scaled{1};
};

} // namespace sf
