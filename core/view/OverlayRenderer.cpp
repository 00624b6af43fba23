#include "view/OverlayRenderer.h"

#include <glm/matrix.hpp>

namespace sf {
namespace {

// docs/authoring.md has the key to these.
constexpr Colour kSelected = rgb(0xFF4FD8);
constexpr Colour kBoundsLine = rgb(0xFFFFFF);
constexpr Colour kCellLine = rgb(0xF0E442);
constexpr ByDetail<Colour> kDetailLines{rgb(0x10E0A0), rgb(0x3C8CFF)};
constexpr Colour kColliderLine = rgb(0xFF5A20);
constexpr Colour kSlotLine = rgb(0xFFC020);
constexpr Colour kNoSlotLine = rgb(0x707888);

/// A rod's radius over its distance: about two pixels wide in a picture 720 high.
constexpr float kRodAngle = 0.0016F;
constexpr float kAboveGround = 0.15F;
constexpr int kRingSides = 48;

/// From the origin to z = 1, with a radius of 1.
Mesh rodMesh()
{
    Mesh mesh;
    const auto corner = [](int side, float z) {
        return Corner{Vec3(directionOf(2 * kPi * side / 3), z), kUp, Colour(0.72F),
                      tagOf(Finish::IndoorLamp)};
    };
    for (int side = 0; side < 3; ++side)
        mesh.addPolygon(
            std::array{corner(side, 0), corner(side, 1), corner(side + 1, 1), corner(side + 1, 0)});
    return mesh;
}

} // namespace

OverlayRenderer::OverlayRenderer(MeshStore& meshes)
    : m_meshes(meshes), m_rods{meshes.add(rodMesh())}
{
}

void OverlayRenderer::addTo(DrawListBuilder& builder, const Streamer& streamer)
{
    m_frame = &builder.frame;
    m_seen.emplace(m_frame->eye().viewProjection());
    const Inspection& inspection = m_frame->inspection;
    const World& world = streamer.world();
    if (inspection.selected && !inspection.sketch) {
        const Piece& piece = world.pieces[*inspection.selected];
        Mat4 place = piece.placement.matrix();
        for (const Entity& entity :
             m_frame->entities ? m_frame->entities->all() : std::span<const Entity>())
            place = entity.ofPiece() && entity.source == inspection.selected
                        ? entity.transform.matrix()
                        : place;
        addBox(world.prefabs[piece.prefab].bounds.grown(0.05F / piece.placement.scale), place,
               kSelected, 1.8F);
    }
    if (inspection.outlined)
        addOutlined(builder.lists(), streamer.batchIndex(), *inspection.outlined);
    if (inspection.held)
        addHeldView(world);
    if (inspection.shows(Overlay::Lamps))
        addLamps(world);
    addCells(streamer);
    addPieces(streamer);
    if (inspection.shows(Overlay::Colliders))
        addColliders(streamer.batchIndex().shared());
    else
        m_solids.reset();
    builder.add(m_rods, Shading::Vertex, Layer::Figures);
}

void OverlayRenderer::addOutlined(const DrawLists& lists, const BatchIndex& batchIndex,
                                  DrawSource source)
{
    constexpr std::size_t kMostBoxes = 200;
    constexpr float kStepsASide = 32;
    const World& world = batchIndex.world();
    if (source.kind == DrawSource::Kind::Ground)
        return addSquare(world, source.tile().area(), source.tile().size() / kStepsASide,
                         kSelected);
    if (source.kind == DrawSource::Kind::Batch && source.index() < batchIndex.batches()) {
        for (const std::size_t index :
             batchIndex.batch(source.index()).pieces | std::views::take(kMostBoxes)) {
            const Piece& piece = world.pieces[index];
            addBox(world.prefabs[piece.prefab].bounds, piece.placement.matrix(), kSelected);
        }
    }
    for (const Draw& draw : lists[Pass::Main]) {
        if (draw.source != source || !draw.table || source.kind == DrawSource::Kind::Effect)
            continue;
        for (const Instance& row : draw.table->rows() | std::views::take(kMostBoxes))
            addBox(m_meshes[draw.mesh].bounds, row.matrix(), kSelected);
    }
}

void OverlayRenderer::addPieces(const Streamer& streamer)
{
    const bool details = m_frame->inspection.shows(Overlay::Details);
    if (!details && !m_frame->inspection.shows(Overlay::Bounds))
        return;
    const World& world = streamer.world();
    for (const Unit& unit : streamer.units()) {
        if (!unit.drawn)
            continue;
        for (const std::size_t piece : streamer.batchOf(unit.key).pieces)
            addBox(world.pieces[piece].bounds, Mat4(1),
                   details ? kDetailLines[unit.detail] : kBoundsLine);
    }
}

void OverlayRenderer::addCells(const Streamer& streamer)
{
    const World& world = streamer.world();
    if (m_frame->inspection.shows(Overlay::Cells)) {
        forEachCell(Rect::around(m_frame->focus, m_frame->ranges.build), kCellSize, [&](Cell cell) {
            addSquare(world, Rect::ofCell(cell, kCellSize), 8, kCellLine);
        });
    }
    if (m_frame->inspection.shows(Overlay::Details))
        addRing(
            {flat(m_frame->camera.position), m_frame->quality.detailDistance},
            [&](Vec2 at) { return world.onSurface(at) + kUp; }, kDetailLines.near);
}

void OverlayRenderer::addColliders(const WorldPtr& world)
{
    if (!m_solids || &m_solids->world() != world.get())
        m_solids.emplace(world);
    const Camera& eye = m_frame->eye();
    const Vec3 ahead = eye.position + eye.forward() * CollisionScene::kReach;
    m_solids->follow(flat(ahead));
    const Box reach = Box::around(ahead, CollisionScene::kReach);
    m_solids->forEachSolidIn(reach, [&](const Triangle& solid) {
        for (std::size_t corner = 0; corner < 3; ++corner)
            addLine(solid.corners[corner], solid.corners[(corner + 1) % 3], kColliderLine, 0.8F);
    });
}

void OverlayRenderer::addLamps(const World& world)
{
    const Rect near = Rect::around(m_frame->focus, LightPoolRules().searchRadius);
    world.lampGrid.forEachIn(near, [&](std::size_t index) {
        const Light& light = world.lamps[index].light;
        const bool lit = std::ranges::contains(m_frame->lampsInSlots, std::optional(index));
        addBox(Box::around(light.position, 0.45F), Mat4(1), lit ? kSlotLine : kNoSlotLine, 1.4F);
        const auto level = [&](Vec2 at) { return lifted(at, light.position.y); };
        if (lit)
            addRing({flat(light.position), light.range}, level, kSlotLine);
    });
}

void OverlayRenderer::addHeldView(const World& world)
{
    Camera held = m_frame->camera;
    held.farPlane = m_frame->ranges.build;
    const Mat4 toWorld = Placement{std::exchange(held.position, {})}.matrix();
    addBox(Box::around({}, 1), toWorld * glm::inverse(held.viewProjection()), kBoundsLine, 1.4F);
    const auto aboveSurface = [&](Vec2 at) { return world.onSurface(at) + kUp * 2.0F; };
    addRing({m_frame->focus, m_frame->ranges.build}, aboveSurface, kDetailLines.near);
    addRing({m_frame->focus, m_frame->ranges.drop}, aboveSurface, kColliderLine);
}

void OverlayRenderer::addLine(Vec3 from, Vec3 to, Colour colour, float weight)
{
    const Vec3 middle = (from + to) / 2.0F;
    const float length = glm::distance(from, to);
    const float distance = glm::distance(middle, m_frame->eye().position);
    if (length < 0.001F || !m_seen->sees(middle, length / 2))
        return;
    // A rod is as thick at both ends, so one that runs far from the eye is cut up.
    if (length > std::max(distance / 2, 1.0F)) {
        addLine(from, middle, colour, weight);
        addLine(middle, to, colour, weight);
        return;
    }
    const Vec3 along = (to - from) / length;
    const Vec3 side =
        glm::normalize(glm::cross(std::abs(along.y) > 0.9F ? Vec3(1, 0, 0) : kUp, along));
    const float radius = distance * kRodAngle * weight;
    const Mat4 transform{Vec4(side * radius, 0), Vec4(glm::cross(along, side) * radius, 0),
                         Vec4(to - from, 0), Vec4(from, 1)};
    m_rods.table.add(Instance::of(transform, {colour, 1}));
}

void OverlayRenderer::addBox(const Box& box, const Mat4& transform, Colour colour, float weight)
{
    const auto corner = [&](int bits) {
        const Vec3 local = glm::mix(box.min, box.max, glm::bvec3(bits & 1, bits & 2, bits & 4));
        const Vec4 placed = transform * Vec4(local, 1);
        return Vec3(placed) / placed.w;
    };
    for (int bits = 0; bits < 8; ++bits) {
        for (const int axis : {1, 2, 4}) {
            if ((bits & axis) == 0)
                addLine(corner(bits), corner(bits | axis), colour, weight);
        }
    }
}

/// Its northern and western sides, which the neighbours complete.
void OverlayRenderer::addSquare(const World& world, const Rect& area, float step, Colour colour)
{
    const int steps = static_cast<int>((area.max.x - area.min.x) / step);
    for (const Vec2 way : {Vec2(step, 0), Vec2(0, step)}) {
        const auto pointAt = [&](int index) {
            const Vec2 at = area.min + way * static_cast<float>(index);
            return lifted(at, std::max(world.terrain.heightAt(at), world.terrain.seaLevel()) +
                                  kAboveGround);
        };
        for (int index = 0; index < steps; ++index)
            addLine(pointAt(index), pointAt(index + 1), colour);
    }
}

void OverlayRenderer::addRing(Disc disc, const std::function<Vec3(Vec2)>& lift, Colour colour)
{
    const auto pointAt = [&](int side) {
        return lift(disc.centre + directionOf(2 * kPi * side / kRingSides) * disc.radius);
    };
    for (int side = 0; side < kRingSides; ++side)
        addLine(pointAt(side), pointAt(side + 1), colour);
}

} // namespace sf
