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

bool lampsReach(const Frame& frame, const Box& bounds)
{
    return std::ranges::any_of(frame.lights, [&](const Light& light) {
        return light.colour != Colour(0) && bounds.distanceTo(light.position) < light.range;
    });
}

/// The cheapest shader that shows all the light on something solid: a shader pays for the slots
/// and the shadow map whether or not they reach it.
Shading solidShading(const Frame& frame, const Box& bounds)
{
    const bool lamps = lampsReach(frame, bounds);
    if (frame.quality.pixelLighting &&
        bounds.distanceTo(frame.camera.position) < frame.quality.detailDistance)
        return lamps ? Shading::PixelLamps : Shading::Pixel;
    return lamps ? Shading::VertexLamps : Shading::Vertex;
}

float farthestFrom(Vec2 point, const Rect& area)
{
    return glm::length(glm::max(point - area.min, area.max - point));
}

} // namespace

Culler::Culler(WorldPtr world, MeshStore& meshes)
    : m_world(std::move(world)),
      m_meshes(meshes),
      m_sky(meshes.add(skyMesh(m_world->seed))),
      m_species(m_world->prefabs.size())
{
    m_blobs.mesh = m_halos.mesh = meshes.add(softDiscMesh());
    for (const FigurePart part : kFigureParts)
        m_figure[static_cast<std::size_t>(part)].mesh = meshes.add(figureMesh(part));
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
    const std::size_t mostDraws = Streamer::kCapacity + 2 * m_species.size() + m_figure.size() + 3;
    m_lists.colour.reserve(mostDraws);
    m_lists.shadow.reserve(mostDraws);
    m_cells.reserve(Streamer::kCapacity);
}

void Culler::cull(const Frame& frame, Streamer& streamer)
{
    const Pass pass{frame, streamer, Frustum(frame.camera.viewProjection()),
                    frame.redrawShadow ? std::optional(Frustum(frame.sunViewProjection))
                                       : std::nullopt};
    m_lists.colour.clear();
    m_lists.shadow.clear();
    m_lists.counts = {};
    m_cells.clear();

    for (Unit& unit : streamer.units()) {
        if (unit.state != UnitState::Built)
            noteUnbuilt(pass, unit);
        else if (unit.key.kind == Kind::Pieces)
            addPieces(pass, unit);
        else if (unit.key.kind != Kind::Terrain)
            m_cells.emplace_back(unit.key.area().distanceTo(flat(frame.camera.position)), &unit);
        else if (unit.key.level == kCoarsestLevel)
            addTile(pass, unit);
    }
    // Nearest first, so that near trees hide far ones before those are shaded.
    std::ranges::sort(m_cells);
    for (const auto& [distance, unit] : m_cells)
        addPlanted(pass, *unit);

    const Shading nearby =
        solidShading(frame, Box::around(frame.camera.position, frame.quality.detailDistance));
    for (const std::unique_ptr<Species>& species : m_species) {
        if (!species)
            continue;
        list(m_lists.colour, species->seen.near, nearby, Layer::Scatter);
        list(m_lists.colour, species->seen.far, Shading::Distant, Layer::Distant);
        if (pass.sun)
            list(m_lists.shadow, species->casting, Shading::Depth, Layer::Scatter);
    }
    addFigure(pass);
    addHalos(pass);
    list(m_lists.colour, m_blobs, Shading::Blob, Layer::Blobs);
    list(m_lists.colour, {m_sky, nullptr, Shading::Sky, Layer::Sky});
}

void Culler::addTile(const Pass& pass, Unit& tile)
{
    const Frame& frame = pass.frame;
    const float distance = tile.key.area().distanceTo(flat(frame.camera.position));
    if (distance > frame.ranges.horizon)
        return;
    tile.detail = detailAt(distance, frame.ranges.splitDistance(tile.key), tile.detail);
    const auto built = [&](UnitKey key) { return pass.streamer.stateOf(key) == UnitState::Built; };
    if (tile.key.level > 0 && tile.detail == Detail::Near &&
        std::ranges::all_of(tile.key.children(), built)) {
        for (const UnitKey child : tile.key.children())
            addTile(pass, *pass.streamer.find(child));
    } else if (pass.view.sees(tile.bounds)) {
        list(m_lists.colour,
             {tile.meshes.near, nullptr, solidShading(frame, tile.bounds), Layer::Terrain});
    }
}

void Culler::addPieces(const Pass& pass, Unit& unit)
{
    const Frame& frame = pass.frame;
    const Batch& batch = pass.streamer.registry().batch(unit.key.batch());
    unit.detail = detailAt(unit.bounds.distanceTo(frame.camera.position),
                           frame.quality.detailDistance, unit.detail);
    const MeshId mesh = unit.meshes[unit.detail];
    if (!mesh)
        return;

    const auto casts = [&](std::size_t piece) {
        return pass.sun->sees(m_world->pieces[piece].bounds);
    };
    const bool tooSmall = batch.priority != Priority::Structure && unit.detail == Detail::Far;
    if (pass.sun && !tooSmall && pass.sun->sees(unit.bounds) &&
        std::ranges::any_of(batch.pieces, casts))
        list(m_lists.shadow, {mesh, nullptr, Shading::Depth, Layer::Pieces});

    const float range = batch.landmark ? frame.ranges.horizon : frame.ranges.build;
    const int seen =
        pass.view.sees(unit.bounds) ? piecesInView(pass, batch, unit.detail, range) : 0;
    if (seen == 0)
        return;
    m_lists.counts.things += seen;
    if (!batch.landmark &&
        farthestFrom(frame.focus, unit.bounds.footprint()) > frame.ranges.fadeStart)
        list(m_lists.colour, {mesh, nullptr, Shading::Distant, Layer::Distant});
    else
        list(m_lists.colour, {mesh, nullptr, solidShading(frame, unit.bounds), Layer::Pieces});
}

int Culler::piecesInView(const Pass& pass, const Batch& batch, Detail detail, float within) const
{
    return static_cast<int>(std::ranges::count_if(batch.pieces, [&](std::size_t index) {
        const Piece& piece = m_world->pieces[index];
        return !m_world->prefabs[piece.prefab].facets[detail].empty() &&
               pass.view.sees(piece.bounds) &&
               glm::distance(piece.anchor(), pass.frame.focus) - piece.radius < within;
    }));
}

void Culler::addPlanted(const Pass& pass, Unit& unit)
{
    const Frame& frame = pass.frame;
    const bool cover = unit.key.kind == Kind::Cover;
    const bool inView = pass.view.sees(unit.bounds);
    const bool inSun = !cover && pass.sun && pass.sun->sees(unit.bounds);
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
            pass.sun->sees(item.centre, item.radius))
            species.casting.table.add(item.instance);
        if (!inView || !species.seen[item.detail].mesh || !pass.view.sees(item.centre, item.radius))
            continue;
        species.seen[item.detail].table.add(item.instance);
        ++(cover ? m_lists.counts.groundCover : m_lists.counts.things);
        if (!frame.quality.pixelLighting && item.castsShadow && item.detail == Detail::Near)
            addBlob(item.instance.position(), item.groundNormal, item.crownRadius * 1.2F, 0.3F);
    }
}

void Culler::addBlob(Vec3 at, Vec3 groundNormal, float radius, float strength)
{
    constexpr float kLift = 0.07F;
    Mat4 transform = Placement{at + kUp * kLift, 0, radius}.matrix();
    transform[0].y = -radius * groundNormal.x / groundNormal.y;
    transform[2].y = -radius * groundNormal.z / groundNormal.y;
    m_blobs.table.add(Instance::of(transform, Vec4(strength)));
}

void Culler::addFigure(const Pass& pass)
{
    const Frame& frame = pass.frame;
    const Box bounds = Box::around(frame.avatar.feet + kUp, 1);
    // With its back to a wall the camera ends up inside the figure.
    if (glm::distance(frame.camera.position, frame.avatar.feet + kUp * 1.4F) < 0.7F)
        return;
    for (const PosedPart& posed : poseFigure(frame.avatar))
        m_figure[static_cast<std::size_t>(posed.part)].table.add(Instance::of(posed.transform));
    for (Instanced& part : m_figure) {
        list(m_lists.colour, part, solidShading(frame, bounds), Layer::Figures);
        if (pass.sun)
            list(m_lists.shadow, {part.mesh, &part.table, Shading::Depth, Layer::Figures});
    }
    if (!frame.quality.pixelLighting && frame.underfoot) {
        const Vec2 at = flat(frame.avatar.feet);
        addBlob(lifted(at, frame.underfoot->heightAt(at)), frame.underfoot->normal(), 0.6F, 0.45F);
    }
}

void Culler::addHalos(const Pass& pass)
{
    constexpr float kHaloShareOfRange = 0.11F;
    const Frame& frame = pass.frame;
    if (frame.daylight.lamps > 0) {
        m_world->lampGrid.forEachIn(
            Rect::around(frame.focus, frame.ranges.build), [&](std::size_t index) {
                const Light& light = m_world->lamps[index].light;
                const float radius = light.range * kHaloShareOfRange;
                if (!m_world->lamps[index].interior &&
                    glm::distance(flat(light.position), frame.focus) < frame.ranges.build &&
                    pass.view.sees(light.position, radius))
                    m_halos.table.add(Instance::of(Placement{light.position, 0, radius}.matrix(),
                                                   {light.colour, 1}));
            });
    }
    list(m_lists.colour, m_halos, Shading::Halo, Layer::Halos);
}

void Culler::noteUnbuilt(const Pass& pass, Unit& unit)
{
    if (!pass.view.sees(unit.bounds))
        return;
    ++m_lists.counts.unbuilt;
    if (unit.countedLate)
        return;
    // What a cell of scatter holds is not known until it is built, so it counts as one thing.
    const float band = pass.frame.ranges.fadeStart;
    int late =
        unit.key.kind == Kind::Scatter && unit.key.area().distanceTo(pass.frame.focus) < band;
    if (unit.key.kind == Kind::Pieces)
        late = piecesInView(pass, pass.streamer.registry().batch(unit.key.batch()), Detail::Near,
                            band);
    unit.countedLate = late > 0;
    m_lists.counts.popIns += late;
}

void Culler::list(std::vector<Draw>& draws, const Draw& draw)
{
    const int copies = draw.table ? static_cast<int>(draw.table->rows().size()) : 1;
    if (!draw.mesh || copies == 0)
        return;
    draws.push_back(draw);
    m_lists.counts.triangles += m_meshes[draw.mesh].triangles * copies;
}

void Culler::list(std::vector<Draw>& draws, Instanced& instanced, Shading shading, Layer layer)
{
    m_lists.counts.leftOut += instanced.table.finish();
    list(draws, {instanced.mesh, &instanced.table, shading, layer});
}

} // namespace sf
