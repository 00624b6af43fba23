#include "view/QuadBatch.h"

namespace sf {
namespace {

/// The ground's facets are 4 m wide, so a longer quad would cut through them.
constexpr float kLongestOnGround = 2.6F;

/// Each vertex's position selects one of the instance's four corners.
Mesh quadMesh()
{
    Mesh mesh;
    mesh.addPolygon(
        std::array{Corner{{0, 0, 0}}, Corner{{1, 0, 0}}, Corner{{1, 1, 0}}, Corner{{0, 1, 0}}});
    return mesh;
}

int partsOf(float length)
{
    return std::max(1, static_cast<int>(std::ceil(length / kLongestOnGround)));
}

} // namespace

QuadBatch::QuadBatch(MeshStore& meshes) : m_quads{meshes.add(quadMesh())} {}

void QuadBatch::begin(const Frame& frame, const World& world)
{
    constexpr float kFarthestOffMiddle = 10;
    m_world = &world;
    const Wilds* wilds = world.wildsNear(flat(frame.player.avatar.feet));
    m_floor = wilds && wilds->holds(frame.player.avatar.feet) ? wilds->floor : std::nullopt;
    m_eye = frame.eye().position;
    m_right = lifted(rightOf(directionOf(frame.eye().heading)), 0);
    m_up = glm::cross(m_right, frame.eye().forward());
    if (std::exchange(m_groundOf, world.fingerprint) != world.fingerprint ||
        glm::distance(m_focus, frame.focus) > kFarthestOffMiddle) {
        m_focus = frame.focus;
        m_ground.reset();
    }
}

void QuadBatch::add(const Quad& corners, const Tint& tint, Vec4 alphas, bool round)
{
    Instance row = Instance::of(
        {Vec4(corners[0], 0), Vec4(corners[1], 0), Vec4(corners[2], 0), Vec4(corners[3], 1)},
        {tint.colour, tint.cover + (round ? 2 : 0)});
    row.data = alphas * tint.alpha;
    if (tint.alpha > 0.004F)
        m_quads.table.add(row);
}

void QuadBatch::addGlow(Vec3 at, float radius, const Tint& tint, float tallness)
{
    // One beside the camera would fill the picture, and cost as much as the rest of it.
    const float shown = std::min(radius, 0.16F * glm::distance(at, m_eye));
    const Vec3 right = m_right * shown;
    const Vec3 up = m_up * shown * tallness;
    add({at - right - up, at + right - up, at + right + up, at - right + up}, tint, Vec4(1), true);
}

void QuadBatch::addStreak(Vec3 from, Vec3 to, float width, const Tint& tint)
{
    const Vec3 across = glm::cross(to - from, m_eye - from);
    const Vec3 half = across * (width / 2 / std::max(glm::length(across), 1e-6F));
    add({from - half, from + half, to + half * 0.3F, to - half * 0.3F}, tint, {1, 1, 0, 0});
}

void QuadBatch::addBar(Vec3 at, const Rect& area, const Tint& tint)
{
    Quad corners;
    std::ranges::transform(area.corners(), corners.begin(),
                           [&](Vec2 corner) { return at + m_right * corner.x + m_up * corner.y; });
    add(corners, tint);
}

Vec3 QuadBatch::onGround(Vec2 point) const
{
    if (m_floor)
        return lifted(point, *m_floor);
    if (!m_ground)
        m_ground.emplace(m_world->terrain,
                         cellOf(m_focus, HeightPatch::kFinestSpacing) - HeightPatch::kQuads / 2);
    if (m_ground->area().distanceTo(point) > 0)
        return m_world->onGround(point);
    return lifted(point, m_ground->triangleAt(point).heightAt(point));
}

void QuadBatch::addArc(Vec2 centre, Vec2 radii, const Tint& tint, Vec2 alphas, float heading,
                       float degrees)
{
    const float angle = glm::radians(degrees);
    const int wedges = std::max(partsOf(angle * radii.y), static_cast<int>(degrees / 16));
    const int rings = partsOf(radii.y - radii.x);
    for (int ring = 0; ring < rings; ++ring) {
        const Vec2 shares = Vec2(ring, ring + 1) / static_cast<float>(rings);
        const Vec2 reach = radii.x + shares * (radii.y - radii.x);
        const Vec2 alpha = alphas.x + shares * (alphas.y - alphas.x);
        std::array<Vec3, 2> last{};
        for (int wedge = 0; wedge <= wedges; ++wedge) {
            const Vec2 out = directionOf(heading + angle * (1.0F * wedge / wedges - 0.5F));
            const std::array edge{overGround(centre + out * reach.x),
                                  overGround(centre + out * reach.y)};
            if (wedge > 0)
                add({last[0], edge[0], edge[1], last[1]}, tint,
                    {alpha.x, alpha.x, alpha.y, alpha.y});
            last = edge;
        }
    }
}

void QuadBatch::addStrip(const Segment& line, float width, const Tint& tint)
{
    const int parts = partsOf(glm::distance(line.from, line.to));
    const Vec2 step = (line.to - line.from) / static_cast<float>(parts);
    const Vec2 half = rightOf(directionOf(headingOf(step))) * width / 2.0F;
    for (int part = 0; part < parts; ++part) {
        const Vec2 at = line.from + step * static_cast<float>(part);
        add({overGround(at - half), overGround(at + half), overGround(at + step + half),
             overGround(at + step - half)},
            tint);
    }
}

} // namespace sf
