#include "world/reading/FieldReader.h"

#include "geometry/SmoothShapes.h"
#include <glm/gtc/matrix_transform.hpp>

namespace sf::reading {
namespace {

constexpr int kMostMeshTriangles = 20'000;
constexpr Range kGirth{0, 20};
constexpr Range kExtent{0.005F, 20};

/// The first five are those of `Shape::Kind`.
enum class Form { Loft = 5, Lump, Rod, Stone };
constexpr std::array<std::string_view, 9> kFormNames{"box",  "gable", "roof", "cylinder", "ball",
                                                     "loft", "lump",  "rod",  "stone"};

Finish finishOfPart(const TomlTable& part, bool dyed)
{
    constexpr std::array<std::string_view, 5> kNames{"plain", "glow", "lamp", "paint", "trim"};
    constexpr std::array kFinishes{Finish::Plain, Finish::IndoorLamp, Finish::Lamp,
                                   Finish::FirstDye, Finish::SecondDye};
    const Finish finish = kFinishes[part.choice<std::size_t>("finish", kNames, 0)];
    if (finish >= Finish::FirstDye && !dyed)
        part.refuse("finish",
                    "only the 'parts' of a vehicle, or of something to wear, have paint and trim");
    return finish;
}

/// One number stands for both.
Vec2 oneOrTwo(const TomlTable& table, Key key, Range range)
{
    const std::vector<float> values = table.numbers(key, range, 1, 2);
    return {values.front(), values.back()};
}

/// `flip` is 1 on each axis, or -1 on x for the mirrored copy.
void addFaceted(Mesh& mesh, const TomlTable& part, const Shape& shape, Corner style, Vec3 flip)
{
    const Vec3 given = part.triple("axis", FieldReader::kOffset, kUp) * flip;
    if (glm::length(given) < kExtent.low)
        part.refuse("axis", "'axis' must point somewhere, such as [0, 0, -1]");
    const Vec3 axis = glm::normalize(given);
    const Vec3 hinge = glm::length(flat(axis)) < 1e-5F ? Vec3(1, 0, 0) : glm::cross(kUp, axis);
    const Mat4 transform = glm::rotate(glm::translate(Mat4(1), style.position),
                                       std::acos(std::clamp(axis.y, -1.0F, 1.0F)), hinge);
    for (const Polygon& face : facesOf(shape)) {
        const Vec3 normal(transform * Vec4(normalOf(face), 0));
        mesh.addPolygon(face, [&](Vec3 point) {
            return Corner{transformed(transform, point), normal, style.colour, style.tag};
        });
    }
}

void addSkinned(Mesh& mesh, const FieldReader& read, Vec3 at, int sides, Colour colour,
                Finish finish)
{
    std::vector<LoftRing> rings;
    read.list("rings", "a ring", rings, 2, 32, [&](const TomlTable& ring) {
        return LoftRing{ring.number("y", FieldReader::kOffset), oneOrTwo(ring, "radius", kGirth),
                        read.palette.colour(ring, "colour", colour),
                        ring.number("z", FieldReader::kOffset, 0)};
    });
    if (rings.empty())
        read.table.refuse("rings", "a loft needs 'rings'");
    if (rings.back().y < rings.front().y)
        std::ranges::reverse(rings);
    addLoft(mesh, at, sides, finish, rings);
}

void addMeshPart(Mesh& mesh, const FieldReader& read, bool dyed, Vec3 flip)
{
    const TomlTable& part = read.table;
    const auto form = part.choice<Form>("shape", kFormNames);
    const Vec3 at = part.triple("at", FieldReader::kOffset, Vec3(0)) * flip;
    const auto sides = static_cast<int>(part.whole("sides", 3, 32, 8));
    const Colour colour = read.palette.colour(part, "colour", Colour(1));
    const Finish finish = finishOfPart(part, dyed);
    if (form == Form::Loft) {
        addSkinned(mesh, read, at, sides, colour, finish);
    } else if (form == Form::Rod) {
        const Vec3 to = part.triple("to", FieldReader::kOffset) * flip;
        if (glm::distance(at, to) < kExtent.low)
            part.refuse("to", "a rod's 'to' must differ from its 'at'");
        addRod(mesh, at, to, oneOrTwo(part, "radius", kGirth), sides, colour, finish);
    } else if (form == Form::Lump || form == Form::Stone) {
        const Vec3 radius = part.hasNumber("radius") ? Vec3(part.number("radius", kExtent))
                                                     : part.triple("radius", kExtent);
        (form == Form::Lump ? addLump : addStone)(mesh, at, radius, sides, colour, finish);
    } else {
        const Shape shape{static_cast<Shape::Kind>(form), part.triple("size", kExtent),
                          part.has("taper") ? oneOrTwo(part, "taper", {0, 10}) : Vec2(1), sides};
        addFaceted(mesh, part, shape, {at, kUp, colour, tagOf(finish)}, flip);
    }
}

} // namespace

void FieldReader::title(std::string& field) const
{
    constexpr std::size_t kLongest = 60;
    field = table.words("title", kLongest, field);
}

void FieldReader::mesh(Key key, Mesh& field, bool dyed) const
{
    if (!table.has(key))
        return;
    field = {};
    for (const TomlTable& part : table.tables(key, "a part")) {
        if (part.flag("mirror", false))
            addMeshPart(field, {part, palette}, dyed, {-1, 1, 1});
        addMeshPart(field, {part, palette}, dyed, Vec3(1));
        if (field.triangles() > kMostMeshTriangles ||
            field.vertices.size() > 3UZ * kMostMeshTriangles)
            table.refuse(key, "'{}' may have {} triangles", key, kMostMeshTriangles);
    }
    if (field.empty() && key == "parts")
        table.refuse(key, "'parts' must have something to draw");
}

} // namespace sf::reading
