#include "world/reading/Sections.h"

namespace sf::reading {
namespace {

constexpr Range kRadius{1, 16384};
constexpr Range kTile{0.5F, 50};
constexpr float kRoadStep = 4;
constexpr float kLongestRoads = 500'000;

void readLandform(const TomlTable& table, Landform& land)
{
    land.height = table.number("height", kAltitude, land.height);
    land.roll = table.number("roll", {0, 500}, land.roll);
    land.wavelength = table.number("wavelength", {10, 10000}, land.wavelength);
    if (const auto coast = table.table("coast", "the coast"))
        land.coast = {coast->number("radius", kRadius), coast->number("width", kRadius, 150),
                      coast->number("wobble", {0, 4000}, 0)};
    for (const TomlTable& hill : table.tables("hill", "a hill"))
        land.hills.push_back({hill.pair("at", kCoordinate), hill.number("radius", kRadius),
                              hill.number("height", kAltitude), hill.number("rough", kShare, 0)});
    for (const TomlTable& flat : table.tables("flat", "a flat"))
        land.flats.push_back({flat.pair("at", kCoordinate), flat.number("radius", kRadius),
                              flat.number("blend", kRadius, 40), flat.number("height", kAltitude)});
}

void readPaint(const TomlTable& table, const WorldFiles& files, Paint& paint)
{
    for (const auto [at, y] : table.positions("tiles")) {
        if (y || at != glm::round(at))
            table.refuse("tiles", "a tile is two whole numbers, such as [0, -1]");
        paint.add(at, files.loader().paintTile(table, at, files.folderOf(table)));
    }
}

/// Adds to the terrain that the world has so far.
void readTerrain(const TomlTable& table, const WorldFiles& files, const Palette& palette,
                 World& world)
{
    Landform land = world.terrain.landform();
    readLandform(table, land);
    if (const auto heightmap = table.table("heightmap", "the heightmap"))
        land.relief = {files.loader().heightmap(*heightmap, files.folder()),
                       heightmap->pair("heights", kAltitude), world.size};
    Paint paint = world.terrain.paint();
    if (const auto tiles = table.table("paint", "the paint"))
        readPaint(*tiles, files, paint);
    world.terrain = Terrain(land, world.seed);
    world.terrain.setPaint(std::move(paint));
    const GroundColours usual = world.colours;
    world.colours = {palette.colour(table, "grass", usual.grass),
                     palette.colour(table, "meadow", usual.meadow),
                     palette.colour(table, "rock", usual.rock),
                     palette.colour(table, "sand", usual.sand),
                     palette.colour(table, "snow", usual.snow),
                     table.number("snow_line", kAltitude, usual.snowLine)};
}

void readRoads(const WorldFiles& files, const Palette& palette, World& world)
{
    float length = 0;
    files.readEach("road", "a road", [&](const TomlTable& table) {
        const std::vector<Vec2> points = pointsInside(table, world);
        length += Path(points).length();
        if (length > kLongestRoads)
            table.refuse("points", "a world may have {} km of roads", kLongestRoads / 1000);
        const Road road{table.uniqueName(world.roads), Path::curveThrough(points, kRoadStep),
                        table.number("width", {0.5F, 60}, 4)};
        const auto swatch = palette.swatch(table, "colour");
        world.terrain.gradeRoad(road.path.points(), road.width);
        world.paving.addRoad(
            road.path, road.width,
            {swatch.get(), table.number("tile", kTile, 0), mixed(world.seed, road.name)});
        world.roads.push_back(road);
    });
}

void readPaving(const TomlTable& table, const Palette& palette, World& world)
{
    const auto [at, y] = table.position("at");
    if (y)
        table.refuse("at", "paving lies on the ground, so 'at' is [x, z]");
    requireInside(world, at, table, "at");
    const auto swatch = palette.swatch(table, "colour");
    const Paving::Surface surface{swatch.get(), table.number("tile", kTile, 0), world.seed};
    const float turn = table.heading();
    if (table.has("radius") == table.has("size"))
        table.refuse("size", "paving needs either 'radius' or 'size'");
    if (table.has("radius"))
        world.paving.addDisc(at, table.number("radius", {0.5F, 200}), surface);
    else
        world.paving.addField(at, table.pair("size", {0.5F, 400}), turn, surface);
}

} // namespace

void readGround(const WorldFiles& files, const Palette& palette, World& world)
{
    std::optional<Source> described;
    for (const TomlTable& top : files.tops() | std::views::reverse) {
        files.attempt([&] {
            const std::optional<TomlTable> terrain = top.table("terrain", "the terrain");
            if (!terrain)
                return;
            if (described)
                top.refuse("terrain", "the terrain is also described in {}", described->file);
            if (!files.inherited(top))
                described = terrain->source();
            terrain->read(
                [&](const TomlTable& table) { readTerrain(table, files, palette, world); });
        });
    }
    readWaters(files, world);
    readRoads(files, palette, world);
    files.readEach("paving", "paving", readPaving, palette, world);
}

void readScatter(const WorldFiles& files, PrefabLibrary& library, World& world)
{
    constexpr std::size_t kMostLayers = 64;
    constexpr float kFarthestCover = 60;
    files.readEach("scatter", "a scatter layer", [&](const TomlTable& table) {
        if (world.scatter.size() == kMostLayers)
            table.refuse("name", "a world may have {} scatter layers", kMostLayers);
        const auto disc = [&](Key key) {
            return table.table(key, "a disc").transform([](const TomlTable& found) {
                return Disc{found.pair("at", kCoordinate), found.number("radius", kRadius)};
            });
        };
        ScatterLayer layer{.name = table.uniqueName(world.scatter),
                           .prefabs = library.namedIn(table)};
        for (const std::size_t prefab : layer.prefabs) {
            if (world.prefabs[prefab].lively())
                table.refuse("prefab",
                             "\"{}\" moves or acts, so it cannot be scattered; place it as pieces "
                             "or in a row",
                             world.prefabs[prefab].name);
        }
        layer.seed = mixed(world.seed, layer.name);
        layer.tag = Paint::tagOf(layer.name);
        layer.cover = table.flag("cover", false);
        layer.spacing = table.number("spacing", {layer.cover ? 0.8F : 3.0F, 1000});
        layer.chance = table.number("chance", kShare, layer.chance);
        layer.scale = table.pair("scale", kScale, layer.scale);
        layer.height = table.pair("height", kAltitude, layer.height);
        layer.steepest = glm::radians(table.number("steepest", {1, 90}, 35));
        layer.clearance = table.number("clearance", {0, 30}, layer.clearance);
        layer.range = layer.cover ? table.number("range", {5, kFarthestCover}, 40)
                                  : table.number("range", {5, 260}, layer.range);
        layer.within = disc("within");
        layer.outside = disc("outside");
        if (const auto patches = table.table("patches", "'patches'")) {
            layer.patchSize = patches->number("size", kRadius);
            layer.patchShare = patches->number("share", kShare);
        }
        if (table.has("ground"))
            layer.ground = library.palette().colour(table, "ground", {});
        world.scatter.push_back(layer);
    });
}

} // namespace sf::reading
