#include "world/reading/PieceIds.h"
#include "world/reading/Sections.h"

namespace sf::reading {
namespace {

constexpr std::size_t kMostPieces = 500'000;
constexpr std::size_t kMostLamps = 500'000;
constexpr float kLargestRadius = 500;

/// No camera gets under a piece that is nearer to the ground than this.
constexpr float kLowestView = 0.5F;

/// A piece that stands on the ground may still reach out over a drop, if its radius is over this.
constexpr float kShortestSpan = 3;

/// `readThings` reads these, once every piece is known.
constexpr std::array<std::string_view, 4> kKeysOfThings{"actions", "dialogue", "route", "round"};

constexpr std::string_view kLooseRegion = "other";

/// Where a piece stands, before the ground is final.
struct Footing {
    Vec2 groundAt{};        ///< The point whose ground it counts from,
    std::optional<float> y; ///< unless it counts from this.
    float above = 0;
};

Footing footingOf(const TomlTable& table)
{
    const TomlTable::Position position = table.position("at");
    return {position.at, position.y,
            table.number("above", kLift, 0) + (position.y ? 0 : table.frame().position.y)};
}

/// From its anchor to its edge, horizontally.
float radiusOf(const Prefab& prefab, const Placement& placement)
{
    return placement.upright() ? prefab.radius * placement.scale
                               : boundsWhenPlaced(prefab.bounds, placement.movedTo({}))
                                     .footprint()
                                     .farthestFrom({});
}

/// Places pieces in two passes: pads change the ground, so heights wait until all pads are known.
class PieceReader {
public:
    PieceReader(const WorldFiles& files, PrefabLibrary& library, World& world)
        : m_files(files), m_library(library), m_world(world), m_ids(files, world)
    {
    }

    /// Reads the pieces, rows and scenes in `table` into the newest region.
    void readContents(const TomlTable& table)
    {
        const auto readEach = [&](Key key, const char* what, auto read) {
            m_files.attempt([&] {
                for (const TomlTable& each : table.tables(key, what))
                    readOrLeaveOut(each, read);
            });
        };
        readEach("piece", "a piece", &PieceReader::readPiece);
        readEach("row", "a row", &PieceReader::readRow);
        readEach("scene", "a scene", &PieceReader::readScene);
    }

    std::vector<LivelyPiece> settle()
    {
        GroundSampler ground(m_world.terrain);
        for (auto [index, piece] : std::views::enumerate(m_world.pieces)) {
            Prefab& prefab = m_world.prefabs[piece.prefab];
            const auto [groundAt, y, above] = m_footings[index];
            const bool afloat = prefab.body && prefab.body->floats && !y;
            const float waterline = afloat ? m_world.terrain.waterAt(groundAt) -
                                                 prefab.body->centre.y * piece.placement.scale
                                           : -kInfinity;
            piece.placement.position.y =
                (y ? *y : std::max(ground.heightAt(groundAt), waterline)) + above;
            piece.bounds = boundsWhenPlaced(prefab.bounds, piece.placement);
            m_world.pieceGrid.insert(index, piece.bounds.footprint());
            if (prefab.armature && !prefab.roams())
                m_world.fixtureGrid.insert(
                    index, boundsWhenPlaced(prefab.armature->reach, piece.placement).footprint());
            if (prefab.body) {
                piece.body = m_world.bodies.size();
                m_world.bodies.push_back(index);
            }
            if (!prefab.interiors.empty())
                m_world.interiorGrid.insert(index, piece.bounds.footprint());
            const auto raised = [&] {
                return (y || above > 0 || piece.radius > kShortestSpan) &&
                       piece.bounds.min.y - ground.rangeUnder(piece.bounds.footprint()).x >
                           kLowestView;
            };
            if (!prefab.undersides.empty() && (!piece.placement.upright() || raised()))
                prefab.showUndersides();
        }
        for (std::size_t index = 0; index < m_world.pieces.size(); ++index)
            furnish(index);
        return std::move(m_lively);
    }

private:
    /// An unknown key is found only once the table's pieces have been placed.
    void readOrLeaveOut(const TomlTable& table, void (PieceReader::*read)(const TomlTable&))
    {
        const std::size_t before = m_footings.size();
        const auto readOwn = std::bind_front(read, this);
        if (m_files.attemptReadJudged(table, readOwn))
            return;
        m_world.regions.back().pieces -= static_cast<int>(m_footings.size() - before);
        m_world.pieces.resize(before);
        m_footings.resize(before);
        while (!m_lively.empty() && m_lively.back().piece >= before)
            m_lively.pop_back();
    }

    /// Places a piece's lamps and seats, once every interior is known.
    void furnish(std::size_t index)
    {
        Piece& piece = m_world.pieces[index];
        const Prefab& prefab = m_world.prefabs[piece.prefab];
        const Mat4 matrix = piece.placement.matrix();
        piece.indoors = m_world.interiorAt(piece.bounds.centre(), piece.radius).has_value();
        for (const Light& light : prefab.lights) {
            const Vec3 position = transformed(matrix, light.position);
            const std::optional<std::size_t> own = prefab.interiorAt(light.position);
            m_world.lampGrid.insert(m_world.lamps.size(), Rect::around(flat(position), 0));
            Light placed = light.movedBy(matrix);
            placed.range *= piece.placement.scale;
            m_world.lamps.push_back(
                {placed, index, own ? Interior{index, *own} : m_world.interiorAt(position)});
        }
        for (const Seat& seat : prefab.seats) {
            const Seat placed = seat.movedBy(matrix);
            m_world.seatGrid.insert(m_world.seats.size(), Rect::around(flat(placed.position), 0));
            m_world.seats.push_back(placed);
        }
    }

    void readPiece(const TomlTable& table)
    {
        const std::vector<std::size_t> prefabs = m_library.namedIn(table);
        if (prefabs.size() > 1)
            table.refuse("prefab", "a piece has one prefab; only rows and scatter take a list");
        const Footing footing = footingOf(table);
        Piece& piece = place(table, prefabs.front(), table.heading(), footing);
        // An override moves one of the island's without repainting it.
        piece.id = m_ids.ofPiece(table, m_world.prefabs[piece.prefab], piece.name,
                                 table.original().position("at").at);
    }

    Path pathOf(const TomlTable& row) const
    {
        if (row.has("road") == row.has("points"))
            row.refuse("road", "a row needs either 'road' or 'points'");
        return row.has("points") ? Path(row.points("points"))
                                 : roadNamed(m_files, row, "road", row.text("road"), m_world).path;
    }

    void readRow(const TomlTable& row)
    {
        const std::vector<std::size_t> prefabs = m_library.namedIn(row);
        const Path path = pathOf(row);
        const float every = row.number("every", {0.1F, 10000});
        const float from = row.number("from", {0, std::floor(path.length())}, 0);
        const float to = std::min(row.number("to", {from, 1e6F}, path.length()), path.length());
        const float offset = row.number("offset", {-500, 500}, 0);
        const float jitter = row.number("jitter", {0, 50}, 0);
        const float above = row.number("above", kLift, 0) + row.frame().position.y;
        const PieceIds::Row ids = m_ids.ofRow(row, path.pointAt(from) + offset);
        Random random(ids.id);

        const auto count = static_cast<std::size_t>((to - from) / every + 1.001F);
        for (std::size_t index = 0; index < count; ++index) {
            const float distance = from + every * index;
            const Vec2 right = rightOf(path.directionAt(distance));
            const Vec2 at =
                path.pointAt(distance) + right * offset + random.within(Rect::around({}, jitter));
            // A prefab's front is its +z, and turns towards the line.
            const float turn = headingOf(offset < 0 ? -right : right) + row.angle("turn");
            Piece& piece = place(row, prefabs[index % prefabs.size()], turn, {at, {}, above});
            piece.id = m_ids.inRow(ids, index, m_world.prefabs[piece.prefab], at);
        }
        m_ids.pinRow(row, ids, std::span(m_world.pieces).last(count));
    }

    void readScene(const TomlTable& table)
    {
        const Footing footing = footingOf(table);
        const Placement whole{lifted(footing.groundAt, footing.above), table.heading(),
                              table.number("scale", kScale, 1)};
        const std::size_t first = m_footings.size();
        bool floored = false;
        float reach = 0;
        for (const auto& object :
             m_files.loader().import(table, gltf::ImportMode::Scene, m_files.folder()).objects) {
            const std::size_t prefab = m_library.forObject(table, object);
            const Vec3 origin = -Vec3(m_world.prefabs[prefab].parts.front().transform[3]);
            const Vec3 at = transformed(whole.matrix() * object.placement.matrix(), origin);
            Piece& piece =
                add(table, prefab,
                    {at, whole.turn + object.placement.turn, whole.scale * object.placement.scale},
                    {footing.groundAt, footing.y, at.y});
            piece.name = object.name;
            piece.id = m_ids.ofPiece(table, m_world.prefabs[prefab], piece.name, piece.anchor());
            floored = floored || m_world.prefabs[prefab].hasFloorAt(-at.y / piece.placement.scale);
            reach = std::max(reach, glm::distance(piece.anchor(), footing.groundAt) + piece.radius);
        }
        for (Footing& each : std::span(m_footings).subspan(first))
            each.above += floored ? Prefab::kFloorLift : 0;
        shapeGround(table, footing, std::min(reach, kLargestRadius), !footing.y, !footing.y);
    }

    Piece& place(const TomlTable& table, std::size_t index, float turn, const Footing& footing)
    {
        const Prefab& prefab = m_world.prefabs[index];
        const float scale = table.number("scale", kScale, 1);
        const Vec2 tilt = glm::radians(table.pair("tilt", kAngle, Vec2(0)));
        if (prefab.walker && tilt != Vec2(0))
            table.refuse("tilt", "a person or an animal stands upright");
        Piece& piece = add(table, index, {lifted(footing.groundAt, 0), turn, scale, tilt}, footing);
        piece.name = table.text("name", prefab.name);
        piece.shadesGround = prefab.pad;
        const auto has = [&](Key key) { return table.has(key); };
        if (std::ranges::count_if(kKeysOfThings, has) > 0 || prefab.usable || prefab.walker ||
            !prefab.flags.empty())
            m_lively.push_back({m_world.pieces.size() - 1, table.unlogged()});
        if (prefab.body && prefab.body->radius() * scale > BodyRules::kLargestRadius)
            table.refuse("scale",
                         "a body may reach {} m from its middle, and \"{}\" would reach {:.1f}",
                         BodyRules::kLargestRadius, prefab.name, prefab.body->radius() * scale);
        m_footings.back().above += prefab.lift();
        const Vec2 reach = glm::max(-prefab.footprint.min, prefab.footprint.max);
        shapeGround(table, footing, glm::length(reach) * scale, prefab.pad && !footing.y, false);
        return piece;
    }

    Piece& add(const TomlTable& table, std::size_t prefabIndex, const Placement& placement,
               const Footing& footing)
    {
        const Prefab& prefab = m_world.prefabs[prefabIndex];
        m_lamps += prefab.lights.size() + prefab.seats.size();
        if (m_world.pieces.size() == kMostPieces || m_lamps > kMostLamps)
            throw FatalParseError(table.source(),
                                  "a world may have {} pieces, and {} lamps and seats", kMostPieces,
                                  kMostLamps);
        const Vec2 at = flat(placement.position);
        requireInside(m_world, at, table, "at");
        Region& region = m_world.regions.back();
        const float radius = radiusOf(prefab, placement);
        if (radius > kLargestRadius)
            table.refuse("scale",
                         "\"{}\" would reach {:.0f} m from its anchor, and a piece may "
                         "reach {}; check its scale",
                         prefab.name, radius, kLargestRadius);

        m_world.pieces.push_back(
            {.prefab = prefabIndex,
             .region = m_world.regions.size() - 1,
             .priority = table.choice<Priority>("priority", kPriorityNames,
                                                region.priority.value_or(prefab.priority)),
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
    void shapeGround(const TomlTable& table, const Footing& footing, float radius, bool usuallyPads,
                     bool usuallyClears)
    {
        const auto radiusFor = [&](Key key, bool usually) {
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

    const WorldFiles& m_files;
    PrefabLibrary& m_library;
    World& m_world;
    PieceIds m_ids;
    std::vector<Footing> m_footings; ///< For each piece.
    std::vector<LivelyPiece> m_lively;
    std::size_t m_lamps = 0;
};

void readRegion(const TomlTable& table, World& world)
{
    if (sameName(table.text("name"), kLooseRegion))
        table.refuse("name", "\"{}\" is kept for pieces that have no region", kLooseRegion);
    Region region{.name = table.uniqueName(world.regions),
                  .source = table.source(),
                  .frame = table.atItsOrigin().frame(),
                  .budget = Region::Budget{.triangles = world.budget.triangles}};
    if (const std::optional<TomlTable> budget = table.table("budget", "a region's budget"))
        region.budget = {budget->whole("triangles", 0, 1'000'000'000, region.budget->triangles),
                         budget->number("memory_mib", {0, 100'000}, region.budget->mebibytes)};
    if (table.has("priority"))
        region.priority = table.choice<Priority>("priority", kPriorityNames);
    if (const std::optional<TomlTable> streaming = table.table("streaming", "a region's streaming"))
        region.streaming = readStreaming(*streaming, false);
    if (table.has("area") && table.positions("area").size() != 2)
        table.refuse("area", "'area' is two opposite corners, such as [[-20, -20], [20, 20]]");
    // These are read elsewhere.
    for (const Key key : {"piece", "row", "scene"})
        table.has(key);
    for (const Key key : kMovedByRegions)
        table.has(key);
    world.regions.push_back(std::move(region));
}

} // namespace

std::vector<LivelyPiece> readPieces(const WorldFiles& files, PrefabLibrary& library, World& world)
{
    PieceReader reader(files, library, world);
    for (const TomlTable& region : files.tables("region", "a region")) {
        const std::size_t before = world.regions.size();
        files.attemptReadJudged(region, readRegion, world);
        if (world.regions.size() > before)
            reader.readContents(region.atItsOrigin());
    }
    world.regions.push_back({std::string(kLooseRegion), world.source});
    for (const TomlTable& top : files.tops())
        reader.readContents(top);
    if (world.regions.back().pieces == 0)
        world.regions.pop_back();
    readHollows(files, world);
    return reader.settle();
}

} // namespace sf::reading
