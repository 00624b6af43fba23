#include "geometry/Shapes.h"

#include "geometry/Lettering.h"

namespace sf {
namespace {

using Faces = std::vector<Polygon>;

Polygon reversed(Polygon polygon)
{
    std::ranges::reverse(polygon);
    return polygon;
}

/// Adds a face without its repeated corners, and not at all if it has shrunk to a line.
void addFace(Faces& faces, Polygon face)
{
    const auto same = [](Vec3 a, Vec3 b) { return glm::distance(a, b) < 1e-5F; };
    face.erase(std::ranges::unique(face, same).begin(), face.end());
    if (face.size() > 1 && same(face.front(), face.back()))
        face.pop_back();
    if (face.size() >= 3)
        faces.push_back(std::move(face));
}

/// The closed solid between two outlines, each anticlockwise as seen from beyond `top`.
Faces between(const Polygon& bottom, const Polygon& top)
{
    Faces faces;
    for (std::size_t index = 0; index < bottom.size(); ++index) {
        const std::size_t next = (index + 1) % bottom.size();
        addFace(faces, {bottom[index], bottom[next], top[next], top[index]});
    }
    addFace(faces, top);
    addFace(faces, reversed(bottom));
    return faces;
}

Polygon rectangle(Vec2 size, float y)
{
    const Vec2 half = size / 2.0F;
    return {{-half.x, y, -half.y}, {-half.x, y, half.y}, {half.x, y, half.y}, {half.x, y, -half.y}};
}

Polygon ellipse(Vec2 size, float y, int sides, float phase)
{
    Polygon outline;
    for (int side = 0; side < sides; ++side)
        outline.push_back(lifted(directionOf((side + phase) * 2 * kPi / sides) * size / 2.0F, y));
    return outline;
}

Faces roof(Vec3 size)
{
    const float thickness = std::min(0.2F, size.y / 6);
    const Vec3 half = size / 2.0F;
    Faces faces;
    for (const float side : {1.0F, -1.0F}) {
        const auto slope = [&](float lift) {
            return Polygon{{-half.x * side, size.y + lift, 0},
                           {-half.x * side, lift, half.z * side},
                           {half.x * side, lift, half.z * side},
                           {half.x * side, size.y + lift, 0}};
        };
        Faces slab = between(slope(0), slope(thickness));
        // The face along the ridge lies against the other slab.
        slab.erase(slab.begin() + 3);
        faces.insert(faces.end(), slab.begin(), slab.end());
    }
    return faces;
}

/// Rings of corners, each turned half a step from the last, joined by triangles.
Faces ball(const Shape& shape)
{
    const int ringCount = std::max(1, shape.sides / 2 - (shape.sides == 5 ? 0 : 1));
    const Vec3 centre{0, shape.size.y / 2, 0};
    Random random(shape.seed);
    std::vector<Polygon> rings{Polygon(shape.sides, Vec3(0))};
    for (int ring = 1; ring <= ringCount; ++ring) {
        const float angle = kPi * ring / (ringCount + 1);
        rings.push_back(ellipse(flat(shape.size) * std::sin(angle),
                                centre.y * (1 - std::cos(angle)), shape.sides, ring * 0.5F));
        for (Vec3& corner : rings.back())
            corner += (corner - centre) * random.between(-shape.rough, shape.rough);
    }
    rings.emplace_back(shape.sides, centre * 2.0F);

    Faces faces;
    for (std::size_t ring = 0; ring + 1 < rings.size(); ++ring) {
        const Polygon& low = rings[ring];
        const Polygon& high = rings[ring + 1];
        for (int side = 0; side < shape.sides; ++side) {
            const int next = (side + 1) % shape.sides;
            addFace(faces, {low[side], low[next], high[side]});
            addFace(faces, {low[next], high[next], high[side]});
        }
    }
    return faces;
}

} // namespace

Vec3 normalOf(const Polygon& polygon)
{
    return Triangle{{polygon[0], polygon[1], polygon[2]}}.normal();
}

std::vector<Polygon> facesOf(const Shape& shape)
{
    const Vec2 base = flat(shape.size);
    const float height = shape.size.y;
    const float half = shape.size.x / 2;
    switch (shape.kind) {
    case Shape::Kind::Box:
        return between(rectangle(base, 0), rectangle(base * shape.taper, height));
    case Shape::Kind::Gable:
        return between(rectangle(base, 0), rectangle({base.x, 0}, height));
    case Shape::Kind::Roof:
        return roof(shape.size);
    case Shape::Kind::Cylinder:
        return between(ellipse(base, 0, shape.sides, 0.5F),
                       ellipse(base * shape.taper, height, shape.sides, 0.5F));
    case Shape::Kind::Ball:
        return ball(shape);
    case Shape::Kind::Panel:
        return {{{-half, 0, 0}, {half, 0, 0}, {half, height, 0}, {-half, height, 0}}};
    case Shape::Kind::Text:
        return lettering(shape.text, Vec2(shape.size));
    case Shape::Kind::Blade: {
        const Polygon front{{-half, 0, 0}, {half, 0, 0}, {0, height, 0}};
        return {front, reversed(front)};
    }
    }
    return {};
}

} // namespace sf
