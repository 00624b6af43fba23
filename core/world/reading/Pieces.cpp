#include "world/reading/Sections.h"

namespace sf::reading {
namespace {

constexpr std::size_t kMostPieces = 500'000;
constexpr std::size_t kMostLamps = 500'000;
constexpr float kLargestRadius = 500;

/// A model with a floor at ground level is raised this much, to lie over the ground and its paving.
constexpr float kFloorLift = 0.04F;

constexpr std::string_view kLooseRegion = "other";

/// Where a piece stands, before the ground is final.
struct Footing {
    Vec2 groundAt{};        ///< The point whose ground it counts from,
    std::optional<float> y; ///< unless it counts from this.
    float above = 0;
};

Footing footingOf(const Table& table)
{
    const Table::Position position = table.position("at");
    return {position.at, position.y, table.number("above", {-500, 500}, 0)};
}

/// Places pieces in two passes: pads change the ground, so heights wait until all pads are known.
class PieceReader {
public:
    PieceReader(const Files& files, Shelf& shelf, World& world)
        : m_files(files), m_shelf(shelf), m_world(world)
    {
    }

    /// Reads the pieces, rows and scenes in `table` into the newest region.
    void readContents(const Table& table)
    {
        const auto readEach = [&](std::string_view key, const char* what, auto read) {
            m_files.attempt([&] {
                for (const Table& each : table.tables(key, what))
                    m_files.attempt([&] { (this->*read)(each); });
            });
        };
        readEach("piece", "a piece", &PieceReader::readPiece);
        readEach("row", "a row", &PieceReader::readRow);
        readEach("scene", "a scene", &PieceReader::readScene);
    }

    void settle()
    {
        for (std::size_t index = 0; index < m_world.pieces.size(); ++index) {
            Piece& piece = m_world.pieces[index];
            const Prefab& prefab = m_world.prefabs[piece.prefab];
            const auto [groundAt, y, above] = m_footings[index];
            piece.placement.position.y = (y ? *y : m_world.onGround(groundAt).y) + above;
            const Mat4 matrix = piece.placement.matrix();
            for (const Vec2 corner : prefab.bounds.footprint().corners()) {
                piece.bounds.include(transformed(matrix, lifted(corner, prefab.bounds.min.y)));
                piece.bounds.include(transformed(matrix, lifted(corner, prefab.bounds.max.y)));
            }
            m_world.pieceGrid.insert(index, piece.bounds.footprint());
            for (const Light& light : prefab.lights) {
                const Vec3 position = transformed(matrix, light.position);
                m_world.lampGrid.insert(m_world.lamps.size(), Rect::around(flat(position), 0));
                m_world.lamps.push_back(
                    {{position, light.colour, light.range * piece.placement.scale},
                     index,
                     prefab.interiorAt(light.position).transform([&](auto box) {
                         return Interior{index, box};
                     })});
            }
            for (const Seat& seat : prefab.seats) {
                const Seat placed = seat.movedBy(matrix);
                m_world.seatGrid.insert(m_world.seats.size(),
                                        Rect::around(flat(placed.position), 0));
                m_world.seats.push_back(placed);
            }
        }
    }

private:
    void readPiece(const Table& table)
    {
        table.allow({"prefab", "at", "above", "turn", "scale", "name", "priority", "pad", "clear",
                     "any_height"});
        const std::vector<std::size_t> prefabs = m_shelf.namedIn(table);
        if (prefabs.size() > 1)
            table.refuse("prefab", "a piece has one prefab; only rows and scatter take a list");
        const Footing footing = footingOf(table);
        place(table, prefabs.front(), table.angle("turn"), footing);
    }

    Path pathOf(const Table& row) const
    {
        if (row.has("road") == row.has("points"))
            row.refuse("road", "a row needs either 'road' or 'points'");
        return row.has("points") ? Path(row.points("points"))
                                 : roadNamed(m_files, row, "road", row.text("road"), m_world).path;
    }

    void readRow(const Table& row)
    {
        row.allow({"prefab", "road", "points", "from", "to", "every", "offset", "jitter", "above",
                   "turn", "scale", "priority", "pad", "clear", "any_height"});
        const std::vector<std::size_t> prefabs = m_shelf.namedIn(row);
        const Path path = pathOf(row);
        const float every = row.number("every", {0.1F, 10000});
        const float from = row.number("from", {0, std::floor(path.length())}, 0);
        const float to = std::min(row.number("to", {from, 1e6F}, path.length()), path.length());
        const float offset = row.number("offset", {-500, 500}, 0);
        const float jitter = row.number("jitter", {0, 50}, 0);
        const float above = row.number("above", {-500, 500}, 0);
        Random random(mixed(m_world.seed, cellOf(path.pointAt(from) + offset, 0.1F)));

        const auto count = static_cast<std::size_t>((to - from) / every + 1.001F);
        for (std::size_t index = 0; index < count; ++index) {
            const float distance = from + every * index;
            const Vec2 right = rightOf(path.directionAt(distance));
            const Vec2 at =
                path.pointAt(distance) + right * offset + random.within(Rect::around({}, jitter));
            // A prefab's front is its +z, and turns towards the line.
            const float turn = headingOf(offset < 0 ? -right : right) + row.angle("turn");
            place(row, prefabs[index % prefabs.size()], turn, {at, std::nullopt, above});
        }
    }

    void readScene(const Table& table)
    {
        table.allow({"model", "at", "above", "turn", "scale", "priority", "solid", "pad", "clear",
                     "any_height"});
        const Footing footing = footingOf(table);
        const Placement whole{lifted(footing.groundAt, footing.above), table.angle("turn"),
                              table.number("scale", kScale, 1)};
        const std::size_t first = m_footings.size();
        bool floored = false;
        float reach = 0;
        for (const auto& object :
             m_files.intake().import(table, gltf::As::Scene, m_files.folder()).objects) {
            const std::size_t prefab = m_shelf.forObject(table, object);
            const Vec3 origin = -Vec3(m_world.prefabs[prefab].parts.front().transform[3]);
            const Vec3 at = transformed(whole.matrix() * object.placement.matrix(), origin);
            Piece& piece =
                add(table, prefab,
                    {at, whole.turn + object.placement.turn, whole.scale * object.placement.scale},
                    {footing.groundAt, footing.y, at.y});
            piece.name = object.name;
            floored = floored || m_world.prefabs[prefab].hasFloorAt(-at.y / piece.placement.scale);
            reach = std::max(reach, glm::distance(piece.anchor(), footing.groundAt) + piece.radius);
        }
        for (Footing& each : std::span(m_footings).subspan(first))
            each.above += floored ? kFloorLift : 0;
        shapeGround(table, footing, std::min(reach, kLargestRadius), !footing.y, !footing.y);
    }

    void place(const Table& table, std::size_t prefabIndex, float turn, const Footing& footing)
    {
        const Prefab& prefab = m_world.prefabs[prefabIndex];
        const float scale = table.number("scale", kScale, 1);
        Piece& piece = add(table, prefabIndex, {lifted(footing.groundAt, 0), turn, scale}, footing);
        piece.name = table.text("name", prefab.name);
        piece.shadesGround = prefab.pad;
        m_footings.back().above += prefab.hasFloorAt(0) ? kFloorLift : 0;
        const Vec2 reach = glm::max(-prefab.footprint.min, prefab.footprint.max);
        shapeGround(table, footing, glm::length(reach) * scale, prefab.pad && !footing.y, false);
    }

    Piece& add(const Table& table, std::size_t prefabIndex, const Placement& placement,
               const Footing& footing)
    {
        const Prefab& prefab = m_world.prefabs[prefabIndex];
        m_lamps += prefab.lights.size() + prefab.seats.size();
        if (m_world.pieces.size() == kMostPieces || m_lamps > kMostLamps)
            throw GivingUp(
                {table.source(), std::format("a world may have {} pieces, and {} lamps and seats",
                                             kMostPieces, kMostLamps)});
        const Vec2 at = flat(placement.position);
        requireInside(m_world, at, table, "at");
        Region& region = m_world.regions.back();
        const float radius = prefab.radius * placement.scale;
        if (radius > kLargestRadius)
            table.refuse("scale",
                         std::format("\"{}\" would reach {:.0f} m from its anchor, and a piece may "
                                     "reach {}; check its scale",
                                     prefab.name, radius, kLargestRadius));

        m_world.pieces.push_back(
            {.id = mixed(mixed(mixed(m_world.seed, region.name), prefab.name),
                         cellOf(at - region.origin + 0.005F, 0.01F)),
             .prefab = prefabIndex,
             .region = m_world.regions.size() - 1,
             .priority = table.choice<Priority>("priority", kPriorityNames, prefab.priority),
             .anyHeight = table.flag("any_height", false),
             .placement = placement,
             .source = table.source(),
             .radius = radius});
        m_footings.push_back(footing);
        region.bounds.include(at - radius);
        region.bounds.include(at + radius);
        ++region.pieces;
        return m_world.pieces.back();
    }

    /// Reads "pad" and "clear", which are each true, false or a radius.
    void shapeGround(const Table& table, const Footing& footing, float radius, bool usuallyPads,
                     bool usuallyClears)
    {
        const auto radiusFor = [&](std::string_view key, bool usually) {
            if (table.hasNumber(key))
                return std::optional(table.number(key, {0, kLargestRadius}));
            return table.flag(key, usually) ? std::optional(radius) : std::nullopt;
        };
        if (const std::optional<float> pad = radiusFor("pad", usuallyPads))
            m_world.terrain.addPad(footing.groundAt, *pad, footing.y);
        if (const std::optional<float> clear = radiusFor("clear", usuallyClears)) {
            m_world.clearingGrid.insert(m_world.clearings.size(),
                                        Rect::around(footing.groundAt, *clear));
            m_world.clearings.push_back({footing.groundAt, *clear});
        }
    }

    const Files& m_files;
    Shelf& m_shelf;
    World& m_world;
    std::vector<Footing> m_footings; ///< For each piece.
    std::size_t m_lamps = 0;
};

Region readRegion(const Table& table, const World& world)
{
    if (sameName(table.text("name"), kLooseRegion))
        table.refuse("name",
                     std::format("\"{}\" is kept for pieces that have no region", kLooseRegion));
    Region region{.name = table.uniqueName(world.regions),
                  .source = table.source(),
                  .origin = table.pair("origin", kCoordinate, Vec2(0)),
                  .budget = Region::Budget{.triangles = world.budget.triangles}};
    if (const std::optional<Table> budget = table.table("budget", "a region's budget")) {
        budget->allow({"triangles", "memory_mib"});
        region.budget = {budget->whole("triangles", 0, 1'000'000'000, region.budget->triangles),
                         budget->number("memory_mib", {0, 100'000}, region.budget->mebibytes)};
    }
    return region;
}

} // namespace

void readPieces(const Files& files, Shelf& shelf, World& world)
{
    PieceReader reader(files, shelf, world);
    files.readEach("region", "a region", [&](const Table& region) {
        files.attempt([&] {
            region.allow({"name", "origin", "budget", "piece", "row", "scene", "road", "paving",
                          "place", "vehicle", "crowd"});
        });
        world.regions.push_back(readRegion(region, world));
        reader.readContents(region.atItsOrigin());
    });
    world.regions.push_back({std::string(kLooseRegion), world.source});
    for (const Table& top : files.tops())
        reader.readContents(top);
    if (world.regions.back().pieces == 0)
        world.regions.pop_back();
    reader.settle();
}

} // namespace sf::reading
