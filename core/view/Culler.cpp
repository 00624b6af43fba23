#include "view/Culler.h"

#include "base/Digest.h"
#include "view/Sky.h"

namespace sf {
namespace {

using Kind = UnitKey::Kind;

/// Something near stays near until it is this much past the distance at which it became so.
constexpr float kDetailHysteresis = 1.1F;

Detail detailAt(float distance, float threshold, Detail last)
{
    return distance < threshold * (last == Detail::Near ? kDetailHysteresis : 1) ? Detail::Near
                                                                                 : Detail::Far;
}

float farthestFrom(Vec2 point, const Rect& area)
{
    return glm::length(glm::max(point - area.min, area.max - point));
}

bool mayShadeTheView(const Listing& listing, const Box& caster)
{
    const Frame& frame = listing.frame;
    // A shadow map that is kept for later frames must hold what they may turn to see.
    const bool kept = frame.quality.shadowEvery > 1;
    constexpr float kDeepestBelowCaster = 25;
    const Vec3 light = frame.daylight.toLight;
    constexpr int kStretches = 8;
    const Vec3 step = -light * (caster.size().y + kDeepestBelowCaster) / (light.y * kStretches);
    Box shaded = caster.grown(1);
    shaded.include(Box{shaded.min + step, shaded.max + step});
    for (int stretch = 0; stretch < kStretches; ++stretch) {
        // Shadows have faded away at the detail distance.
        if (shaded.distanceTo(frame.camera.position) < frame.quality.detailDistance &&
            (kept || listing.view.sees(shaded)))
            return true;
        shaded = {shaded.min + step, shaded.max + step};
    }
    return false;
}

bool castsIntoView(const Listing& listing, const Box& caster)
{
    return listing.sun->sees(caster) && mayShadeTheView(listing, caster);
}

} // namespace

Culler::Culler(WorldPtr world, MeshStore& meshes)
    : m_meshes(meshes), m_actors(world, meshes), m_overlays(meshes)
{
    m_blobs.mesh = m_halos.mesh = meshes.add(softDiscMesh());
    m_cells.reserve(Streamer::kCapacity);
    replaceWorld(std::move(world));
}

void Culler::replaceWorld(WorldPtr world)
{
    if (!m_world || m_world->seed != world->seed)
        m_meshes.remove(std::exchange(m_sky, m_meshes.add(skyMesh(world->seed))));
    m_world = std::move(world);
    m_actors.replaceWorld(m_world);
    m_sea.fitTo(*m_world, m_meshes);
    assignSpecies();
    const std::size_t mostDraws =
        2 * (Streamer::kCapacity + m_pool.size()) + Actors::kMostDraws + Overlays::kMostDraws + 4;
    for (std::vector<Draw>* pass : {&m_lists.colour, &m_lists.shadow}) {
        pass->clear();
        pass->reserve(mostDraws);
    }
}

void Culler::assignSpecies()
{
    std::map<Seed, std::size_t> wanted;
    const auto want = [&](std::size_t index) {
        const Prefab& prefab = m_world->prefabs[index];
        wanted[Digest::of(m_world->seed, prefab.name, prefab.digest,
                          prefab.instanced ? index : 0)] = index;
    };
    for (const ScatterLayer& layer : m_world->scatter)
        std::ranges::for_each(layer.prefabs, want);
    for (std::size_t prefab = 0; prefab < m_world->prefabs.size(); ++prefab) {
        if (m_world->prefabs[prefab].instanced)
            want(prefab);
    }
    m_species.assign(m_world->prefabs.size(), nullptr);
    for (Species& species : m_pool) {
        if (const auto kept = wanted.extract(species.digest)) {
            m_species[kept.mapped()] = &species;
            continue;
        }
        species.digest = 0;
        for (const Detail detail : kDetails)
            m_meshes.remove(std::exchange(species.seen[detail].mesh, {}));
    }
    for (const auto& [digest, prefab] : wanted) {
        const auto spare = std::ranges::find(m_pool, Seed{0}, &Species::digest);
        Species& species = spare == m_pool.end() ? m_pool.emplace_back() : *spare;
        species.digest = digest;
        for (const Detail detail : kDetails) {
            Mesh mesh;
            m_world->prefabs[prefab].addTo(mesh, detail, {}, m_world->seed);
            species.seen[detail].mesh = m_meshes.add(std::move(mesh));
        }
        species.casting.mesh = species.seen.near.mesh;
        m_species[prefab] = &species;
    }
}

void Culler::cull(const Frame& frame, Streamer& streamer)
{
    Listing listing(frame, m_meshes, m_lists, m_blobs);
    const Registry& registry = streamer.registry();
    m_cells.clear();

    for (Unit& unit : streamer.units()) {
        if (unit.state != UnitState::Built)
            noteUnbuilt(listing, registry, unit);
        else if (unit.key.kind == Kind::Pieces)
            addPieces(listing, registry.batch(unit.key.batch()), unit);
        else if (unit.key.kind != Kind::Terrain)
            m_cells.emplace_back(unit.key.area().distanceTo(flat(frame.camera.position)), &unit);
        else if (unit.key.level == kCoarsestLevel)
            addTile(listing, streamer, unit);
    }
    // Nearest first, so that near trees hide far ones before those are shaded.
    std::ranges::sort(m_cells);
    for (const auto& [distance, unit] : m_cells)
        addPlanted(listing, *unit);

    const Shading nearby =
        listing.shadingOf(Box::around(frame.camera.position, frame.quality.detailDistance));
    for (Species* species : m_species) {
        if (!species)
            continue;
        listing.add(species->seen.near, nearby, Layer::Scatter);
        listing.add(species->seen.far, Shading::Distant, Layer::Distant);
        listing.addCaster(species->casting);
    }
    m_actors.addTo(listing);
    m_sea.addTo(listing);
    m_overlays.addTo(listing, streamer);
    addHalos(listing);
    listing.add(m_blobs, Shading::Blob, Layer::Blobs);
    listing.add({m_sky, nullptr, Shading::Sky, Layer::Sky});
}

void Culler::tally(const Streamer& streamer, std::span<int> byPrefab, std::span<int> byRegion) const
{
    for (const Unit& unit : streamer.units()) {
        if (!unit.drawn)
            continue;
        for (const std::size_t index : streamer.registry().batch(unit.key.batch()).pieces) {
            const Piece& piece = m_world->pieces[index];
            const Prefab& prefab = m_world->prefabs[piece.prefab];
            byPrefab[piece.prefab] += prefab.instanced ? 0 : prefab.triangles[unit.detail];
            addCapped(byRegion[piece.region], prefab.triangles[unit.detail]);
        }
    }
    for (std::size_t prefab = 0; prefab < m_species.size(); ++prefab) {
        for (const Detail detail : kDetails) {
            const auto copies =
                m_species[prefab] ? m_species[prefab]->seen[detail].table.rows().size() : 0;
            addCapped(byPrefab[prefab], copies * m_world->prefabs[prefab].triangles[detail]);
        }
    }
}

void Culler::addTile(Listing& listing, Streamer& streamer, Unit& tile)
{
    const Frame& frame = listing.frame;
    const float distance = tile.key.area().distanceTo(flat(frame.camera.position));
    if (distance > frame.ranges.horizon)
        return;
    tile.detail = detailAt(distance, frame.ranges.splitDistance(tile.key), tile.detail);
    const auto built = [&](UnitKey key) { return streamer.stateOf(key) == UnitState::Built; };
    if (tile.key.level > 0 && tile.detail == Detail::Near &&
        std::ranges::all_of(tile.key.children(), built)) {
        for (const UnitKey child : tile.key.children())
            addTile(listing, streamer, *streamer.find(child));
        return;
    }
    m_sea.noteTile(listing, tile);
    const bool standIns = frame.aloft > 0 && tile.meshes.far &&
                          farthestFrom(frame.focus, tile.key.area()) > frame.ranges.fadeStart;
    if (listing.view.sees(standIns ? m_meshes[tile.meshes.far].bounds : tile.bounds))
        listing.add({standIns ? tile.meshes.far : tile.meshes.near, nullptr,
                     listing.shadingOf(tile.bounds), Layer::Terrain});
}

void Culler::addPieces(Listing& listing, const Batch& batch, Unit& unit)
{
    const Frame& frame = listing.frame;
    float nearest = unit.bounds.distanceTo(frame.camera.position);
    if (nearest < frame.quality.detailDistance * kDetailHysteresis) {
        nearest = kInfinity;
        for (const std::size_t piece : batch.pieces)
            nearest =
                std::min(nearest, m_world->pieces[piece].bounds.distanceTo(frame.camera.position));
    }
    unit.detail = detailAt(nearest, frame.quality.detailDistance, unit.detail);
    const MeshId mesh = unit.meshes[unit.detail];

    const auto merged = [&](std::size_t piece) {
        return !m_world->prefabs[m_world->pieces[piece].prefab].instanced;
    };
    const auto casts = [&](std::size_t piece) {
        return merged(piece) && castsIntoView(listing, m_world->pieces[piece].bounds);
    };
    const bool tooSmall = batch.priority != Priority::Structure && unit.detail == Detail::Far;
    const bool inSun = listing.sun && !tooSmall && listing.sun->sees(unit.bounds);
    if (inSun && std::ranges::any_of(batch.pieces, casts))
        listing.addCaster(mesh);

    const float range = batch.landmark ? frame.ranges.horizon : frame.ranges.build;
    const bool anyInView = listing.view.sees(unit.bounds);
    bool mergedInView = false;
    unit.drawn = false;
    for (const std::size_t piece :
         std::span(batch.pieces).first(anyInView || inSun ? batch.pieces.size() : 0)) {
        const bool seen = anyInView && inView(listing, piece, unit.detail, range);
        m_lists.counts.things += seen;
        unit.drawn = unit.drawn || seen;
        if (merged(piece))
            mergedInView = mergedInView || seen;
        else
            addInstance(listing, m_world->pieces[piece], unit.detail, seen, inSun);
    }
    if (!mergedInView)
        return;
    if (!batch.landmark &&
        farthestFrom(frame.focus, unit.bounds.footprint()) > frame.ranges.fadeStart)
        listing.add({mesh, nullptr, Shading::Distant, Layer::Distant});
    else
        listing.add({mesh, nullptr, listing.shadingOf(unit.bounds), Layer::Pieces});
}

void Culler::addInstance(const Listing& listing, const Piece& piece, Detail detail, bool seen,
                         bool inSun)
{
    Species& species = *m_species[piece.prefab];
    const Instance row = Instance::of(piece.placement.matrix());
    if (seen)
        species.seen[detail].table.add(row);
    if (inSun && detail == Detail::Near && castsIntoView(listing, piece.bounds))
        species.casting.table.add(row);
}

bool Culler::inView(const Listing& listing, std::size_t index, Detail detail, float within) const
{
    const Piece& piece = m_world->pieces[index];
    return m_world->prefabs[piece.prefab].triangles[detail] > 0 &&
           listing.view.sees(piece.bounds) &&
           glm::distance(piece.anchor(), listing.frame.focus) - piece.radius < within;
}

void Culler::addPlanted(Listing& listing, Unit& unit)
{
    const Frame& frame = listing.frame;
    const bool cover = unit.key.kind == Kind::Cover;
    const bool anyInView = listing.view.sees(unit.bounds);
    const bool inSun = !cover && listing.sun && listing.sun->sees(unit.bounds);
    if (!anyInView && !inSun)
        return;
    const float nearby = frame.quality.detailDistance;
    for (Planted& item : unit.planted) {
        const float distance = glm::distance(flat(item.centre), frame.focus);
        if (item.rank >= frame.quality.vegetation || distance > item.range * frame.ranges.cover ||
            distance - item.radius > frame.ranges.build)
            continue;
        Species& species = *m_species[item.prefab];
        const float fromCamera = glm::distance(item.centre, frame.camera.position);
        item.detail = cover ? Detail::Near : detailAt(fromCamera, nearby, item.detail);
        if (inSun && item.castsShadow && item.detail == Detail::Near &&
            listing.sun->sees(item.centre, item.radius))
            species.casting.table.add(item.instance);
        if (!anyInView || !species.seen[item.detail].mesh ||
            !listing.view.sees(item.centre, item.radius))
            continue;
        species.seen[item.detail].table.add(item.instance);
        ++(cover ? m_lists.counts.groundCover : m_lists.counts.things);
        if (item.castsShadow && item.detail == Detail::Near)
            listing.addBlob(item.instance.position(), item.groundNormal, item.crownRadius * 1.2F,
                            0.3F);
    }
}

void Culler::addHalos(Listing& listing)
{
    constexpr float kHaloShareOfRange = 0.11F;
    constexpr float kRangeAloft = 900;
    constexpr float kLeastAngle = 0.014F;
    const Frame& frame = listing.frame;
    const float range = frame.aloft > 0 ? kRangeAloft : frame.ranges.build;
    if (frame.daylight.lamps > 0) {
        m_world->lampGrid.forEachIn(Rect::around(frame.focus, range), [&](std::size_t index) {
            const Light& light = m_world->lamps[index].light;
            const float distance = glm::distance(flat(light.position), frame.focus);
            // From the air, far lamps stay as points that show where people live.
            const float radius =
                std::max(light.range * kHaloShareOfRange, distance * kLeastAngle * frame.aloft);
            const float faint = ramp(kRangeAloft, kRangeAloft * 0.7F, distance);
            if (!m_world->lamps[index].interior && distance < range &&
                listing.view.sees(light.position, radius))
                m_halos.table.add(Instance::of(Placement{light.position, 0, radius}.matrix(),
                                               {light.colour, faint}));
        });
    }
    listing.add(m_halos, Shading::Halo, Layer::Halos);
}

void Culler::noteUnbuilt(Listing& listing, const Registry& registry, Unit& unit)
{
    if (!listing.view.sees(unit.bounds))
        return;
    ++m_lists.counts.unbuilt;
    if (unit.countedLate)
        return;
    // What a cell of scatter holds is not known until it is built, so it counts as one thing.
    const float band = listing.frame.ranges.fadeStart;
    int late =
        unit.key.kind == Kind::Scatter && unit.key.area().distanceTo(listing.frame.focus) < band;
    if (unit.key.kind == Kind::Pieces)
        late =
            std::ranges::count_if(registry.batch(unit.key.batch()).pieces, [&](std::size_t piece) {
                return inView(listing, piece, Detail::Near, band);
            });
    unit.countedLate = late > 0;
    m_lists.counts.popIns += late;
}

} // namespace sf
