#include "view/SketchRenderer.h"

namespace sf {
namespace {

/// A sheet of glass in front of the eye, on which the world's points are traced.
class Glass {
public:
    Glass(const Camera& eye, float pointsHigh, QuadBatch& quads)
        : m_eye(eye),
          m_point(2 * std::tan(eye.verticalFov / 2) * m_depth / pointsHigh),
          m_quads(quads)
    {
    }

    void add(const Sketch::Stroke& stroke)
    {
        Vec3 from = seen(stroke.from);
        Vec3 to = seen(stroke.to);
        if (std::max(from.z, to.z) <= kNearest)
            return;
        if (std::min(from.z, to.z) < kNearest)
            (from.z < to.z ? from : to) = glm::mix(from, to, (kNearest - from.z) / (to.z - from.z));
        const Vec2 a = traced(from);
        const Vec2 b = traced(to);
        if (a == b || !m_picture.overlaps(Segment{a, b}.bounds()))
            return;
        const Vec2 side = rightOf(glm::normalize(b - a)) * m_point / 2.0F;
        addQuad({a - side * stroke.widths.x, a + side * stroke.widths.x, b + side * stroke.widths.y,
                 b - side * stroke.widths.y},
                {stroke.colour, stroke.alpha});
    }

    void add(const Sketch::Dot& dot)
    {
        const Vec3 at = seen(dot.at);
        if (at.z <= kNearest || m_picture.distanceTo(traced(at)) > 0)
            return;
        addQuad(Rect::around(traced(at), (dot.radius + 1.2F) * m_point).corners(),
                {rgb(0x161B24), 0.85F});
        addQuad(Rect::around(traced(at), dot.radius * m_point).corners(), {dot.colour});
    }

private:
    static constexpr float kNearest = 0.3F;

    /// To the right, up and ahead.
    Vec3 seen(Vec3 point) const { return (point - m_eye.position) * m_axes; }
    Vec2 traced(Vec3 point) const { return Vec2(point) * m_depth / point.z; }

    void addQuad(const std::array<Vec2, 4>& corners, const Tint& tint)
    {
        QuadBatch::Quad quad;
        std::ranges::transform(corners, quad.begin(), [&](Vec2 corner) {
            return m_eye.position + m_axes * Vec3(corner, m_depth);
        });
        m_quads.add(quad, tint);
    }

    const Camera& m_eye;
    /// Any nearer, a float could not place a line to a pixel at the edge of the largest world.
    float m_depth = 1.1F * m_eye.nearPlane + 0.4F;
    float m_point; ///< Its size on the glass.
    QuadBatch& m_quads;
    Vec3 m_right = lifted(rightOf(directionOf(m_eye.heading)), 0);
    glm::mat3 m_axes{m_right, glm::cross(m_right, m_eye.forward()), m_eye.forward()};
    Vec2 m_half = Vec2(m_eye.aspect, 1) * std::tan(m_eye.verticalFov / 2) * m_depth * 1.05F;
    Rect m_picture{-m_half, m_half};
};

} // namespace

void SketchRenderer::addTo(DrawListBuilder& builder, QuadBatch& quads, const World& world)
{
    const Sketch* sketch = builder.frame.inspection.sketch.get();
    addGhosts(builder, sketch ? sketch->ghosts : std::span<const Sketch::Ghost>(), world);
    if (!sketch)
        return;
    Glass glass(builder.frame.eye(), sketch->pointsHigh, quads);
    for (const Sketch::Stroke& stroke : sketch->strokes)
        glass.add(stroke);
    for (const Sketch::Dot& dot : sketch->dots)
        glass.add(dot);
}

SketchRenderer::Copies& SketchRenderer::copiesOf(const std::shared_ptr<const Mesh>& mesh)
{
    if (const auto known = std::ranges::find(m_copies, mesh, &Copies::source);
        known != m_copies.end())
        return *known;
    const auto spare =
        std::ranges::find_if(m_copies, [](const Copies& copies) { return !copies.source; });
    Copies& copies = spare == m_copies.end() ? m_copies.emplace_back() : *spare;
    copies.source = mesh;
    copies.seen.mesh = copies.casting.mesh = m_meshes.add(*mesh);
    return copies;
}

void SketchRenderer::addGhosts(DrawListBuilder& builder, std::span<const Sketch::Ghost> ghosts,
                               const World& world)
{
    for (const auto& [mesh, placement] : ghosts) {
        Copies& copies = copiesOf(mesh);
        const Box bounds = boundsWhenPlaced(mesh->bounds, placement);
        copies.bounds.include(bounds);
        Instance row = Instance::of(placement.matrix());
        row.data.x =
            world.interiorAt(bounds.centre(), glm::length(flat(bounds.size())) / 2) ? -1 : 0;
        if (builder.view.sees(bounds))
            copies.seen.table.add(row);
        if (builder.castsIntoView(bounds))
            copies.casting.table.add(row);
    }
    for (Copies& copies : m_copies) {
        const Box bounds = std::exchange(copies.bounds, {});
        if (bounds.empty()) {
            m_meshes.remove(std::exchange(copies.seen.mesh, {}));
            copies.source.reset();
            continue;
        }
        builder.add(copies.seen, builder.shadingOf(bounds), Layer::Scatter);
        builder.addCaster(copies.casting);
    }
}

} // namespace sf
