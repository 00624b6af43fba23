#include "world/Prefab.h"

#include "geometry/Clip.h"

#include <numeric>
#include <ranges>

namespace sf {
namespace {

constexpr float kFacetVariation = 0.035F;
constexpr float kFootprintHeight = 1;

/// Things darken towards the ground, which stands in for the light that cannot reach there.
float contactShade(float y, float prefabHeight)
{
    return glm::mix(0.8F, 1.0F, ramp(0, std::min(prefabHeight * 0.6F, 2.0F), y));
}

bool facesTheGround(const Polygon& polygon)
{
    return polygon[0].y < 0.01F && normalOf(polygon).y < -0.99F;
}

/// Lamps light some rungs per vertex, so a wall indoors needs corners about this far apart.
constexpr float kIndoorSpacing = 3;

/// The walls between interiors are thinner than twice this.
constexpr float kWallReach = 0.25F;

std::vector<Polygon> diced(const Polygon& polygon)
{
    Box bounds;
    for (const Vec3 corner : polygon)
        bounds.include(corner);
    std::vector<Polygon> pieces{polygon};
    for (int axis = 0; axis < 3; ++axis) {
        const int count = static_cast<int>(std::round(bounds.size()[axis] / kIndoorSpacing));
        if (count < 2)
            continue;
        std::vector<Polygon> strips;
        for (Polygon rest : pieces) {
            for (int cut = 1; cut < count; ++cut) {
                const float at = bounds.min[axis] + bounds.size()[axis] * cut / count;
                strips.push_back(clipped(rest, [&](Vec3 corner) { return at - corner[axis]; }));
                rest = clipped(rest, [&](Vec3 corner) { return corner[axis] - at; });
            }
            strips.push_back(rest);
        }
        std::erase_if(strips, [](const Polygon& strip) { return strip.size() < 3; });
        pieces = strips;
    }
    return pieces;
}

Facet markedIfIndoors(const Prefab& prefab, Facet facet)
{
    const Polygon& polygon = facet.polygon;
    const Vec3 middle = std::accumulate(polygon.begin(), polygon.end(), Vec3(0)) /
                        static_cast<float>(polygon.size());
    if (prefab.interiorAt(middle + facet.normal * kWallReach, kWallReach))
        facet.finish = facet.finish == Finish::Lamp ? Finish::IndoorLamp : Finish::Indoor;
    return facet;
}

/// The facet as the near detail level draws it: in pieces, if any of it is indoors.
std::vector<Facet> nearFacets(const Prefab& prefab, const Facet& whole)
{
    if (prefab.interiors.empty())
        return {whole};
    std::vector<Facet> pieces;
    for (const Polygon& polygon : diced(whole.polygon)) {
        Facet piece = whole;
        piece.polygon = polygon;
        pieces.push_back(markedIfIndoors(prefab, piece));
    }
    const auto outdoors = [&](const Facet& piece) { return piece.finish == whole.finish; };
    return std::ranges::all_of(pieces, outdoors) ? std::vector{whole} : pieces;
}

std::vector<Polygon> placedFacesOf(const Part& part)
{
    std::vector<Polygon> faces = facesOf(part.shape);
    for (Vec3& corner : faces | std::views::join)
        corner = transformed(part.transform, corner);
    return faces;
}

/// A prefab's convex parts that stand still. What is buried in one of them need not be drawn.
class Coverings {
public:
    explicit Coverings(const Prefab& prefab)
    {
        // Each face is tried against each covering, so their number bounds the time to load.
        constexpr std::size_t kMost = 1024;
        for (const Part& part : prefab.parts) {
            const Shape::Kind kind = part.shape.kind;
            const bool convex = kind == Shape::Kind::Box || kind == Shape::Kind::Cylinder ||
                                kind == Shape::Kind::Gable;
            const bool keepsCameraOut = part.solid || part.only == Detail::Far;
            if (!convex || !keepsCameraOut || part.sway > 0 || m_all.size() == kMost)
                continue;
            Covering& covering = m_all.emplace_back(part.only);
            for (const Polygon& face : placedFacesOf(part)) {
                const Vec3 normal = normalOf(face);
                covering.planes.emplace_back(normal, -glm::dot(normal, face[0]));
                for (const Vec3 corner : face)
                    covering.bounds.include(Box::around(corner, kFlush));
            }
        }
    }

    bool hide(const Facet& facet, Detail detail) const
    {
        const Vec3 lift = facet.normal * 2.0F * kFlush;
        return facet.sway == 0 && std::ranges::any_of(m_all, [&](const Covering& covering) {
                   return covering.only.value_or(detail) == detail &&
                          std::ranges::all_of(facet.polygon, [&](Vec3 corner) {
                              return covering.holds(corner + lift);
                          });
               });
    }

private:
    static constexpr float kFlush = 0.001F;

    struct Covering {
        std::optional<Detail> only;
        Box bounds;
        std::vector<Vec4> planes;

        bool holds(Vec3 point) const
        {
            return bounds.overlaps({point, point}) && std::ranges::all_of(planes, [&](Vec4 plane) {
                       return glm::dot(plane, Vec4(point, 1)) <= kFlush;
                   });
        }
    };

    std::vector<Covering> m_all;
};

} // namespace

void Prefab::compile()
{
    const Coverings coverings(*this);
    Random random(mixed(0, name));
    footprint = Rect::around({}, 0);
    for (const Part& part : parts) {
        // Strokes overlap, and would flicker if they differed.
        const float variation = part.shape.kind == Shape::Kind::Text ? 0 : kFacetVariation;
        for (const Polygon& polygon : placedFacesOf(part)) {
            for (const Vec3 corner : polygon) {
                bounds.include(corner);
                radius = std::max(radius, glm::length(flat(corner)));
                if (corner.y < kFootprintHeight)
                    footprint.include(flat(corner));
            }
            if (facesTheGround(polygon))
                continue;
            for (std::size_t next = 2; part.solid && next < polygon.size(); ++next)
                colliders.push_back({{polygon[0], polygon[next - 1], polygon[next]}});
            const Facet facet{polygon,     normalOf(polygon),
                              part.swatch, 1 + random.between(-variation, variation),
                              part.finish, part.sway};
            if (part.only != Detail::Far && !coverings.hide(facet, Detail::Near))
                facets.near.append_range(nearFacets(*this, facet));
            if (part.only != Detail::Near && !coverings.hide(facet, Detail::Far))
                facets.far.push_back(markedIfIndoors(*this, facet));
        }
    }
    for (const Detail detail : kDetails) {
        for (const Facet& facet : facets[detail])
            triangles[detail] += static_cast<int>(facet.polygon.size()) - 2;
    }
}

std::optional<std::size_t> Prefab::interiorAt(Vec3 point, float margin) const
{
    for (std::size_t index = 0; index < interiors.size(); ++index) {
        if (interiors[index].distanceTo(point) <= margin)
            return index;
    }
    return std::nullopt;
}

void Prefab::addTo(Mesh& mesh, Detail detail, const Placement& placement, Seed seed) const
{
    const Mat4 matrix = placement.matrix();
    std::vector<Corner> corners;
    const Swatch* swatch = nullptr;
    Colour colour{};
    for (const Facet& facet : facets[detail]) {
        if (facet.swatch.get() != swatch) {
            swatch = facet.swatch.get();
            colour = swatch->pick(seed);
        }
        const Vec3 normal = Vec3(matrix * Vec4(facet.normal, 0)) / placement.scale;
        corners.clear();
        for (const Vec3 corner : facet.polygon) {
            const float shade = facet.brightness * contactShade(corner.y, bounds.max.y);
            const float sway = facet.sway * ramp(0, std::max(bounds.max.y, 0.01F), corner.y);
            corners.push_back(
                {transformed(matrix, corner), normal, colour * shade,
                 tagOf(facet.finish, static_cast<int>(std::lround(sway / kSwayStep)))});
        }
        mesh.addPolygon(corners);
    }
}

void Prefab::addStandInTo(Mesh& mesh, const Placement& placement, Seed seed, float leastArea) const
{
    const Mat4 matrix = placement.matrix();
    for (const Facet& facet : facets.far) {
        const Polygon& face = facet.polygon;
        const float area = glm::length(glm::cross(face[1] - face[0], face[2] - face[0])) *
                           static_cast<float>(face.size() - 2) / 2;
        if (area < leastArea || facet.normal.y < -0.3F || facet.finish == Finish::Indoor)
            continue;
        std::vector<Corner> corners;
        for (const Vec3 corner : face) {
            corners.push_back({transformed(matrix, corner),
                               Vec3(matrix * Vec4(facet.normal, 0)) / placement.scale,
                               facet.swatch->pick(seed), kStandInTag});
        }
        mesh.addPolygon(corners);
    }
}

} // namespace sf
