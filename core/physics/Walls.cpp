#include "physics/Walls.h"

#include "physics/CollisionScene.h"

#include <glm/gtx/intersect.hpp>

namespace sf {
namespace {

bool pierces(Vec3 from, Vec3 to, const Triangle& triangle)
{
    const auto& [a, b, c] = triangle.corners;
    Vec2 where;
    float share = 0;
    return glm::intersectRayTriangle(from, to - from, a, b, c, where, share) && share >= 0 &&
           share <= 1;
}

/// The ribbon runs from the origin along `way`, and reaches `across` to either side.
bool meetsRibbon(const Triangle& triangle, Vec3 way, Vec3 across)
{
    const Triangle near{{-across, across, way + across}};
    const Triangle far{{-across, way + across, way - across}};
    const auto& [a, b, c] = triangle.corners;
    return pierces(across, way + across, triangle) || pierces(-across, way - across, triangle) ||
           std::ranges::any_of(std::array{std::pair(a, b), std::pair(b, c), std::pair(c, a)},
                               [&](const auto& edge) {
                                   return pierces(edge.first, edge.second, near) ||
                                          pierces(edge.first, edge.second, far);
                               });
}

} // namespace

bool Walls::between(Vec3 from, Vec3 to, Girth girth, const Doors* doors)
{
    // Or else a mover could stop on a face, and creep through it by less than rounding.
    constexpr float kLead = 0.05F;
    // A way can be so short that its square is zero, and it then has no direction.
    constexpr float kShortest = 1e-12F;
    if (glm::distance(from, to) < kShortest)
        return false;
    to += glm::normalize(to - from) * kLead;
    const World& world = *m_world;
    const Vec3 reach{girth.sideways, girth.upright, girth.sideways};
    const Box box{glm::min(from, to) - reach, glm::max(from, to) + reach};
    const Segment line{flat(from), flat(to)};

    bool blocked = false;
    const auto test = [&](Triangle triangle) {
        for (Vec3& corner : triangle.corners)
            corner -= from;
        const Vec3 way = to - from;
        const Vec3 side = lifted(rightOf(directionOf(headingOf(flat(way)))) * reach.x, 0);
        blocked = blocked || meetsRibbon(triangle, way, side) ||
                  meetsRibbon(triangle, way, kUp * reach.y);
    };
    const auto testPrefab = [&](const Prefab& prefab, const Mat4& matrix) {
        if (!blocked && !prefab.colliders.empty())
            forEachColliderIn(prefab, matrix, box, test);
    };
    world.pieceGrid.forEachIn(box.footprint(), [&](std::size_t index) {
        const Piece& piece = world.pieces[index];
        if (piece.bounds.overlaps(box) && line.distanceTo(piece.anchor()) <= piece.radius + reach.x)
            testPrefab(world.prefabs[piece.prefab], piece.placement.matrix());
    });
    if (world.hollows.dugIn(box.footprint().grown(HeightPatch::kFinestSpacing)))
        world.hollows.forEachSolidIn(box.footprint(), test);
    if (doors) {
        world.fixtureGrid.forEachIn(box.footprint(), [&](std::size_t index) {
            if (const Piece& piece = world.pieces[index]; !blocked && isDoorAtRest(piece, *doors))
                m_barriers.forEachOf(piece, doors->flags, {}, testPrefab);
        });
    }
    return blocked;
}

bool Walls::isDoorAtRest(const Piece& piece, const Doors& doors) const
{
    // For the news to be stored and sent, and for the moves that were made meanwhile to come back.
    constexpr Seconds kNewsTakes{3};
    constexpr Seconds kLongestClip{10};
    const Armature& armature = *m_world->prefabs[piece.prefab].armature;
    Seconds takes{};
    for (const Motion& motion : armature.motions) {
        if (motion.repeats)
            return false;
        takes = std::max(takes, Seconds(motion.seconds));
    }
    for (const std::optional<Playback>& playback : armature.playbacks) {
        if (playback && !playback->once)
            return false;
        takes = playback ? std::max(takes, kLongestClip) : takes;
    }
    return piece.thing &&
           std::ranges::all_of(m_world->story.things[*piece.thing].states | std::views::values |
                                   std::views::join,
                               [&](const Condition& condition) {
                                   return doors.age(condition.flag) > takes + kNewsTakes;
                               });
}

} // namespace sf
