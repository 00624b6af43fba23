#include "view/Culler.h"

#include "view/Fireworks.h"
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

void Culler::cull(const Frame& frame, Streamer& streamer)
{
    Listing listing(frame, m_meshes, m_skyline, m_lists, m_blobs);
    m_view = listing.view;
    gather(listing, streamer);
    traceSkyline(listing);
    m_sea.survey(listing, m_tiles);

    for (const Unit* tile : m_tiles)
        addTile(listing, *tile);
    for (Unit* unit : m_batches)
        addPieces(listing, streamer.registry().batch(unit->key.batch()), *unit);
    // Nearest first, so that near trees hide far ones before those are shaded.
    std::ranges::sort(m_cells);
    for (const auto& [distance, unit] : m_cells)
        addCell(listing, *unit);
    addSpecies(listing);
    m_patches.begin(frame, *m_world);
    addFireworks(listing, m_patches);
    m_actors.addTo(listing, m_sea, m_patches);
    m_chessSet.addTo(listing, m_patches, m_world->chess);
    m_effects.addTo(listing);

    m_sea.addTo(listing);
    m_overlays.addTo(listing, streamer);
    addHalos(listing);
    m_patches.addTo(listing);
    listing.add(m_blobs, Shading::Blob, Layer::Blobs);
    addSky(listing, m_sky, m_sea.mirrors());
}

void Culler::gather(Listing& listing, Streamer& streamer)
{
    m_tiles.clear();
    m_batches.clear();
    m_cells.clear();
    const Vec2 camera = flat(listing.frame.camera.position);
    for (Unit& unit : streamer.units()) {
        if (unit.state != UnitState::Built)
            noteUnbuilt(listing, streamer.registry(), unit);
        else if (unit.key.kind == Kind::Pieces)
            m_batches.push_back(&unit);
        else if (unit.key.kind != Kind::Terrain)
            m_cells.emplace_back(unit.key.area().distanceTo(camera), &unit);
        else if (unit.key.level == kCoarsestLevel)
            chooseTile(listing.frame, streamer, unit);
    }
}

void Culler::chooseTile(const Frame& frame, Streamer& streamer, Unit& tile)
{
    const float distance = tile.key.area().distanceTo(flat(frame.camera.position));
    if (distance > frame.ranges.horizon)
        return;
    tile.detail = detailAt(distance, frame.ranges.splitDistance(tile.key), tile.detail);
    const auto built = [&](UnitKey key) { return streamer.stateOf(key) == UnitState::Built; };
    if (tile.key.level == 0 || tile.detail == Detail::Far ||
        !std::ranges::all_of(tile.key.children(), built)) {
        m_tiles.push_back(&tile);
        return;
    }
    for (const UnitKey child : tile.key.children())
        chooseTile(frame, streamer, *streamer.find(child));
}

void Culler::traceSkyline(const Listing& listing)
{
    const Frame& frame = listing.frame;
    // From below, the ground cannot be seen and hides nothing.
    const bool aboveGround =
        frame.camera.position.y > m_world->onGround(flat(frame.camera.position)).y;
    if (aboveGround && frame.quality.has(Feature::OcclusionCulling))
        m_skyline.open(frame.camera);
    else
        m_skyline.clear();
    if (!m_skyline.inUse())
        return;
    for (const Unit* tile : m_tiles) {
        if (!listing.view.sees(tile->bounds))
            continue;
        for (const Curtain& curtain : tile->curtains)
            m_skyline.add(curtain);
    }
    for (const Unit* batch : m_batches) {
        if (!listing.view.sees(batch->bounds))
            continue;
        for (const Curtain& curtain : batch->curtains) {
            // What fades can be seen through.
            if (glm::distance(curtain.middle(), frame.focus) + curtain.girth <
                frame.ranges.fadeStart)
                m_skyline.add(curtain);
        }
    }
    m_skyline.close();
}

void Culler::addTile(Listing& listing, const Unit& tile)
{
    const Frame& frame = listing.frame;
    const bool standIns = frame.aloft > 0 && tile.meshes.far &&
                          farthestFrom(frame.focus, tile.key.area()) > frame.ranges.fadeStart;
    const Box& bounds = standIns ? m_meshes[tile.meshes.far].bounds : tile.bounds;
    const Draw draw{standIns ? tile.meshes.far : tile.meshes.near, nullptr,
                    listing.shadingOf(tile.bounds), Layer::Terrain};
    if (listing.shows(bounds))
        listing.addClusters(draw,
                            [&](const Cluster& patch) { return listing.shows(patch.bounds); });
    addToWater(listing, draw, bounds, true);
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
    unit.detail = detailAt(nearest, frame.nearWithin(), unit.detail);
    const MeshId mesh = unit.meshes[unit.detail];

    const bool tooSmall = batch.priority != Priority::Structure && unit.detail == Detail::Far;
    const bool inSun = listing.sun && !tooSmall && listing.sun->sees(unit.bounds);
    if (inSun)
        listing.addClusters({mesh, nullptr, Shading::Depth}, [&](const Cluster& piece) {
            return castsIntoView(listing, piece.bounds);
        });

    const float range = batch.landmark ? frame.ranges.horizon : frame.ranges.build;
    const bool anyInView = listing.view.sees(unit.bounds);
    unit.drawn = false;
    for (const std::size_t index :
         std::span(batch.pieces).first(anyInView || inSun ? batch.pieces.size() : 0)) {
        const Piece& piece = m_world->pieces[index];
        const bool inField = anyInView && inView(listing, index, unit.detail, range);
        const bool seen = inField && !m_skyline.hides(piece.bounds.grown(kMostSway * kSwayStep));
        m_lists.counts.things += inField;
        m_lists.counts.hidden += inField && !seen;
        unit.drawn = unit.drawn || seen;
        if (m_world->prefabs[piece.prefab].instanced)
            addInstance(listing, piece, unit.detail, seen, inSun);
    }

    const bool fades = !batch.landmark &&
                       farthestFrom(frame.focus, unit.bounds.footprint()) > frame.ranges.fadeStart;
    const Draw draw{mesh, nullptr, fades ? Shading::Distant : listing.shadingOf(unit.bounds),
                    fades ? Layer::Distant : Layer::Pieces};
    if (unit.drawn)
        listing.addClusters(draw, [&](const Cluster& piece) {
            return listing.shows(piece.bounds) &&
                   piece.bounds.footprint().distanceTo(frame.focus) < range;
        });
    addToWater(listing, draw, unit.bounds,
               !fades && !(tooSmall && batch.priority == Priority::Decoration));
}

void Culler::addToWater(Listing& listing, Draw draw, const Box& bounds, bool mayMirror)
{
    draw.layer = std::min(draw.layer, Layer::Terrain);
    draw.shading = Shading::Mirrored;
    if (mayMirror && m_sea.mayMirror(bounds))
        listing.addClusters(draw,
                            [&](const Cluster& part) { return m_sea.mayMirror(part.bounds); });
    draw.shading = Shading::Sunk;
    if (m_sea.mayShowUnder(bounds))
        listing.addClusters(draw, [&](const Cluster& part) {
            return m_sea.mayShowUnder(part.bounds) && listing.shows(part.bounds);
        });
}

void Culler::addInstance(const Listing& listing, const Piece& piece, Detail detail, bool seen,
                         bool inSun)
{
    Species& species = *m_species[piece.prefab];
    Instance row = Instance::of(piece.placement.matrix());
    row.data.x = piece.indoors ? -1 : 0;
    if (seen)
        species.seen[detail].table.add(row);
    if (inSun && detail == Detail::Near && castsIntoView(listing, piece.bounds))
        species.casting.table.add(row);
    if (seen && m_sea.mayShowUnder(piece.bounds))
        species.sunk.table.add(row);
    if (m_sea.mayMirror(piece.bounds))
        species.mirrored.table.add(row);
}

bool Culler::inView(const Listing& listing, std::size_t index, Detail detail, float within) const
{
    const Piece& piece = m_world->pieces[index];
    return m_world->prefabs[piece.prefab].triangles[detail] > 0 &&
           listing.view.sees(piece.bounds) &&
           glm::distance(piece.anchor(), listing.frame.focus) - piece.radius < within;
}

void Culler::addCell(Listing& listing, Unit& cell)
{
    const Frame& frame = listing.frame;
    const bool cover = cell.key.kind == Kind::Cover;
    if (!listing.view.sees(cell.bounds) &&
        (cover ||
         !((listing.sun && listing.sun->sees(cell.bounds)) || m_sea.mayMirror(cell.bounds))))
        return;
    for (const auto& [items, bounds, range] : cell.clumps) {
        if (bounds.footprint().distanceTo(frame.focus) <=
            std::min(range * frame.ranges.cover, frame.ranges.build))
            addClump(listing, std::span(cell.planted).subspan(items.first, items.count), bounds,
                     cover);
    }
}

void Culler::addClump(Listing& listing, std::span<Planted> items, const Box& bounds, bool cover)
{
    constexpr float kBlobOverCrown = 1.2F;
    const Frame& frame = listing.frame;
    const bool anyInView = listing.view.sees(bounds);
    const bool inSun = !cover && listing.sun && castsIntoView(listing, bounds);
    const bool mirrored = !cover && m_sea.mayMirror(bounds);
    if (!anyInView && !inSun && !mirrored)
        return;
    const bool allHidden = anyInView && m_skyline.hides(bounds.grown(1));
    const bool sunk = m_sea.mayShowUnder(bounds);
    const float nearWithin = frame.nearWithin();
    for (Planted& item : items) {
        const float distance = glm::distance(flat(item.centre), frame.focus);
        if (item.rank >= frame.quality.vegetation || distance > item.range * frame.ranges.cover ||
            distance - item.radius > frame.ranges.build)
            continue;
        Species& species = *m_species[item.prefab];
        const float fromCamera = glm::distance(item.centre, frame.camera.position);
        item.detail = cover ? Detail::Near : detailAt(fromCamera, nearWithin, item.detail);
        const bool casts = item.castsShadow && item.detail == Detail::Near;
        if (inSun && casts && castsIntoView(listing, item.bounds()))
            species.casting.table.add(item.instance);
        if (!species.seen[item.detail].mesh)
            continue;
        if (mirrored && item.castsShadow && distance < frame.ranges.fadeStart &&
            m_sea.mayMirror(item.bounds()))
            species.mirrored.table.add(item.instance);
        if (!anyInView || !listing.view.sees(item.centre, item.radius))
            continue;
        ++(cover ? m_lists.counts.groundCover : m_lists.counts.things);
        if (allHidden ||
            m_skyline.hides(flat(item.instance.position()),
                            item.crownRadius * kBlobOverCrown + kMostSway * kSwayStep, item.top)) {
            m_lists.counts.hidden += !cover;
            continue;
        }
        species.seen[item.detail].table.add(item.instance);
        if (sunk && m_sea.mayShowUnder(item.bounds()))
            species.sunk.table.add(item.instance);
        if (casts)
            listing.addBlob(item.instance.position(), item.groundNormal,
                            item.crownRadius * kBlobOverCrown, 0.3F);
    }
}

void Culler::addSpecies(Listing& listing)
{
    const Frame& frame = listing.frame;
    const Shading nearby =
        listing.shadingOf(Box::around(frame.camera.position, frame.quality.detailDistance));
    for (Species* species : m_species) {
        if (!species)
            continue;
        listing.add(species->seen.near, nearby, species->layer);
        listing.add(species->seen.far, Shading::Distant, Layer::Distant);
        listing.addCaster(species->casting);
        listing.add(species->mirrored, Shading::Mirrored, Layer::Scatter);
        listing.add(species->sunk, Shading::Sunk, Layer::Scatter);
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
            // In the fade band a halo is drawn well in front of its lamp.
            const bool shows = distance < frame.ranges.fadeStart
                                   ? listing.shows(light.position, radius + 0.5F)
                                   : listing.view.sees(light.position, radius);
            if (!m_world->lamps[index].interior && distance < range && shows)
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
