#include "streaming/TerrainTile.h"

#include "geometry/Clip.h"
#include "world/GroundPaint.h"

namespace sf {
namespace {

constexpr float kFacetVariation = 0.022F;
constexpr int kCoarsestPavedLevel = 3;

/// Farther away the sea is opaque, and its bed would only fight it for depth.
constexpr int kCoarsestLevelWithSeabed = 1;

/// A tile is culled in this many patches along each side.
constexpr int kPatches = 4;

class TileBuilder {
public:
    TileBuilder(const World& world, UnitKey tile) : m_world(world), m_tile(tile) {}

    UnitContents build() &&
    {
        m_mesh.origin = Vec3(0);
        // Paving comes first, so the ground that it hides fails the depth test unshaded.
        if (m_level <= kCoarsestPavedLevel) {
            m_world.paving.forEachIn(m_patch.area(), m_level == 0 ? Detail::Near : Detail::Far,
                                     [&](const Paving::Slab& slab) { drape(slab); });
        }
        m_patch.forEachTriangleIn(m_patch.area(),
                                  [&](const Triangle& triangle) { addGround(triangle); });
        addSkirts();
        if (m_level > 0)
            drapeRivers();
        if (m_dug)
            addLining();
        sortIntoPatches();
        addLids();
        const Box bounds = m_mesh.bounds;
        return {.meshes = {std::move(m_mesh)},
                .occluders = occluders(),
                .waters = waters(),
                .bounds = bounds};
    }

private:
    void sortIntoPatches()
    {
        std::array<std::vector<std::uint32_t>, std::size_t{kPatches} * kPatches> patches;
        for (const auto triangle : m_mesh.indices | std::views::chunk(3)) {
            Vec2 middle = -m_tile.area().min;
            for (const std::uint32_t index : triangle)
                middle += flat(m_mesh.vertices[index].position) / 3.0F;
            const Cell patch =
                glm::clamp(cellOf(middle, m_tile.size() / kPatches), 0, kPatches - 1);
            patches[patch.y * kPatches + patch.x].append_range(triangle);
        }
        m_mesh.indices.clear();
        for (const std::vector<std::uint32_t>& patch : patches) {
            m_mesh.indices.append_range(patch);
            m_mesh.closeCluster();
        }
    }

    void addLining()
    {
        constexpr Colour kEarth = rgb(0x8A7358);
        m_world.hollows.forEachFaceIn(m_patch.area(), [&](const Hollows::Face& face) {
            const Polygon& polygon = face.polygon;
            const Vec3 normal = facingOf({{polygon[0], polygon[1], polygon.back()}});
            const float variation =
                unitOf(mixed(m_world.seed, cellOf(flat(polygon[0] + polygon[2]), 0.5F))) * 2 - 1;
            const Colour colour =
                kEarth * (1 + 2 * variation * kFacetVariation) * (normal.y > 0.5F ? 1 : 0.85F);
            m_mesh.addPolygon(polygon, [&](Vec3 at) {
                return Corner{at, normal, colour,
                              tagOf(face.indoors ? Finish::Indoor : Finish::Plain)};
            });
        });
    }

    void addLids()
    {
        for (const auto& [polygon, normal, colour] : m_lids)
            addSurface(polygon, normal, colour);
        m_mesh.closeCluster();
        if (!m_lids.empty())
            m_mesh.clusters.back().owner = kLidOfAnInterior;
    }

    /// A river is narrower than a coarse tile's triangles, and would show only in pools.
    void drapeRivers()
    {
        m_world.terrain.waters().forEachReachIn(m_patch.area(), [&](const Waters::Reach& reach) {
            const auto& [from, to] = reach.line;
            const Vec2 ahead = glm::normalize(to - from);
            const Vec2 side = rightOf(ahead) * (reach.radius - 1);
            if (reach.levels.x > m_world.terrain.seaLevel() &&
                reach.line.bounds().grown(reach.radius).overlaps(m_patch.area()))
                drape({{from - side - ahead, from + side - ahead, to + side + ahead,
                        to - side + ahead},
                       inlandWaterColour(m_world.content->sea, reach.depth / 2),
                       -1});
        });
    }

    /// Adds the lake or river that stands over a triangle. Returns whether that hides all of it.
    bool addWater(const Triangle& ground)
    {
        const Waters& waters = m_world.terrain.waters();
        Triangle surface = ground;
        float lowest = kInfinity;
        for (const Vec3 corner : ground.corners) {
            if (const float level = waters.levelAt(flat(corner), 0);
                level > std::max(corner.y, m_world.terrain.seaLevel()))
                lowest = std::min(lowest, level);
        }
        if (std::isinf(lowest))
            return false;
        for (Vec3& corner : surface.corners) {
            const float level = waters.levelAt(flat(corner), 1.5F * HeightPatch::kFinestSpacing);
            corner.y =
                std::isfinite(level) ? level : std::min(lowest, corner.y - Waters::kFreeboard);
        }
        const auto depthAt = [&](Vec3 point) { return point.y - ground.heightAt(flat(point)); };
        const float glint =
            1 + 2 * kFacetVariation * unitOf(mixed(m_world.seed, cellOf(flat(ground.centre()), 1)));
        m_mesh.addPolygon(
            clipped({surface.corners.begin(), surface.corners.end()}, depthAt), [&](Vec3 at) {
                return Corner{at, kUp,
                              inlandWaterColour(m_world.content->sea, depthAt(at)) * glint};
            });
        return std::ranges::all_of(surface.corners,
                                   [&](Vec3 corner) { return depthAt(corner) > 0; });
    }

    std::vector<Occluder> occluders() const
    {
        std::vector<Occluder> dry = occludersUnder(m_patch);
        std::erase_if(dry, [&](const Occluder& occluder) {
            return occluder.top < m_world.terrain.seaLevel();
        });
        return dry;
    }

    std::vector<Rect> waters() const
    {
        std::vector<Rect> wet;
        const float side = m_tile.size() / kPatches;
        forEachCell(m_tile.area().grown(-1), side, [&](Cell cell) {
            Box ground;
            const Rect area = Rect::ofCell(cell, side).grown(-1);
            m_patch.forEachTriangleIn(area, [&](const Triangle& triangle) {
                if (triangle.bounds().min.y < m_world.terrain.seaLevel())
                    ground.include(triangle.bounds());
            });
            if (!ground.empty())
                wet.push_back(ground.footprint());
        });
        return wet.size() == std::size_t{kPatches} * kPatches ? std::vector{m_tile.area()} : wet;
    }

    /// Ground that paving covers is left out, since it would only fail the depth test.
    bool underPaving(const Triangle& triangle) const
    {
        return m_level <= kCoarsestPavedLevel && m_world.paving.hides(triangle) &&
               triangle.bounds().min.y >= m_world.terrain.seaLevel();
    }

    void drape(const Paving::Slab& slab)
    {
        // Coarser tiles are seen from farther away, where depth is less precise.
        const float lift = slab.lift() * (1 + 2 * m_level * m_level);
        const auto layOn = [&](Polygon ground, Vec3 normal) {
            for (std::size_t index = 0; index < slab.corners.size(); ++index) {
                const Vec2 from = slab.corners[index];
                const Vec2 edge = slab.corners[(index + 1) % slab.corners.size()] - from;
                ground =
                    clipped(ground, [&](Vec3 corner) { return cross(flat(corner) - from, edge); });
            }
            for (Vec3& corner : ground)
                corner.y += lift;
            addDry(ground, normal, slab.colour);
        };
        // Cutting a slab along the ground's edges triples its triangles, so it is done only where
        // the ground bends.
        if (const std::optional<float> height = levelHeightUnder(slab.bounds())) {
            Polygon tile;
            for (const Vec2 corner : m_patch.area().corners())
                tile.push_back(lifted(corner, *height));
            return layOn(tile, kUp);
        }
        m_patch.forEachTriangleIn(slab.bounds(), [&](const Triangle& triangle) {
            layOn({triangle.corners.begin(), triangle.corners.end()}, triangle.normal());
        });
    }

    std::optional<float> levelHeightUnder(const Rect& area) const
    {
        constexpr float kLevelWithin = 0.002F;
        Box ground;
        m_patch.forEachTriangleIn(
            area, [&](const Triangle& triangle) { ground.include(triangle.bounds()); });
        return !ground.empty() && ground.size().y < kLevelWithin ? std::optional(ground.max.y)
                                                                 : std::nullopt;
    }

    Colour colourOf(const Triangle& triangle) const
    {
        const Vec3 centre = triangle.centre();
        const float variation = unitOf(mixed(m_world.seed, cellOf(flat(centre), 1))) * 2 - 1;
        return groundColour(m_world, centre, triangle.normal()) * (1 + variation * kFacetVariation);
    }

    void addGround(const Triangle& triangle)
    {
        if ((m_watered && addWater(triangle)) || underPaving(triangle))
            return;
        const Polygon polygon(triangle.corners.begin(), triangle.corners.end());
        addDry(polygon, triangle.normal(), colourOf(triangle));
        if (!m_world.terrain.hasSea() || m_level > kCoarsestLevelWithSeabed)
            return;
        const Colour sand = colourOf(triangle);
        m_mesh.addPolygon(clipped(polygon, [](Vec3 point) { return -point.y; }), [&](Vec3 at) {
            return Corner{at, triangle.normal(), seabedColour(m_world.content->sea, sand, -at.y)};
        });
    }

    void addDry(const Polygon& polygon, Vec3 normal, Colour colour)
    {
        if (!m_dug || polygon.size() < 3)
            return addSurface(polygon, normal, colour);
        auto [open, lids] = m_world.hollows.cut(polygon);
        for (const Polygon& part : open)
            addSurface(part, normal, colour);
        for (Polygon& lid : lids)
            m_lids.emplace_back(std::move(lid), normal, colour);
    }

    void addSurface(const Polygon& polygon, Vec3 normal, Colour colour)
    {
        const bool sea = m_world.terrain.hasSea();
        const Polygon dry = clipped(polygon, [&](Vec3 point) { return sea ? point.y : 1; });
        m_mesh.addPolygon(dry, [&](Vec3 at) {
            return Corner{at, normal, colour * (m_level <= 1 ? groundShade(m_world, flat(at)) : 1)};
        });
    }

    void addSkirts()
    {
        Cell corner{0, 0};
        for (const Cell step : {Cell{0, 1}, Cell{1, 0}, Cell{0, -1}, Cell{-1, 0}}) {
            // The finest tiles are drawn four together, so two sides of each meet an equal.
            const Cell outward{-step.y, step.x};
            const bool meetsEqual =
                m_level == 0 &&
                m_tile.parent() == UnitKey::tile(0, m_tile.cell() + outward).parent();
            for (int quad = 0; quad < HeightPatch::kQuads; quad += 2, corner += 2 * step) {
                if (!meetsEqual)
                    addSkirt(m_patch.positionOf(corner), m_patch.positionOf(corner + step),
                             m_patch.positionOf(corner + 2 * step));
            }
        }
    }

    /// Three triangles under two stretches of the edge.
    void addSkirt(Vec3 from, Vec3 middle, Vec3 to)
    {
        if ((m_world.terrain.hasSea() && std::max({from.y, middle.y, to.y}) < 0) ||
            (m_dug && m_world.hollows.dugIn(Segment{flat(from), flat(to)}.bounds())))
            return;
        const Triangle beside = m_patch.triangleAt(flat(from + middle) / 2.0F);
        const float sag = std::max((from.y + to.y) / 2 - middle.y, 0.0F);
        const Vec3 drop =
            kUp * (sag + std::max(widestGapBelow(from, middle), widestGapBelow(middle, to)));
        const auto corner = [normal = beside.normal(), colour = colourOf(beside)](Vec3 position) {
            return Corner{position, normal, colour};
        };
        m_mesh.addPolygon(std::array{middle, from, from - drop, to - drop, to}, corner);
    }

    /// How far below a stretch of this tile's edge a neighbour's edge can lie, at any level. A
    /// skirt is hidden underground, but a renderer still pays for its pixels.
    float widestGapBelow(Vec3 from, Vec3 to) const
    {
        constexpr float kOverlapPerMetre = 0.02F;
        const Vec2 along = glm::abs(flat(to - from)) / m_patch.spacing();
        float gap = 0;
        for (int level = 0; level <= kCoarsestLevel; ++level) {
            const float spacing = HeightPatch::kFinestSpacing * static_cast<float>(1 << level);
            const int steps = 1 << std::max(m_level - level, 0);
            for (int step = 0; step <= steps; ++step) {
                const Vec3 point = glm::mix(from, to, static_cast<float>(step) / steps);
                const float past = glm::fract(glm::dot(flat(point), along) / spacing);
                // At the stretch's ends, a corner of theirs is one of ours.
                if (past == 0 && step % steps == 0)
                    continue;
                const Vec2 before = flat(point) - along * past * spacing;
                float theirs = m_world.terrain.heightAt(before);
                if (past > 0)
                    theirs =
                        glm::mix(theirs, m_world.terrain.heightAt(before + along * spacing), past);
                gap = std::max(gap, point.y - theirs);
            }
        }
        return gap + kOverlapPerMetre * m_patch.spacing();
    }

    const World& m_world;
    UnitKey m_tile;
    int m_level = m_tile.level;
    HeightPatch m_patch{m_world.terrain, m_tile.cell() * HeightPatch::kQuads,
                        m_tile.size() / HeightPatch::kQuads};
    bool m_dug = m_level == 0 && m_world.hollows.dugIn(m_patch.area().grown(1));
    bool m_watered = m_world.terrain.waters().anyIn(m_patch.area());
    std::vector<std::tuple<Polygon, Vec3, Colour>> m_lids;
    Mesh m_mesh;
};

} // namespace

UnitContents buildTerrainTile(const World& world, UnitKey tile)
{
    return TileBuilder(world, tile).build();
}

} // namespace sf
