#include "view/Culler.h"

#include "view/CombatEffects.h"
#include "view/Rain.h"
#include "view/Sky.h"
#include "view/TrackEffects.h"

namespace sf {
namespace {

using Kind = UnitKey::Kind;

/// Something near stays near until it is this much past the distance at which it became so.
constexpr float kDetailHysteresis = 1.1F;

Detail detailAt(float distance, float threshold, Detail last)
{
    const float margin = last == Detail::Near ? kDetailHysteresis : 1;
    return distance < threshold * margin ? Detail::Near : Detail::Far;
}

} // namespace

void Culler::cull(const Frame& frame, Streamer& streamer)
{
    DrawListBuilder builder(frame, *m_world->content, m_meshes, m_horizon, m_lists, m_blobs);
    m_view = builder.view;
    gather(builder, streamer);
    traceHorizon(builder, streamer);
    m_sea.survey(builder, m_tiles);

    addUnits(builder, streamer.batchIndex());
    m_quads.begin(frame, *m_world);
    addTracks(builder, m_quads);
    addCombatEffects(builder, m_quads);
    m_actors.addTo(builder, m_sea, m_quads, m_limbs);
    m_instances.addTo(builder);
    builder.source = {DrawSource::Kind::Chess};
    m_chess.addTo(builder, m_quads, m_world->chess);
    builder.source = {};
    m_effects.addTo(builder);

    m_sea.addTo(builder);
    builder.source = {DrawSource::Kind::Lines};
    m_overlays.addTo(builder, streamer);
    builder.source = {};
    m_panes.addTo(builder);
    addHalos(builder);
    addRain(builder, m_quads, *m_world);
    m_sketch.addTo(builder, m_quads, *m_world);
    m_quads.addTo(builder);
    builder.add(m_blobs, Shading::Blob, Layer::Blobs);
    addSky(builder, m_sky, m_sea.mirrors());
}

void Culler::addUnits(DrawListBuilder& builder, const BatchIndex& batchIndex)
{
    {
        const ZoneScope zone(Zone::CullGround);
        for (const Unit* tile : m_tiles) {
            builder.source = DrawSource::of(tile->key);
            addTile(builder, *tile);
        }
    }
    for (Unit* unit : m_batches) {
        // Timing a unit that is out of sight would cost as much as passing over it.
        std::optional<ZoneScope<UnitSubject>> zone;
        if (builder.view.sees(unit->bounds) || (builder.sun && builder.sun->sees(unit->bounds)))
            zone.emplace(Zone::CullPieces, UnitSubject{batchIndex, unit->key});
        builder.source = DrawSource::of(unit->key);
        addPieces(builder, batchIndex.batch(unit->key.batch()), *unit);
    }

    // Nearest first, so that near trees hide far ones before those are shaded.
    std::ranges::sort(m_cells);
    for (const auto& [distance, unit] : m_cells)
        addCell(builder, batchIndex, *unit);
    builder.source = {};
}

void Culler::gather(DrawListBuilder& builder, Streamer& streamer)
{
    m_tiles.clear();
    m_batches.clear();
    m_cells.clear();
    const Vec2 camera = flat(builder.frame.camera.position);
    for (Unit& unit : streamer.units()) {
        if (!builder.frame.mayShow(unit.key))
            continue;
        if (unit.state != UnitState::Built)
            noteUnbuilt(builder, streamer.batchIndex(), unit);
        else if (unit.key.kind == Kind::Pieces)
            m_batches.push_back(&unit);
        else if (unit.key.kind != Kind::Terrain)
            m_cells.emplace_back(unit.key.area().distanceTo(camera), &unit);
        else if (unit.key.level == kCoarsestLevel)
            chooseTile(builder.frame, streamer, unit);
    }
}

void Culler::chooseTile(const Frame& frame, Streamer& streamer, Unit& tile)
{
    const float distance = tile.key.area().distanceTo(flat(frame.camera.position));
    if (distance > frame.ranges.horizon)
        return;
    tile.detail = detailAt(distance, frame.ranges.splitDistance(tile.key), tile.detail);
    const auto built = [&](UnitKey key) {
        return streamer.stateOf(key) == UnitState::Built && frame.mayShow(key);
    };
    if (tile.key.level == 0 || tile.detail == Detail::Far ||
        !std::ranges::all_of(tile.key.children(), built))
        return m_tiles.push_back(&tile);
    for (const UnitKey child : tile.key.children())
        chooseTile(frame, streamer, *streamer.find(child));
}

void Culler::traceHorizon(const DrawListBuilder& builder, const Streamer& streamer)
{
    const ZoneScope zone(Zone::Horizon);
    const Frame& frame = builder.frame;
    // From below, the ground cannot be seen and hides nothing. Nor does it hide what a hole shows.
    constexpr float kHolesShowWithin = 2 * kCellSize;
    const Vec3 eye = frame.camera.position;
    if (eye.y > m_world->onGround(flat(eye)).y && frame.quality.has(Feature::OcclusionCulling) &&
        !m_world->hollows.dugIn(Rect::around(flat(eye), kHolesShowWithin)))
        m_horizon.open(frame.camera);
    else
        m_horizon.clear();
    if (!m_horizon.inUse())
        return;
    for (const Unit* tile : m_tiles) {
        if (!builder.view.sees(tile->bounds))
            continue;
        for (const Occluder& occluder : tile->occluders)
            m_horizon.add(occluder);
    }
    for (const Unit* batch : m_batches) {
        if (!builder.view.sees(batch->bounds) || frame.hidesAnyIn(batch->bounds))
            continue;
        const float solidWithin =
            std::min(frame.ranges.fadeStart, streamer.buildDistance(batch->key));
        for (const Occluder& occluder : batch->occluders) {
            // What fades can be seen through.
            if (glm::distance(occluder.middle(), frame.focus) + occluder.girth < solidWithin)
                m_horizon.add(occluder);
        }
    }
    m_horizon.close();
}

void Culler::addTile(DrawListBuilder& builder, const Unit& tile)
{
    const Frame& frame = builder.frame;
    const bool standIns = frame.aloft > 0 && tile.meshes.far &&
                          tile.key.area().farthestFrom(frame.focus) > frame.ranges.fadeStart;
    const Box& bounds = standIns ? m_meshes[tile.meshes.far].bounds : tile.bounds;
    const Draw draw{standIns ? tile.meshes.far : tile.meshes.near, nullptr,
                    builder.shadingOf(tile.bounds), Layer::Terrain};
    const bool cutaway = frame.inspection.sketch && frame.inspection.sketch->cutaway;
    if (builder.shows(bounds))
        builder.addClusters(draw, [&](const Cluster& part) {
            return builder.shows(part.bounds) && !(cutaway && part.owner == kLidOfAnInterior);
        });
    addToWater(builder, draw, bounds, true);
}

Detail Culler::detailOf(const Frame& frame, const Batch& batch, const Unit& unit) const
{
    const float usual = m_world->streaming.detailDistance.value_or(Quality().detailDistance);
    const float share = batch.own.detailDistance.value_or(usual) / usual;
    float nearest = unit.bounds.distanceTo(frame.camera.position);
    if (nearest < frame.quality.detailDistance * share * kDetailHysteresis) {
        nearest = kInfinity;
        for (const std::size_t piece : batch.pieces)
            nearest =
                std::min(nearest, m_world->pieces[piece].bounds.distanceTo(frame.camera.position));
    }
    return detailAt(nearest, frame.nearWithin() * share, unit.detail);
}

void Culler::addPieces(DrawListBuilder& builder, const Batch& batch, Unit& unit)
{
    const Frame& frame = builder.frame;
    unit.detail = detailOf(frame, batch, unit);
    const float range = frame.ranges.buildDistanceOf(batch);
    const bool edited = frame.hidesAnyIn(unit.bounds);
    const auto present = [&](const Cluster& part) {
        return !edited || !frame.inspection.sketch->hides(part.owner);
    };
    const MeshId mesh = unit.meshes[unit.detail];

    const bool tooSmall = batch.priority != Priority::Structure && unit.detail == Detail::Far;
    const bool inSun = builder.sun && !tooSmall && builder.sun->sees(unit.bounds);
    if (inSun)
        builder.addClusters({mesh, nullptr, Shading::Depth}, [&](const Cluster& piece) {
            return !piece.wall && present(piece) && builder.castsIntoView(piece.bounds);
        });

    const bool anyInView = builder.view.sees(unit.bounds);
    unit.drawn = false;
    m_faint.clear();
    for (const std::size_t index :
         std::span(batch.pieces).first(anyInView || inSun ? batch.pieces.size() : 0)) {
        const Piece& piece = m_world->pieces[index];
        const bool inField = anyInView && inView(builder, index, unit.detail, range);
        const bool seen = inField && !m_horizon.hides(piece.bounds.grown(kSwayReach));
        m_lists.counts.things += inField;
        m_lists.counts.hidden += inField && !seen;
        unit.drawn = unit.drawn || seen;
        if (edited && frame.hides(*m_world, piece))
            continue;
        const Prefab& prefab = m_world->prefabs[piece.prefab];
        if (!prefab.panes.empty() && builder.shows(piece.bounds))
            m_panes.add(frame, prefab, piece.placement.matrix(), piece.indoors);
        if (!prefab.instanced && !(seen && builder.sightline.near(piece.bounds)))
            continue;
        Instance row = Instance::of(piece.placement.matrix());
        row.data.x = piece.indoors ? -1 : 0;
        const bool faint =
            seen && m_instances.addIfInTheWay(builder.sightline, piece.prefab, row, piece.bounds);
        if (faint && !prefab.instanced)
            m_faint.push_back(m_world->digestOf(piece));
        if (!prefab.instanced)
            continue;
        m_instances.add(
            frame, m_sea, piece.prefab, row,
            {piece.bounds, unit.detail, seen && !faint,
             inSun && unit.detail == Detail::Near && builder.castsIntoView(piece.bounds),
             batch.apart()});
    }

    const bool fades = !batch.apart() &&
                       unit.bounds.footprint().farthestFrom(frame.focus) > frame.ranges.fadeStart;
    const Draw draw{mesh, nullptr, fades ? Shading::Distant : builder.shadingOf(unit.bounds),
                    fades ? Layer::Distant : Layer::Pieces};
    const bool culls = frame.quality.has(Feature::Culling);
    const auto shows = [&](const Cluster& part) {
        return present(part) && !std::ranges::contains(m_faint, part.owner) &&
               (!culls || part.faces(frame.eye().position)) && builder.shows(part.bounds) &&
               part.bounds.footprint().distanceTo(frame.focus) < range;
    };
    // What fades would blend differently each time that the order changed.
    if (unit.drawn && fades)
        builder.addClusters(draw, shows);
    else if (unit.drawn)
        builder.addClustersInOrder(draw, shows);
    addToWater(builder, draw, unit.bounds,
               !fades && !(tooSmall && batch.priority == Priority::Decoration));
}

void Culler::addToWater(DrawListBuilder& builder, Draw draw, const Box& bounds, bool mayMirror)
{
    draw.layer = std::min(draw.layer, Layer::Terrain);
    draw.shading = Shading::Mirrored;
    if (mayMirror && m_sea.mayMirror(bounds))
        builder.addClusters(draw,
                            [&](const Cluster& part) { return m_sea.mayMirror(part.bounds); });
    draw.shading = Shading::Underwater;
    if (m_sea.mayShowUnder(bounds))
        builder.addClusters(draw, [&](const Cluster& part) {
            return m_sea.mayShowUnder(part.bounds) && builder.shows(part.bounds);
        });
}

bool Culler::inView(const DrawListBuilder& builder, std::size_t index, Detail detail,
                    float within) const
{
    const Piece& piece = m_world->pieces[index];
    return m_world->prefabs[piece.prefab].triangles[detail] > 0 &&
           builder.view.sees(piece.bounds) &&
           glm::distance(piece.anchor(), builder.frame.focus) - piece.radius < within;
}

void Culler::addCell(DrawListBuilder& builder, const BatchIndex& batchIndex, Unit& cell)
{
    const Frame& frame = builder.frame;
    const bool cover = cell.key.kind == Kind::Cover;
    if (!builder.view.sees(cell.bounds) &&
        (cover ||
         !((builder.sun && builder.sun->sees(cell.bounds)) || m_sea.mayMirror(cell.bounds))))
        return;
    const ZoneScope zone(Zone::CullPlants, UnitSubject{batchIndex, cell.key});
    for (const auto& [items, bounds, range] : cell.clusters) {
        if (bounds.footprint().distanceTo(frame.focus) <=
            std::min(range * frame.ranges.cover, frame.ranges.build))
            addScatterCluster(builder, std::span(cell.scattered).subspan(items.first, items.count),
                              bounds, cover);
    }
}

void Culler::addScatterCluster(DrawListBuilder& builder, std::span<ScatterInstance> items,
                               const Box& bounds, bool cover)
{
    constexpr float kBlobOverCrown = 1.2F;
    const Frame& frame = builder.frame;
    const bool anyInView = builder.view.sees(bounds);
    const bool inSun = !cover && builder.castsIntoView(bounds);
    const bool mirrored = !cover && m_sea.mayMirror(bounds);
    if (!anyInView && !inSun && !mirrored)
        return;
    const bool allHidden = anyInView && m_horizon.hides(bounds.grown(1));
    const bool underwater = m_sea.mayShowUnder(bounds);
    const float nearWithin = frame.nearWithin();
    for (ScatterInstance& item : items) {
        const float distance = glm::distance(flat(item.centre), frame.focus);
        if (item.rank >= frame.quality.vegetation || distance > item.range * frame.ranges.cover ||
            distance - item.radius > frame.ranges.build)
            continue;
        InstanceBatches::Batch& instances = *m_instances[item.prefab];
        const float fromCamera = frame.distanceTo(item.centre);
        item.detail = cover ? Detail::Near : detailAt(fromCamera, nearWithin, item.detail);
        const bool casts = item.castsShadow && item.detail == Detail::Near;
        if (inSun && casts && builder.castsIntoView(item.bounds()))
            instances.casting.table.add(item.instance);
        if (!instances.seen[item.detail].mesh && m_world->prefabs[item.prefab].panes.empty())
            continue;
        if (mirrored && item.castsShadow && distance < frame.ranges.fadeStart &&
            m_sea.mayMirror(item.bounds()))
            instances.mirrored.table.add(item.instance);
        if (!anyInView || !builder.view.sees(item.centre, item.radius))
            continue;
        ++(cover ? m_lists.counts.groundCover : m_lists.counts.things);
        const float blob = item.crownRadius * kBlobOverCrown;
        if (allHidden ||
            m_horizon.hides(flat(item.instance.position()), blob + kSwayReach, item.top)) {
            m_lists.counts.hidden += !cover;
            continue;
        }
        if (cover || !m_instances.addIfInTheWay(builder.sightline, item.prefab, item.instance,
                                                item.bounds()))
            instances.tableFor(frame, item.detail, distance + item.radius).add(item.instance);
        if (const Prefab& prefab = m_world->prefabs[item.prefab]; !prefab.panes.empty())
            m_panes.add(frame, prefab, item.instance.matrix(), false);
        if (underwater && m_sea.mayShowUnder(item.bounds()))
            instances.underwater.table.add(item.instance);
        if (casts)
            builder.addBlob(item.instance.position(), item.groundNormal, blob, 0.3F);
    }
}

void Culler::addHalos(DrawListBuilder& builder)
{
    constexpr float kHaloShareOfRange = 0.11F;
    constexpr float kRangeAloft = 900;
    constexpr float kLeastAngle = 0.014F;
    const Frame& frame = builder.frame;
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
                                   ? builder.shows(light.position, radius + 0.5F)
                                   : builder.view.sees(light.position, radius);
            if (!m_world->lamps[index].interior && distance < range && shows)
                m_halos.table.add(Instance::of(
                    Placement{light.position, 0, radius}.matrix(),
                    {light.colour * std::min(light.levelAt(frame.seconds()), 1.3F), faint}));
        });
    }
    builder.add(m_halos, Shading::Halo, Layer::Halos);
}

void Culler::noteUnbuilt(DrawListBuilder& builder, const BatchIndex& batchIndex, Unit& unit)
{
    if (!builder.view.sees(unit.bounds))
        return;
    ++m_lists.counts.unbuilt;
    if (unit.countedLate)
        return;
    // What a cell of scatter holds is not known until it is built, so it counts as one thing.
    const float band = builder.frame.ranges.fadeStart;
    int late =
        unit.key.kind == Kind::Scatter && unit.key.area().distanceTo(builder.frame.focus) < band;
    if (unit.key.kind == Kind::Pieces)
        late = std::ranges::count_if(
            batchIndex.batch(unit.key.batch()).pieces,
            [&](std::size_t piece) { return inView(builder, piece, Detail::Near, band); });
    unit.countedLate = late > 0;
    m_lists.counts.popIns += late;
}

} // namespace sf
