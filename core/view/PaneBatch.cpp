#include "view/PaneBatch.h"

namespace sf {

namespace {

/// Each vertex's position selects one of the instance's three corners.
Mesh paneMesh()
{
    Mesh mesh;
    mesh.addPolygon(std::array{Corner{{1, 0, 0}}, Corner{{0, 1, 0}}, Corner{{0, 0, 1}}});
    mesh.mapLastVertex({});
    return mesh;
}

Vec3 skinnedPosition(const ModelVertex& vertex, std::span<const Vec4> rows)
{
    Vec3 sum{};
    for (std::size_t slot = 0; slot < vertex.joints.size(); ++slot) {
        const auto joint = rows.subspan(3UZ * vertex.joints[slot]);
        sum += Vec4(vertex.position, 1) * glm::mat3x4(joint[0], joint[1], joint[2]) *
               (vertex.influences().weightOf(slot) / 255.0F);
    }
    return sum;
}

} // namespace

void PaneBatch::replaceWorld(const World& world, MeshStore& meshes)
{
    m_copies.clear();
    if (m_triangles.mesh || !world.hasPanes())
        return;
    m_triangles.mesh = meshes.add(paneMesh());
    m_copies.reserve(kMostTriangles);
    m_rows.reserve(kMostTriangles);
    m_order.reserve(kMostTriangles);
}

void PaneBatch::add(const Frame& frame, const Prefab& prefab, const Mat4& matrix, bool indoors,
                    std::optional<std::size_t> firstJoint)
{
    if (!prefab.panes.empty())
        m_copies.push_back({frame.distanceTo(transformed(matrix, prefab.bounds.centre())), &prefab,
                            matrix, indoors, firstJoint});
}

void PaneBatch::addTriangle(const DrawListBuilder& builder, const Copy& copy, const Pane& pane)
{
    const Frame& frame = builder.frame;
    const auto& [a, b, c] = pane.corners;
    Triangle triangle;
    for (auto [corner, vertex] : std::views::zip(triangle.corners, pane.corners))
        corner = transformed(
            copy.matrix,
            copy.firstJoint
                ? skinnedPosition(vertex,
                                  std::span(builder.lists().joints).subspan(3 * *copy.firstJoint))
                : vertex.position);
    const Vec3 normal = facingOf(triangle);
    const bool front = glm::dot(normal, frame.eye().position - triangle.corners[0]) > 0;
    if (!front && a.sides == Sidedness::Front)
        return;

    const bool lamp = a.finish == Finish::Lamp;
    const Finish finish = copy.indoors ? (lamp ? Finish::IndoorLamp : Finish::Indoor) : a.finish;
    const Vertex look = packed(
        {{}, front ? normal : -normal, (a.colour + b.colour + c.colour) / 3.0F, tagOf(finish)});
    const float presence = copy.prefab->landmark
                               ? 1
                               : ramp(frame.ranges.build, frame.ranges.fadeStart,
                                      glm::distance(flat(triangle.centre()), frame.focus));
    const float opacity = std::round((a.opacity + b.opacity + c.opacity) * presence / 3);
    Instance row =
        Instance::of({Vec4(triangle.corners[0], 0), Vec4(triangle.corners[1], 0),
                      Vec4(triangle.corners[2], 0), Vec4(pane.tile + Vec3(0, 0, 2 * opacity), 1)},
                     {a.uv, b.uv});
    row.data = {c.uv, look.colour, look.normalAndTag};
    m_order.emplace_back(-glm::distance(triangle.centre(), frame.eye().position), m_rows.size());
    m_rows.push_back(row);
}

void PaneBatch::addTo(DrawListBuilder& builder)
{
    const ZoneScope zone(Zone::Panes);
    std::ranges::sort(m_copies, {}, &Copy::distance);
    for (const Copy& copy : m_copies) {
        for (const Pane& pane : copy.prefab->panes | std::views::take_while([this](const Pane&) {
                                    return m_rows.size() < kMostTriangles;
                                }))
            addTriangle(builder, copy, pane);
    }
    std::ranges::sort(m_order);
    for (const auto [depth, row] : m_order)
        m_triangles.table.add(m_rows[row]);
    builder.add(m_triangles, Shading::Pane, Layer::Panes);
    m_copies.clear();
    m_rows.clear();
    m_order.clear();
}

} // namespace sf
