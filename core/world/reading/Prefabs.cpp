#include "geometry/Lettering.h"
#include "world/reading/Sections.h"

#include <glm/ext/matrix_transform.hpp>

namespace sf::reading {
namespace {

constexpr std::size_t kMostParts = 10'000;
constexpr std::size_t kMostPartsInAll = 200'000;
constexpr std::size_t kMostFittings = 256; ///< Of lamps, of seats and of interiors.
constexpr std::size_t kDeepestUse = 16;
constexpr std::size_t kLongestText = 60;
constexpr Range kPartPosition{-500, 500};
constexpr Range kPartSize{0.005F, 500};

constexpr std::array<std::string_view, 3> kGlowNames{"none", "window", "lamp"};
constexpr std::array<std::string_view, 2> kDetailNames{"near", "far"};

/// One transform for each copy that "repeat" and "around" ask for.
std::vector<Mat4> copiesOf(const Table& part)
{
    const Vec3 at = part.triple("at", kPartPosition, Vec3(0));
    const Vec3 step = part.triple("step", kPartPosition, Vec3(0));
    const Vec2 tilt = glm::radians(part.pair("tilt", kAngle, Vec2(0)));
    Mat4 pose = Placement{{}, part.angle("turn"), part.number("scale", kScale, 1)}.matrix();
    pose = glm::rotate(glm::rotate(pose, tilt.x, {1, 0, 0}), tilt.y, {0, 0, 1});

    const std::int64_t around = part.whole("around", 1, 64, 1);
    const std::int64_t repeat = part.whole("repeat", 1, 256, 1);
    std::vector<Mat4> copies;
    for (int turn = 0; turn < around; ++turn) {
        const Mat4 side = Placement{.turn = 2 * kPi * turn / around}.matrix();
        for (int copy = 0; copy < repeat; ++copy)
            copies.push_back(glm::translate(side, at + step * static_cast<float>(copy)) * pose);
    }
    return copies;
}

std::string readText(const Table& part)
{
    std::string text = part.text("text");
    if (text.empty() || text.size() > kLongestText)
        part.refuse("text", std::format("'text' must have 1 to {} characters", kLongestText));
    if (const auto position = firstUnletterable(text)) {
        part.refuse("text",
                    std::format("character {} of \"{}\" cannot be lettered; signs have A to "
                                "Z, digits and {}",
                                *position + 1, text, kLetteringMarks));
    }
    return text;
}

Shape readShape(const Table& part, Seed seed)
{
    Shape shape{.kind = part.choice<Shape::Kind>("shape", kShapeNames), .seed = seed};
    const bool thin = shape.kind >= Shape::Kind::Panel;
    if (shape.kind == Shape::Kind::Text)
        shape.text = readText(part);
    else if (part.has("text"))
        part.refuse("text", R"(only a part with shape = "text" has 'text')");
    shape.size = thin ? Vec3(part.pair("size", kPartSize), 0) : part.triple("size", kPartSize);
    if (part.has("taper")) {
        const std::vector<float> taper = part.numbers("taper", {0, 10}, 1, 2);
        shape.taper = {taper.front(), taper.back()};
    }
    shape.sides = static_cast<int>(part.whole("sides", 3, 32, shape.sides));
    shape.rough = part.number("rough", {0, 0.5F}, 0);
    return shape;
}

/// Reads each prefab once, before any that uses it.
class PrefabReader {
public:
    PrefabReader(const Files& files, const Palette& palette) : m_palette(palette)
    {
        for (const Table& file : files) {
            const std::optional<Table> all = file.table("prefab", "the prefabs");
            for (const std::string& name : all ? all->keys() : std::vector<std::string>{}) {
                if (!m_tables.emplace(name, *all->table(name, "a prefab")).second)
                    all->refuse(name, std::format("there is already a prefab named \"{}\"", name));
            }
        }
    }

    std::vector<Prefab> readAll()
    {
        std::vector<Prefab> prefabs;
        for (const auto& [name, table] : m_tables) {
            prefabs.push_back(read(name));
            prefabs.back().compile();
        }
        return prefabs;
    }

private:
    const Prefab& read(const std::string& name)
    {
        if (const auto found = m_read.find(name); found != m_read.end())
            return found->second;
        const Table& table = m_tables.at(name);
        if (table.has("model"))
            table.refuse("model",
                         "this version cannot read model files; describe the prefab with 'parts'");
        table.allow({"parts", "lamps", "seats", "interiors", "priority", "landmark", "pad"});
        Prefab prefab{.name = name,
                      .priority =
                          table.choice<Priority>("priority", kPriorityNames, Priority::Scenery),
                      .landmark = table.flag("landmark", false),
                      .pad = table.flag("pad", false)};
        readFittings(table, prefab);
        m_reading.push_back(name);
        for (const Table& part : table.tables("parts", "a part"))
            addPart(part, prefab);
        m_reading.pop_back();
        if (prefab.parts.empty())
            table.refuse("parts", std::format("prefab \"{}\" needs at least one part", name));
        return m_read.emplace(name, std::move(prefab)).first->second;
    }

    void readFittings(const Table& table, Prefab& prefab) const
    {
        for (const Table& lamp : table.tables("lamps", "a lamp")) {
            lamp.allow({"at", "colour", "range"});
            prefab.lights.push_back({lamp.triple("at", kPartPosition),
                                     m_palette.colour(lamp, "colour", rgb(0xFFC780)),
                                     lamp.number("range", {1, 60}, 14)});
        }
        for (const Table& seat : table.tables("seats", "a seat")) {
            seat.allow({"at", "turn"});
            prefab.seats.push_back({seat.triple("at", kPartPosition), kPi + seat.angle("turn")});
        }
        for (const Table& interior : table.tables("interiors", "an interior")) {
            interior.allow({"at", "size"});
            const Vec3 size = interior.triple("size", {0.005F, 100});
            const Vec3 corner = interior.triple("at", kPartPosition) - lifted(flat(size) / 2.0F, 0);
            prefab.interiors.push_back({corner, corner + size});
        }
        if (prefab.interiors.size() > kMostFittings)
            table.refuse("interiors", std::format("a prefab may have {} interiors", kMostFittings));
    }

    const Prefab& used(const Table& part)
    {
        part.allow(
            {"use", "at", "turn", "tilt", "scale", "repeat", "step", "around", "detail", "solid"});
        const std::string name = part.text("use");
        if (!m_tables.contains(name))
            part.refuse("use", std::format("there is no prefab named \"{}\"", name));
        if (std::ranges::find(m_reading, name) != m_reading.end())
            part.refuse("use", std::format("prefab \"{}\" uses itself: {}, {}", name,
                                           listed(m_reading), name));
        if (m_reading.size() >= kDeepestUse)
            part.refuse("use", std::format("prefabs nest more than {} deep", kDeepestUse));
        return read(name);
    }

    Prefab primitive(const Table& part, Seed seed) const
    {
        part.allow({"shape", "size", "colour", "at", "turn", "tilt", "scale", "taper", "sides",
                    "rough", "glow", "text", "sway", "repeat", "step", "around", "detail",
                    "solid"});
        const Shape shape = readShape(part, seed);
        return {.parts = {{.shape = shape,
                           .swatch = m_palette.swatch(part, "colour"),
                           .finish = part.choice<Finish>("glow", kGlowNames, Finish::Plain),
                           .sway = part.number("sway", {0, 0.3F}, 0),
                           .solid = shape.size.z > 0}}};
    }

    void addPart(const Table& part, Prefab& prefab)
    {
        const Prefab source =
            part.has("use") ? used(part) : primitive(part, mixed(prefab.parts.size(), prefab.name));
        const std::vector<Mat4> copies = copiesOf(part);
        const std::size_t added = copies.size() * source.parts.size();
        m_partsInAll += added;
        if (prefab.parts.size() + added > kMostParts || m_partsInAll > kMostPartsInAll ||
            prefab.lights.size() + copies.size() * source.lights.size() > kMostFittings ||
            prefab.seats.size() + copies.size() * source.seats.size() > kMostFittings) {
            part.refuse(
                "repeat",
                std::format(
                    "a prefab may have {0} parts, {1} lamps and {1} seats, and a world {2} parts",
                    kMostParts, kMostFittings, kMostPartsInAll));
        }
        const auto only = part.has("detail")
                              ? std::optional(part.choice<Detail>("detail", kDetailNames))
                              : std::nullopt;
        for (const Mat4& transform : copies) {
            for (Part copy : source.parts) {
                if (only && copy.only.value_or(*only) != *only)
                    continue;
                copy.transform = transform * copy.transform;
                copy.only = only ? only : copy.only;
                copy.solid = part.flag("solid", copy.solid && !only);
                prefab.parts.push_back(copy);
            }
            for (const Light& light : source.lights)
                prefab.lights.push_back(
                    {transformed(transform, light.position), light.colour, light.range});
            for (const Seat& seat : source.seats)
                prefab.seats.push_back(seat.movedBy(transform));
        }
    }

    const Palette& m_palette;
    std::map<std::string, Table> m_tables;
    std::map<std::string, Prefab> m_read;
    std::vector<std::string> m_reading;
    std::size_t m_partsInAll = 0;
};

} // namespace

std::vector<Prefab> readPrefabs(const Files& files, const Palette& palette)
{
    return PrefabReader(files, palette).readAll();
}

std::vector<std::size_t> prefabsNamedIn(const Table& table, const World& world)
{
    std::vector<std::size_t> indices;
    for (const std::string& name : table.texts("prefab")) {
        const auto found = std::ranges::find(world.prefabs, name, &Prefab::name);
        if (found == world.prefabs.end())
            table.refuse("prefab", std::format("there is no prefab named \"{}\"", name));
        indices.push_back(static_cast<std::size_t>(found - world.prefabs.begin()));
    }
    return indices;
}

} // namespace sf::reading
