#pragma once

#include "world/World.h"

namespace sf {

/// The solid triangles round one moving body, made on the spot from the world's layout. They never
/// come from streaming, so collision cannot be late. Nothing here allocates after construction.
class Surroundings {
public:
    /// Queries are complete within this horizontal distance of the point last followed.
    static constexpr float kReach = 16;

    /// Triangles beyond this many are left out, and counted by `leftOut`.
    static constexpr std::size_t kCapacity = 65536;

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

    explicit Surroundings(WorldPtr world);

    void replaceWorld(WorldPtr world);

    /// Gathers again if `point` has strayed from where the triangles were gathered.
    void follow(Vec2 point);

    /// The first triangle on the way, whichever side it shows.
    std::optional<Hit> castRay(Vec3 from, Vec3 to) const;

    /// The share of the way, from 0 to 1, that a ball can travel.
    float sweepBall(Vec3 from, Vec3 to, float radius) const;

    std::optional<Contact> deepestContact(const Capsule& capsule) const;

    float groundHeight(Vec2 point) const { return m_ground.triangleAt(point).heightAt(point); }
    const World& world() const { return *m_world; }
    std::size_t triangles() const { return m_triangles.size(); }
    std::span<const Triangle> solids() const { return m_triangles; }
    std::size_t leftOut() const { return m_leftOut; }

private:
    /// The triangles of one piece or scattered item.
    struct Body {
        Box bounds;
        std::size_t first;
        std::size_t count;
    };

    void addBody(const Prefab& prefab, const Placement& placement, const Rect& area);

    template <typename Visit>
    void forEachTriangleIn(const Box& box, const Visit& visit) const;

    WorldPtr m_world;
    Vec2 m_centre{kInfinity};
    HeightPatch m_ground;
    std::vector<Body> m_bodies;
    std::vector<Triangle> m_triangles;
    std::size_t m_leftOut = 0;
};

} // namespace sf
