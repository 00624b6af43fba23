#include "view/SeaRenderer.h"

#include "world/ShoreField.h"

namespace sf {
namespace {

/// `resources/shaders/sea.vert` makes the sea opaque by here.
constexpr float kClearWithin = 85;

/// Rings that widen with distance, so that each covers a similar part of the picture.
Mesh discMesh()
{
    constexpr std::uint32_t kSides = 28;
    constexpr std::array kRadii{0.0F,   4.0F,   9.0F,   16.0F,  28.0F,   48.0F,   80.0F,  130.0F,
                                210.0F, 340.0F, 540.0F, 780.0F, 1050.0F, 1600.0F, 3000.0F};
    Mesh mesh;
    for (const float radius : kRadii) {
        for (std::uint32_t side = 0; side < kSides; ++side) {
            const Vec3 outward = lifted(directionOf(2 * kPi * side / kSides), 0);
            mesh.addVertex({outward * std::max(radius, 0.001F)});
        }
    }
    for (std::uint32_t a = 0; a < (kRadii.size() - 1) * kSides; ++a) {
        const std::uint32_t b = a / kSides * kSides + (a + 1) % kSides;
        mesh.indices.insert(mesh.indices.end(), {b, a, a + kSides, b, a + kSides, b + kSides});
    }
    return mesh;
}

} // namespace

void SeaRenderer::fitTo(const World& world, MeshStore& meshes)
{
    m_waters.reserve(kMostWaters);
    m_fieldWidth = ShoreField::widthFor(world);
    if (!world.terrain.hasSea())
        meshes.remove(std::exchange(m_disc.mesh, {}));
    else if (!m_disc.mesh)
        m_disc.mesh = meshes.add(discMesh());
}

void SeaRenderer::survey(const DrawListBuilder& builder, std::span<const Unit* const> tiles)
{
    const Frame& frame = builder.frame;
    m_eye = frame.camera.position;
    m_waters.clear();
    m_nearestWater = kInfinity;
    for (const Unit* tile : tiles) {
        for (const Rect& area : tile->waters)
            note(builder, area);
    }
    // What was culled for another camera would not fit the debug camera's picture.
    const bool glassy = !m_waters.empty() && m_eye.y > 0 && !frame.debugCamera;
    m_refracts = glassy && frame.quality.has(Feature::Refraction) && m_nearestWater < kClearWithin;
    m_mirrored.reset();
    if (glassy && frame.quality.has(Feature::Reflection))
        m_mirrored.emplace(frame.camera.viewProjection() * glm::scale(Mat4(1), Vec3(1, -1, 1)));
}

void SeaRenderer::note(const DrawListBuilder& builder, const Rect& area)
{
    const float distance = area.distanceTo(flat(m_eye));
    if (distance > builder.frame.ranges.horizon ||
        !builder.shows(Box{lifted(area.min, 0), lifted(area.max, 0)}))
        return;
    m_nearestWater = std::min(m_nearestWater, distance);
    if (m_waters.size() < kMostWaters)
        m_waters.emplace_back();
    m_waters.back().include(area.min);
    m_waters.back().include(area.max);
}

bool SeaRenderer::mayMirror(const Box& bounds) const
{
    if (!m_mirrored || bounds.max.y <= 0 || !m_mirrored->sees(bounds))
        return false;
    // The image of its top lies this share of the way from the camera to its foot.
    const float share = m_eye.y / (m_eye.y + bounds.max.y);
    Rect image = bounds.footprint();
    image.include(glm::mix(flat(m_eye), flat(bounds.min), share));
    image.include(glm::mix(flat(m_eye), flat(bounds.max), share));
    return std::ranges::any_of(m_waters, [&](const Rect& water) { return water.overlaps(image); });
}

bool SeaRenderer::mayShowUnder(const Box& bounds) const
{
    return m_refracts && bounds.min.y < 0 &&
           bounds.footprint().distanceTo(flat(m_eye)) < kClearWithin;
}

void SeaRenderer::addTo(DrawListBuilder& builder)
{
    if (m_disc.mesh && !m_waters.empty() && builder.frame.quality.has(Feature::Water)) {
        // The shader leaves a hole out to the nearest water, in steps so the row seldom changes.
        constexpr float kHoleStep = 16;
        Instance row = Instance::of(Mat4(1));
        const float hole =
            builder.frame.debugCamera ? 0 : std::floor(m_nearestWater / kHoleStep) * kHoleStep;
        row.data = {hole, builder.frame.ranges.horizon, 1 / m_fieldWidth, 0};
        m_disc.table.add(row);
    }
    builder.add(m_disc, mirrors() || m_refracts ? Shading::GlassySea : Shading::Sea, Layer::Sea);
}

} // namespace sf
