#include "world/land/Hollows.h"

namespace sf {
namespace {

/// Ground that is no higher than this over a floor is that floor.
constexpr float kShallowest = 0.05F;
/// Walls follow the ground in strips this wide, and all is lit at corners this far apart.
constexpr float kWallStrip = 1;
constexpr float kLiningSquare = 2;

/// The part of a hollow that the ground gives way to. With `lidToo`, and all above it.
Box emptiedBy(const Hollow& hollow, bool lidToo)
{
    Box box = hollow.box();
    box.min.y = kShallowest;
    box.max.y += lidToo ? 10'000 : 0;
    return box;
}

/// Calls `visit(Rect)` for each part of `area`, cut into a grid no coarser than `side`.
void forEachPartOf(const Rect& area, float side, const auto& visit)
{
    const Vec2 parts = glm::max(glm::ceil((area.max - area.min) / side), 1.0F);
    forEachCell({Vec2(0), parts - 1.0F}, 1, [&](Cell part) {
        visit(Rect{glm::mix(area.min, area.max, Vec2(part) / parts),
                   glm::mix(area.min, area.max, Vec2(part + 1) / parts)});
    });
}

} // namespace

Hollows::Hollows(std::vector<Hollow> all, const Terrain& terrain) : m_all(std::move(all))
{
    if (m_all.empty())
        return;
    GroundSampler ground(terrain);
    for (const auto& [index, hollow] : std::views::enumerate(m_all)) {
        bool dug = false;
        forEachPartOf(hollow.box().footprint(), kLiningSquare, [&](const Rect& part) {
            const Vec3 floor = transformed(hollow.placement.matrix(), lifted(part.centre(), 0));
            dug = dug || ground.heightAt(flat(floor)) > floor.y + kShallowest;
        });
        m_dug.push_back(dug);
        m_grid.insert(index, hollow.footprint());
        if (dug)
            m_dugGrid.insert(index, hollow.footprint());
    }
    for (std::size_t index = 0; index < m_all.size(); ++index) {
        if (m_dug[index]) {
            line(index, ground);
            cutGround(m_all[index], terrain);
        }
    }
}

void Hollows::line(std::size_t index, GroundSampler& ground)
{
    const Hollow& hollow = m_all[index];
    const Mat4 matrix = hollow.placement.matrix();
    const Rect floor = hollow.box().footprint();
    const auto at = [&](Vec2 local, float y) { return transformed(matrix, lifted(local, y)); };
    const auto depthOf = [&](Vec3 point) { return ground.heightAt(flat(point)) - point.y; };
    const auto addBuried = [&](const Polygon& polygon, Vec3 outward) {
        addFace(index, clipped(polygon, depthOf), outward);
    };

    forEachPartOf(floor, kLiningSquare, [&](const Rect& part) {
        const auto [a, b, c, d] = part.corners();
        const float top = hollow.size.y;
        addBuried({at(d, top), at(c, top), at(b, top), at(a, top)}, kUp);
        const auto onFloor = [&](Vec2 local) {
            const float rise =
                hollow.rampTop.value_or(hollow.placement.position.y) - hollow.placement.position.y;
            return at(local, rise * (floor.max.y - local.y) / hollow.size.z);
        };
        addFace(index, {onFloor(a), onFloor(b), onFloor(c), onFloor(d)}, -kUp);
    });
    const std::array corners = floor.corners();
    for (std::size_t side = 0; side < corners.size(); ++side) {
        const Vec2 from = corners[side];
        const Vec2 along = glm::normalize(corners[(side + 1) % corners.size()] - from);
        const float length = side % 2 == 0 ? hollow.size.z : hollow.size.x;
        const Vec3 outward = glm::mat3(matrix) * lifted(rightOf(along), 0);
        forEachPartOf({Vec2(0), Vec2(length, 1)}, kWallStrip, [&](const Rect& strip) {
            const Vec2 left = from + along * strip.max.x;
            const Vec2 right = from + along * strip.min.x;
            addBuried(
                {at(left, 0), at(right, 0), at(right, hollow.size.y), at(left, hollow.size.y)},
                outward);
        });
    }
}

/// Leaves out what opens into another hollow.
void Hollows::addFace(std::size_t owner, const Polygon& polygon, Vec3 outward)
{
    if (polygon.size() < 3)
        return;
    Rect area;
    for (const Vec3 corner : polygon)
        area.include(flat(corner));
    std::vector<Polygon> parts{polygon};
    m_dugGrid.forEachIn(area.grown(kShallowest), [&](std::size_t other) {
        if (other == owner)
            return;
        const auto local = [&](Vec3 corner) {
            return m_all[other].placement.localOf(corner + outward * kShallowest);
        };
        for (const Polygon& part : std::exchange(parts, {}))
            parts.append_range(cutBy(part, m_all[other].box(), local).outside);
    });
    for (Polygon& part : parts) {
        addSolid(part);
        const Vec2 first = glm::floor(flat(part.front())) + 0.5F;
        m_liningGrid.insert(m_lining.size(), {first, first});
        m_lining.push_back({std::move(part), m_all[owner].indoors});
    }
}

void Hollows::addSolid(const Polygon& polygon)
{
    constexpr float kSliver = 1e-4F;
    for (std::size_t next = 2; next < polygon.size(); ++next) {
        const Triangle triangle{{polygon[0], polygon[next - 1], polygon[next]}};
        if (glm::length(glm::cross(polygon[next - 1] - polygon[0], polygon[next] - polygon[0])) <
            kSliver)
            continue;
        m_solidGrid.insert(m_solids.size(), triangle.bounds().footprint());
        m_solids.push_back(triangle);
    }
}

void Hollows::cutGround(const Hollow& hollow, const Terrain& terrain)
{
    forEachCell(hollow.footprint(), kCellSize, [&](Cell cell) {
        const HeightPatch patch(terrain, cell * HeightPatch::kQuads);
        forEachCell(hollow.footprint(), HeightPatch::kFinestSpacing, [&](Cell quad) {
            if (cellOf(Vec2(quad), HeightPatch::kQuads) != cell ||
                !m_cutQuads.insert(packed(quad)).second)
                return;
            for (const Triangle& triangle : patch.trianglesOf(quad - cell * HeightPatch::kQuads)) {
                const auto [open, lids] = cut({triangle.corners.begin(), triangle.corners.end()});
                for (const std::vector<Polygon>* parts : {&open, &lids})
                    std::ranges::for_each(*parts, std::bind_front(&Hollows::addSolid, this));
            }
        });
    });
}

Hollows::Remains Hollows::cut(const Polygon& ground) const
{
    Rect area;
    for (const Vec3 corner : ground)
        area.include(flat(corner));
    Remains remains{{ground}};
    m_dugGrid.forEachIn(area, [&](std::size_t index) {
        const Hollow& hollow = m_all[index];
        const auto local = [&](Vec3 corner) { return hollow.placement.localOf(corner); };
        for (const Polygon& part : std::exchange(remains.open, {})) {
            Cut over = cutBy(part, emptiedBy(hollow, true), local);
            remains.open.append_range(over.outside);
            if (!over.inside.empty())
                remains.lids.push_back(std::move(over.inside));
        }
        for (const Polygon& lid : std::exchange(remains.lids, {}))
            remains.lids.append_range(cutBy(lid, emptiedBy(hollow, false), local).outside);
    });
    return remains;
}

bool Hollows::opens(Vec3 ground, bool lidsOff) const
{
    return !m_lining.empty() &&
           m_dugGrid.anyIn({flat(ground), flat(ground)}, [&](std::size_t index) {
               return emptiedBy(m_all[index], lidsOff)
                          .distanceTo(m_all[index].placement.localOf(ground)) == 0;
           });
}

std::optional<std::size_t> Hollows::interiorAt(Vec3 point, float margin) const
{
    std::optional<std::size_t> found;
    if (m_all.empty())
        return found;
    m_grid.anyIn(Rect::around(flat(point), margin), [&](std::size_t index) {
        if (m_all[index].indoors && m_all[index].distanceTo(point) <= (m_dug[index] ? margin : 0))
            found = index;
        return found.has_value();
    });
    return found;
}

std::optional<float> Hollows::floorAt(Vec3 point) const
{
    // A body may be this far into a wall or a floor before it is pushed out.
    constexpr float kMargin = 0.5F;
    std::optional<float> lowest;
    if (m_lining.empty())
        return lowest;
    m_dugGrid.forEachIn(Rect::around(flat(point), kMargin), [&](std::size_t index) {
        if (m_all[index].distanceTo(point) <= kMargin)
            lowest = std::min(lowest.value_or(kInfinity), m_all[index].placement.position.y);
    });
    return lowest;
}

} // namespace sf
