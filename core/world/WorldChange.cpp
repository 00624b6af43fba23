#include "world/WorldChange.h"

#include "base/Digest.h"

namespace sf {
namespace {

/// Each unit is tried against each area, so more than this count as everywhere.
constexpr std::size_t kMostAreas = 4000;

/// How far beyond a piece `groundShade` reaches, and a ground triangle beyond its corners.
constexpr float kBleed = 2 * HeightPatch::kFinestSpacing;

/// Something that shapes part of a world.
struct Trace {
    enum class Kind { Ground, Clearing, Piece, ShadingPiece };

    Seed digest;
    Rect area;
    Kind kind = Kind::Ground;
    bool landmark = false;
};

Seed digestOf(const ScatterLayer& layer, const World& world)
{
    const auto& [name, seed, tag, prefabs, spacing, chance, scale, height, steepest, clearance,
                 patchSize, patchShare, within, outside, ground, cover, range] = layer;
    Digest digest;
    digest.add(seed, spacing, chance, scale, height, steepest, clearance, patchSize, patchShare,
               ground, cover, range);
    for (const auto [centre, radius] : {within.value_or(Disc()), outside.value_or(Disc())})
        digest.add(centre, radius);
    for (const std::size_t prefab : prefabs)
        digest.add(world.prefabs[prefab].digest);
    return digest.value();
}

/// Digests the settings that affect the whole world. Each digest takes its structs apart by name,
/// so a new field does not compile until someone has decided whether streaming builds from it.
Seed globalDigestOf(const World& world)
{
    // Of the rest, `tracesOf` takes terrain, hollows, paving, pieces and clearings. The others are
    // read afresh in each frame.
    const auto& [id, name, source, seed, fingerprint, hash, size, startHour, dayLength, budget,
                 streaming, accepted, content, terrain, hollows, colours, paving, roads, prefabs,
                 atlas, imports, regions, pieces, lamps, scatter, clearings, places, routes, seats,
                 crowds, goals, wilds, story, air, bodies, chess, parking, pieceGrid, interiorGrid,
                 fixtureGrid, lampGrid, seatGrid, clearingGrid] = world;
    const auto& [relief, height, roll, wavelength, coast, hills, flats] = terrain.landform();
    const auto [radius, width, wobble] = coast.value_or(Landform::Coast());
    const auto& [grass, meadow, rock, sand, snow, snowLine] = colours;
    Digest digest;
    digest.add(seed, size, height, roll, wavelength, radius, width, wobble, grass, meadow, rock,
               sand, snow, snowLine, content->sea.shallowBed, content->sea.deepBed);
    digest.add(relief.map ? relief.map->digest() : 0, relief.heights);
    for (const ScatterLayer& layer : scatter)
        digest.add(digestOf(layer, world));
    return digest.value();
}

std::vector<Trace> tracesOf(const World& world)
{
    std::vector<Trace> traces;
    for (const auto& [digest, area] : world.terrain.features())
        traces.push_back({digest, area});
    for (const Hollow& hollow : world.hollows.all()) {
        const auto& [placement, size, indoors, rampTop] = hollow;
        traces.push_back(
            {Digest::of(placement.matrix(), size, indoors, rampTop), hollow.footprint()});
    }
    for (const Detail detail : kDetails) {
        for (const Paving::Slab& slab : world.paving.slabs(detail))
            traces.push_back(
                {Digest::of(detail, slab.corners, slab.colour, slab.layer), slab.bounds()});
    }
    for (const auto& [centre, radius] : world.clearings)
        traces.push_back(
            {Digest::of(centre, radius), Rect::around(centre, radius), Trace::Kind::Clearing});
    for (const Piece& piece : world.pieces)
        traces.push_back({world.digestOf(piece), Rect::around(piece.anchor(), piece.radius),
                          piece.shadesGround ? Trace::Kind::ShadingPiece : Trace::Kind::Piece,
                          world.prefabs[piece.prefab].landmark});
    std::ranges::sort(traces, {}, &Trace::digest);
    return traces;
}

bool anyOverlaps(const std::vector<Rect>& areas, const Rect& area)
{
    return std::ranges::any_of(areas, [&](const Rect& other) { return other.overlaps(area); });
}

} // namespace

WorldChange WorldChange::between(const World& before, const World& after)
{
    WorldChange change{.everywhere = globalDigestOf(before) != globalDigestOf(after)};
    float clearance = 0;
    for (const ScatterLayer& layer : after.scatter)
        clearance = std::max(clearance, layer.clearance);

    const auto noteWhatOnlyHas = [&](const auto& these, const auto& those, int& pieces) {
        std::vector<Trace> only;
        std::ranges::set_difference(these, those, std::back_inserter(only), {}, &Trace::digest,
                                    &Trace::digest);
        for (const Trace& trace : only) {
            using enum Trace::Kind;
            pieces += trace.kind == Piece || trace.kind == ShadingPiece;
            change.standing.push_back(trace.area.grown(clearance));
            if (trace.landmark)
                change.landmarks.push_back(trace.area);
            if (trace.kind == Ground || trace.kind == ShadingPiece)
                change.ground.push_back(trace.area.grown(kBleed));
        }
    };
    const std::vector<Trace> was = tracesOf(before);
    const std::vector<Trace> is = tracesOf(after);
    noteWhatOnlyHas(was, is, change.piecesGone);
    noteWhatOnlyHas(is, was, change.piecesNew);
    change.everywhere = change.everywhere || change.standing.size() > kMostAreas;
    return change;
}

std::optional<std::size_t> successorOf(const World& before, std::size_t piece, const World& after)
{
    const Piece& was = before.pieces[piece];
    // Ids that are not written down shift when an earlier piece comes or goes, so a piece that has
    // not moved is taken first. Of those that share an id, the nearest is.
    const auto distance = [&](const Piece& other) {
        const float apart = glm::distance(other.placement.position, was.placement.position);
        if (apart == 0 && other.name == was.name)
            return other.id == was.id ? -2.0F : -1.0F;
        return other.id == was.id ? apart : kInfinity;
    };
    const auto same = std::ranges::min_element(after.pieces, {}, distance);
    if (same != after.pieces.end() && std::isfinite(distance(*same)))
        return same - after.pieces.begin();
    const bool inPlace =
        before.pieces.size() == after.pieces.size() &&
        (after.pieces[piece].name == was.name || after.pieces[piece].source == was.source);
    return inPlace ? std::optional(piece) : std::nullopt;
}

bool WorldChange::touchesGround(const Rect& area) const
{
    return everywhere || anyOverlaps(ground, area);
}

bool WorldChange::touchesAnything(const Rect& area) const
{
    return touchesGround(area) || anyOverlaps(standing, area);
}

} // namespace sf
