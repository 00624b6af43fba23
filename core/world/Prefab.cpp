#include "world/Prefab.h"

#include "base/Digest.h"
#include "geometry/Clip.h"

#include <numeric>

namespace sf {
namespace {

constexpr float kFacetVariation = 0.035F;
constexpr float kFootprintHeight = 1;

bool facesTheGround(const Polygon& polygon)
{
    return polygon[0].y < 0.01F && normalOf(polygon).y < -0.99F;
}

/// Some rungs light per vertex, so a wall indoors needs corners about this far apart.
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
        facet.finish = indoorFinishOf(facet.finish);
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

int sizeClassOf(const Facet& facet)
{
    return std::ilogb(std::max(areaOf(facet.polygon), 0.25F));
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
            if (part.model || part.opacity < 1 || !convex || !keepsCameraOut || part.sway > 0 ||
                m_all.size() == kMost)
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

    bool hide(const Facet& facet, Detail detail) const { return hold(facet, detail, 2 * kFlush); }

    /// Whether it lies flat on one.
    bool back(const Facet& facet, Detail detail) const
    {
        constexpr float kDeepestTrim = 0.16F;
        return hold(facet, detail, -kDeepestTrim);
    }

private:
    bool hold(const Facet& facet, Detail detail, float ahead) const
    {
        const Vec3 lift = facet.normal * ahead;
        return facet.sway == 0 && std::ranges::any_of(m_all, [&](const Covering& covering) {
                   return covering.only.value_or(detail) == detail &&
                          std::ranges::all_of(facet.polygon, [&](Vec3 corner) {
                              return covering.holds(corner + lift);
                          });
               });
    }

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

/// Gives trim the number of the way that it faces, and adds that to `walls` if it is new.
void markTrim(Facet& facet, std::vector<Vec3>& walls)
{
    // Each is culled by itself in every frame.
    constexpr std::size_t kMostWalls = 6;
    auto wall = std::ranges::find_if(
        walls, [&](Vec3 normal) { return glm::distance(normal, facet.normal) < 1e-4F; });
    if (wall == walls.end() && walls.size() == kMostWalls)
        return;
    if (wall == walls.end())
        wall = walls.insert(wall, facet.normal);
    facet.wall = static_cast<int>(wall - walls.begin()) + 1;
}

void countFacet(Prefab& prefab, const Facet& facet, Detail detail)
{
    const std::size_t corners = facet.polygon.size();
    prefab.triangles[detail] += static_cast<int>(corners) - 2;
    prefab.bytes += Mesh::bytesFor(corners, 3 * (corners - 2), false);
}

void compileModel(Prefab& prefab, const Part& part)
{
    const Model& model = *part.model;
    for (const ModelVertex& vertex : model.meshes.near.vertices)
        prefab.enclose(transformed(part.transform, vertex.position));
    for (const auto triangle : model.translucent | std::views::chunk(3)) {
        Pane& pane = prefab.panes.emplace_back();
        for (auto [corner, source] : std::views::zip(pane.corners, triangle)) {
            corner = source;
            prefab.enclose(corner.position = transformed(part.transform, source.position));
        }
        pane.texture = triangle[0].texture < 0 ? nullptr : model.textures[triangle[0].texture];
    }
    for (Triangle triangle : model.colliders) {
        for (Vec3& corner : triangle.corners)
            corner = transformed(part.transform, corner);
        if (part.solid)
            prefab.colliders.push_back(triangle);
        if (triangle.normal().y > 0.999F)
            prefab.floors.insert(std::lround(triangle.centre().y * 100));
    }
    for (const Detail detail : kDetails) {
        if (!part.drawnAt(detail))
            continue;
        const ModelMesh& mesh = model.meshes[detail];
        prefab.triangles[detail] += mesh.triangles();
        prefab.bytes +=
            Mesh::bytesFor(mesh.vertices.size(), mesh.indices.size(), !model.textures.empty());
        prefab.backs += detail == Detail::Near ? mesh.triangles() - model.triangles +
                                                     static_cast<int>(model.translucent.size() / 3)
                                               : 0;
    }
}

void addPanes(Prefab& prefab, const Part& part, const Polygon& polygon)
{
    const auto cornerAt = [&](Vec3 position) {
        return ModelVertex{.position = position,
                           .colour = part.swatch->choices.front(),
                           .finish = part.finish,
                           .sides = part.shape.kind == Shape::Kind::Panel ? Sidedness::Both
                                                                          : Sidedness::Front,
                           .opacity = static_cast<std::uint8_t>(part.opacity * 255)};
    };
    for (std::size_t next = 2; next < polygon.size() && part.only != Detail::Far; ++next)
        prefab.panes.push_back(
            {{cornerAt(polygon[0]), cornerAt(polygon[next - 1]), cornerAt(polygon[next])}});
}

} // namespace

void Prefab::addModel(const ModelPtr& model, const Mat4& transform, bool solid)
{
    parts.push_back({.transform = transform, .solid = solid, .model = model});
    for (const Light& light : model->lights)
        lights.push_back(light.movedBy(transform));
}

void Prefab::enclose(Vec3 corner)
{
    bounds.include(corner);
    radius = std::max(radius, glm::length(flat(corner)));
    if (corner.y < kFootprintHeight)
        footprint.include(flat(corner));
}

void Prefab::compile()
{
    const Coverings coverings(*this);
    Random random(mixed(0, name));
    std::vector<Vec3> walls;
    footprint.include({});
    for (const Part& part : parts) {
        if (part.model) {
            compileModel(*this, part);
            continue;
        }
        // Strokes overlap, and would flicker if they differed.
        const float variation = part.shape.kind == Shape::Kind::Text ? 0 : kFacetVariation;
        for (const Polygon& polygon : placedFacesOf(part)) {
            for (const Vec3 corner : polygon)
                enclose(corner);
            for (std::size_t next = 2; part.solid && next < polygon.size(); ++next)
                colliders.push_back({{polygon[0], polygon[next - 1], polygon[next]}});
            if (part.opacity < 1) {
                addPanes(*this, part, polygon);
                continue;
            }
            Facet facet{polygon, normalOf(polygon), part.swatch, 1, part.finish, part.sway};
            if (facesTheGround(polygon)) {
                if (part.only != Detail::Far)
                    undersides.push_back(facet);
                continue;
            }

            facet.brightness += random.between(-variation, variation);
            const bool sheet =
                part.shape.kind == Shape::Kind::Panel || part.shape.kind == Shape::Kind::Text;
            if (sheet && coverings.back(facet, Detail::Near))
                markTrim(facet, walls);
            if (part.only != Detail::Far && !coverings.hide(facet, Detail::Near))
                facets.near.append_range(nearFacets(*this, facet));
            if (part.only != Detail::Near && !coverings.hide(facet, Detail::Far))
                facets.far.push_back(markedIfIndoors(*this, facet));
        }
    }
    for (const Detail detail : kDetails) {
        // Trim lies on walls, so with small faces first fewer pixels are shaded twice.
        std::ranges::stable_sort(facets[detail], {}, [](const Facet& facet) {
            return std::pair(-facet.wall, sizeClassOf(facet));
        });
        for (const Facet& facet : facets[detail])
            countFacet(*this, facet, detail);
    }
    for (const auto run : colliders | std::views::chunk(kColliderRun)) {
        Box& box = colliderBounds.emplace_back();
        for (const Triangle& triangle : run)
            box.include(triangle.bounds());
    }
    occluders = occludersIn(parts);
    // A lamp of a scene may have nothing to draw.
    if (bounds.empty())
        bounds.include(Vec3(0));
}

void Prefab::showUndersides()
{
    for (const Facet& facet : std::exchange(undersides, {})) {
        for (const Detail detail : kDetails) {
            if (triangles[detail] == 0)
                continue;
            facets[detail].push_back(facet);
            countFacet(*this, facet, detail);
        }
    }
}

bool Prefab::variesInColour() const
{
    return std::ranges::any_of(
        parts, [](const Part& part) { return part.swatch && part.swatch->choices.size() > 1; });
}

void Prefab::seal(std::shared_ptr<const Atlas> textures)
{
    atlas = std::move(textures);
    for (Pane& pane : panes)
        pane.tile = pane.texture ? atlas->tileOf(*pane.texture) : Vec3(0);

    Digest sum;
    sum.add(landmark, instanced, colliders.empty(), bounds.min, bounds.max, footprint.min,
            footprint.max, radius);
    for (const Detail detail : kDetails) {
        for (const Facet& facet : facets[detail])
            sum.add(detail, facet.polygon, facet.swatch->name, facet.swatch->choices,
                    facet.brightness, facet.finish, facet.sway, facet.wall);
    }
    for (const Part& part : parts | std::views::filter(&Part::imported)) {
        sum.add(part.model->digest, part.transform, part.only, part.skinned);
        for (const TexturePtr& texture : part.model->textures)
            sum.add(texture->digest, atlas->tileOf(*texture));
    }
    for (const Box& interior : interiors)
        sum.add(interior.min, interior.max);
    digest = sum.value();
}

std::optional<std::size_t> Prefab::interiorAt(Vec3 point, float margin) const
{
    for (std::size_t index = 0; index < interiors.size(); ++index) {
        if (interiors[index].distanceTo(point) <= margin)
            return index;
    }
    return std::nullopt;
}

} // namespace sf
