#include "world/reading/Sections.h"

namespace sf::reading {
namespace {

constexpr std::size_t kMostPieces = 500'000;
constexpr float kLargestRadius = 500;
constexpr std::string_view kLooseRegion = "other";

/// Places pieces in two passes: pads change the ground, so heights wait until all pads are known.
class PieceReader {
public:
    explicit PieceReader(World& world) : m_world(world) {}

    /// Reads the pieces and rows in `table` into the newest region.
    void readContents(const Table& table)
    {
        for (const Table& piece : table.tables("piece", "a piece"))
            readPiece(piece);
        for (const Table& row : table.tables("row", "a row"))
            readRow(row);
    }

    void settle()
    {
        for (std::size_t index = 0; index < m_world.pieces.size(); ++index) {
            Piece& piece = m_world.pieces[index];
            const Prefab& prefab = m_world.prefabs[piece.prefab];
            Placement& placement = piece.placement;
            placement.position.y = m_heights[index].value_or(m_world.onGround(piece.anchor()).y);
            const Mat4 matrix = placement.matrix();
            for (const Vec2 corner : prefab.bounds.footprint().corners()) {
                piece.bounds.include(transformed(matrix, lifted(corner, prefab.bounds.min.y)));
                piece.bounds.include(transformed(matrix, lifted(corner, prefab.bounds.max.y)));
            }
            m_world.pieceGrid.insert(index, piece.bounds.footprint());
            for (const Light& light : prefab.lights) {
                const Vec3 position = transformed(matrix, light.position);
                m_world.lampGrid.insert(m_world.lamps.size(), Rect::around(flat(position), 0));
                m_world.lamps.push_back({{position, light.colour, light.range * placement.scale},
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
        table.allow({"prefab", "at", "turn", "scale", "name", "priority"});
        const std::vector<std::size_t> prefabs = prefabsNamedIn(table, m_world);
        if (prefabs.size() > 1)
            table.refuse("prefab", "a piece has one prefab; only rows and scatter take a list");
        const std::vector<float> at = table.numbers("at", kCoordinate, 2, 3);
        add(table, prefabs.front(), m_world.regions.back().origin + Vec2(at.front(), at.back()),
            table.angle("turn"), at.size() == 3 ? std::optional(at[1]) : std::nullopt);
    }

    Path pathOf(const Table& row) const
    {
        if (row.has("road") == row.has("points"))
            row.refuse("road", "a row needs either 'road' or 'points'");
        if (row.has("points")) {
            std::vector<Vec2> points = row.points("points");
            for (Vec2& point : points)
                point += m_world.regions.back().origin;
            return Path(points);
        }
        return roadNamed(row, "road", row.text("road"), m_world).path;
    }

    void readRow(const Table& row)
    {
        row.allow({"prefab", "road", "points", "from", "to", "every", "offset", "jitter", "turn",
                   "scale", "priority"});
        const std::vector<std::size_t> prefabs = prefabsNamedIn(row, m_world);
        const Path path = pathOf(row);
        const float every = row.number("every", {0.1F, 10000});
        const float from = row.number("from", {0, std::floor(path.length())}, 0);
        const float to = std::min(row.number("to", {from, 1e6F}, path.length()), path.length());
        const float offset = row.number("offset", {-500, 500}, 0);
        const float jitter = row.number("jitter", {0, 50}, 0);
        Random random(mixed(m_world.seed, cellOf(path.pointAt(from) + offset, 0.1F)));

        const auto count = static_cast<std::size_t>((to - from) / every + 1.001F);
        for (std::size_t index = 0; index < count; ++index) {
            const float distance = from + every * index;
            const Vec2 right = rightOf(path.directionAt(distance));
            const Vec2 at =
                path.pointAt(distance) + right * offset + random.within(Rect::around({}, jitter));
            // A prefab's front is its +z, and turns towards the line.
            const float turn = headingOf(offset < 0 ? -right : right) + row.angle("turn");
            add(row, prefabs[index % prefabs.size()], at, turn, std::nullopt);
        }
    }

    void add(const Table& table, std::size_t prefabIndex, Vec2 at, float turn,
             std::optional<float> y)
    {
        if (m_world.pieces.size() == kMostPieces)
            table.refuse("prefab", std::format("a world may have {} pieces", kMostPieces));
        requireInside(m_world, at, table, "at");
        const Prefab& prefab = m_world.prefabs[prefabIndex];
        Region& region = m_world.regions.back();
        const float scale = table.number("scale", kScale, 1);
        const float radius = prefab.radius * scale;
        if (radius > kLargestRadius)
            table.refuse("scale",
                         std::format("a piece may reach {} m from its anchor", kLargestRadius));

        m_world.pieces.push_back(
            {.id = mixed(mixed(mixed(m_world.seed, region.name), prefab.name),
                         cellOf(at - region.origin + 0.005F, 0.01F)),
             .name = table.text("name", prefab.name),
             .prefab = prefabIndex,
             .region = m_world.regions.size() - 1,
             .priority = table.choice<Priority>("priority", kPriorityNames, prefab.priority),
             .placement = {lifted(at, 0), turn, scale},
             .source = table.source(),
             .radius = radius});
        m_heights.push_back(y);
        region.bounds.include(at - radius);
        region.bounds.include(at + radius);
        ++region.pieces;
        if (prefab.pad && !y) {
            const Vec2 reach = glm::max(-prefab.footprint.min, prefab.footprint.max);
            m_world.terrain.addPad(at, glm::length(reach) * scale);
        }
    }

    World& m_world;
    std::vector<std::optional<float>> m_heights; ///< For each piece; empty if it is on the ground.
};

} // namespace

void readPieces(const Files& files, World& world)
{
    PieceReader reader(world);
    for (const Table& region : tablesOf(files, "region", "a region")) {
        region.allow({"name", "origin", "piece", "row"});
        if (sameName(region.text("name"), kLooseRegion))
            region.refuse(
                "name", std::format("\"{}\" is kept for pieces that have no region", kLooseRegion));
        world.regions.push_back(
            {region.uniqueName(world.regions), region.pair("origin", kCoordinate, Vec2(0))});
        reader.readContents(region);
    }
    world.regions.push_back({std::string(kLooseRegion)});
    for (const Table& file : files)
        reader.readContents(file);
    if (world.regions.back().pieces == 0)
        world.regions.pop_back();
    reader.settle();
}

} // namespace sf::reading
