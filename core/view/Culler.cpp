#include "view/Culler.h"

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

} // namespace

Culler::Culler(WorldPtr world, MeshStore& meshes)
    : m_world(std::move(world)),
      m_meshes(meshes),
      m_sky(meshes.add(skyMesh(m_world->seed))),
      m_species(m_world->prefabs.size()),
      m_actors(m_world, meshes),
      m_sea(*m_world, meshes)
{
    m_blobs.mesh = m_halos.mesh = meshes.add(softDiscMesh());
    for (const ScatterLayer& layer : m_world->scatter) {
        for (const std::size_t prefab : layer.prefabs) {
            if (m_species[prefab])
                continue;
            Species& species = *(m_species[prefab] = std::make_unique<Species>());
            for (const Detail detail : kDetails) {
                Mesh mesh;
                m_world->prefabs[prefab].addTo(mesh, detail, {}, m_world->seed);
                species.seen[detail].mesh = meshes.add(std::move(mesh));
            }
            species.casting.mesh = species.seen.near.mesh;
        }
    }
    const std::size_t mostDraws =
        2 * (Streamer::kCapacity + m_species.size()) + Actors::kMostDraws + 4;
    m_lists.colour.reserve(mostDraws);
    m_lists.shadow.reserve(mostDraws);
    m_cells.reserve(Streamer::kCapacity);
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
    for (const std::unique_ptr<Species>& species : m_species) {
        if (!species)
            continue;
        listing.add(species->seen.near, nearby, Layer::Scatter);
        listing.add(species->seen.far, Shading::Distant, Layer::Distant);
        listing.addCaster(species->casting);
    }
    m_actors.addTo(listing);
    m_sea.addTo(listing);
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
            const int triangles = m_world->prefabs[piece.prefab].triangles[unit.detail];
            byPrefab[piece.prefab] += triangles;
            byRegion[piece.region] += triangles;
        }
    }
    for (std::size_t prefab = 0; prefab < m_species.size(); ++prefab) {
        for (const Detail detail : kDetails) {
            const auto copies =
                m_species[prefab] ? m_species[prefab]->seen[detail].table.rows().size() : 0;
            byPrefab[prefab] +=
                static_cast<int>(copies) * m_world->prefabs[prefab].triangles[detail];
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
    unit.drawn = false;
    const MeshId mesh = unit.meshes[unit.detail];
    if (!mesh)
        return;

    const auto casts = [&](std::size_t piece) {
        const Box& bounds = m_world->pieces[piece].bounds;
        return listing.sun->sees(bounds) && mayShadeTheView(listing, bounds);
    };
    const bool tooSmall = batch.priority != Priority::Structure && unit.detail == Detail::Far;
    if (listing.sun && !tooSmall && listing.sun->sees(unit.bounds) &&
        std::ranges::any_of(batch.pieces, casts))
        listing.addCaster(mesh);

    const float range = batch.landmark ? frame.ranges.horizon : frame.ranges.build;
    const int seen =
        listing.view.sees(unit.bounds) ? piecesInView(listing, batch, unit.detail, range) : 0;
    if (seen == 0)
        return;
    unit.drawn = true;
    m_lists.counts.things += seen;
    if (!batch.landmark &&
        farthestFrom(frame.focus, unit.bounds.footprint()) > frame.ranges.fadeStart)
        listing.add({mesh, nullptr, Shading::Distant, Layer::Distant});
    else
        listing.add({mesh, nullptr, listing.shadingOf(unit.bounds), Layer::Pieces});
}

int Culler::piecesInView(const Listing& listing, const Batch& batch, Detail detail,
                         float within) const
{
    return static_cast<int>(std::ranges::count_if(batch.pieces, [&](std::size_t index) {
        const Piece& piece = m_world->pieces[index];
        return !m_world->prefabs[piece.prefab].facets[detail].empty() &&
               listing.view.sees(piece.bounds) &&
               glm::distance(piece.anchor(), listing.frame.focus) - piece.radius < within;
    }));
}

void Culler::addPlanted(Listing& listing, Unit& unit)
{
    const Frame& frame = listing.frame;
    const bool cover = unit.key.kind == Kind::Cover;
    const bool inView = listing.view.sees(unit.bounds);
    const bool inSun = !cover && listing.sun && listing.sun->sees(unit.bounds);
    if (!inView && !inSun)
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
        if (!inView || !species.seen[item.detail].mesh ||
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
        late = piecesInView(listing, registry.batch(unit.key.batch()), Detail::Near, band);
    unit.countedLate = late > 0;
    m_lists.counts.popIns += late;
}

} // namespace sf
