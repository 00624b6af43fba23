#include "world/reading/PrefabReader.h"

#include "geometry/Lettering.h"
#include "world/reading/Traits.h"

#include <glm/ext/matrix_transform.hpp>

namespace sf::reading {
namespace {

constexpr std::size_t kMostParts = 10'000;
constexpr std::size_t kMostPartsInAll = 200'000;
constexpr std::size_t kMostFittings = 256; ///< Of lamps, of seats and of interiors.
constexpr std::size_t kMostImportedTriangles = 2 * gltf::kMostTriangles;
constexpr std::size_t kDeepestUse = 16;
constexpr std::size_t kLongestText = 60;
constexpr Range kPartPosition{-500, 500};
constexpr Range kModelScale{1e-4F, 1e4F};
constexpr Range kPartSize{0.005F, 500};

constexpr std::array<std::string_view, 3> kGlowNames{"none", "window", "lamp"};
constexpr std::array<std::string_view, 2> kDetailNames{"near", "far"};

/// One transform for each copy that "repeat" and "around" ask for.
std::vector<Mat4> copiesOf(const TomlTable& part)
{
    const Vec3 at = part.triple("at", kPartPosition, Vec3(0));
    const Vec3 step = part.triple("step", kPartPosition, Vec3(0));
    const Vec2 tilt = glm::radians(part.pair("tilt", kAngle, Vec2(0)));
    const Mat4 pose =
        Placement{{}, part.angle("turn"), part.number("scale", kScale, 1), tilt}.matrix();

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

std::string readText(const TomlTable& part)
{
    std::string text = part.text("text");
    if (text.empty() || text.size() > kLongestText)
        part.refuse("text", "'text' must have 1 to {} characters", kLongestText);
    if (const auto position = firstUnletterable(text))
        part.refuse("text",
                    "character {} of \"{}\" cannot be lettered; signs have A to "
                    "Z, digits and {}",
                    *position + 1, text, kLetteringMarks);
    return text;
}

Shape readShape(const TomlTable& part, Seed seed)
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

std::size_t importedTrianglesOf(const Prefab& prefab)
{
    return std::ranges::fold_left(prefab.parts, 0UZ, [](std::size_t sum, const Part& part) {
        return sum + (part.model ? part.model->triangles : 0);
    });
}

} // namespace

PrefabReader::PrefabReader(const WorldFiles& files, Fallback fallback)
    : m_files(files), m_fallback(std::move(fallback)), m_palette(files)
{
    const auto list = [&](const TomlTable& all, const std::string& name) {
        if (!m_tables.emplace(name, *all.table(name, "a prefab")).second && !files.inherited(all))
            all.refuse(name, "there is already a prefab named \"{}\", at {}", name,
                       m_tables.at(name).source().text());
    };
    for (const TomlTable& top : files.tops()) {
        files.attempt([&] { readKits(top); });
        files.attempt([&] {
            const std::optional<TomlTable> all = top.table("prefab", "the prefabs");
            for (const std::string& name : all ? all->keys() : std::vector<std::string>{})
                files.attempt([&] { list(*all, name); });
        });
    }
}

void PrefabReader::readKits(const TomlTable& top)
{
    const std::optional<TomlTable> kits = top.table("kit", "the kits");
    for (const std::string& name : kits ? kits->keys() : std::vector<std::string>()) {
        const auto folder = m_files.loader().resolve(*kits, name, name + "/.", m_files.folder());
        kits->table(name, "a kit")->read([&](const TomlTable& kit) {
            m_kits[folder == "." ? "" : folder.text()] = kit.number("scale", kModelScale);
        });
    }
}

/// Of the innermost folder that holds the file and is a kit.
float PrefabReader::kitScaleOf(const std::string& file) const
{
    float scale = 1;
    for (const auto& [folder, own] : m_kits)
        scale = file.starts_with(folder) ? own : scale;
    return scale;
}

std::vector<std::string> PrefabReader::names() const
{
    return std::views::keys(m_tables) | std::ranges::to<std::vector>();
}

const Prefab* PrefabReader::find(const std::string& name)
{
    const auto table = m_tables.find(name);
    if (table == m_tables.end())
        return fallback() ? fallback()->find(name) : nullptr;
    const auto [entry, isNew] = m_read.try_emplace(name);
    std::optional<Prefab>& prefab = entry->second;
    if (isNew) {
        m_reading.push_back(name);
        const auto readOwn = [&](const TomlTable& own) { prefab = read(name, own); };
        if (!m_files.attemptReadJudged(table->second, readOwn))
            prefab.reset();
        m_reading.pop_back();
    }
    if (!prefab)
        throw ParseError();
    return &*prefab;
}

const Prefab& PrefabReader::named(const TomlTable& table, Key key, const std::string& name)
{
    if (const Prefab* prefab = find(name))
        return *prefab;
    std::vector<std::string> known = names();
    if (fallback())
        known.append_range(fallback()->names());
    table.refuse(key, "there is no prefab named \"{}\"{}", name, suggestionFor(name, known));
}

Prefab PrefabReader::read(const std::string& name, const TomlTable& table)
{
    Prefab prefab{.name = name,
                  .source = table.source(),
                  .priority = table.choice<Priority>("priority", kPriorityNames, Priority::Scenery),
                  .landmark = table.flag("landmark", false),
                  .pad = table.flag("pad", false),
                  .designed = true};
    readTraits(table, prefab);
    const RiggedModel* rigged = readModel(table, prefab);
    readFittings(table, prefab);
    std::vector<NamedParts> named;
    bool whole = true;
    for (const TomlTable& part : table.tables("parts", "a part"))
        whole &=
            m_files.attemptRead(part, [&](const TomlTable& own) { addPart(own, prefab, named); });
    if (!whole)
        throw ParseError();
    if (prefab.walker && prefab.walker->figure) {
        for (const Vec3 corner : {Vec3(-0.3F, 0, -0.3F), Vec3(0.3F, 1.8F, 0.3F)})
            prefab.enclose(corner);
    } else if (prefab.parts.empty() && prefab.emitters.empty()) {
        table.refuse("parts", "prefab \"{}\" needs a 'model' or some 'parts'", name);
    }
    readBody(table, prefab);
    if (prefab.roams() &&
        (!prefab.lights.empty() || !prefab.seats.empty() || !prefab.interiors.empty()))
        table.refuse("lamps", "lamps, seats and interiors stay where a piece is put, so a body, a "
                              "person or an animal has none");
    readArmature(table, rigged, named, prefab);
    return prefab;
}

const RiggedModel* PrefabReader::readModel(const TomlTable& table, Prefab& prefab)
{
    if (!table.has("model")) {
        for (const char* key : {"scale", "turn", "solid"}) {
            if (table.has(key))
                table.refuse(key, "only a prefab with a 'model' has '{}'", key);
        }
        return nullptr;
    }
    prefab.modelFile =
        m_files.loader().resolve(table, "model", table.text("model"), m_files.folder()).text();
    const Placement placement{{},
                              table.angle("turn"),
                              table.number("scale", kModelScale, 1) * kitScaleOf(prefab.modelFile)};
    const gltf::Imported& imported = m_files.loader().import(
        table, needsRig(table) ? gltf::ImportMode::Rigged : gltf::ImportMode::OneModel,
        m_files.folder());
    prefab.addModel(imported.objects.front().model, placement.matrix(), table.flag("solid", true));
    if (prefab.lights.size() > kMostFittings)
        table.refuse("model", "a prefab may have {} lamps", kMostFittings);
    prefab.clips = imported.clips;
    prefab.nodes = imported.nodes;
    return needsRig(table) ? imported.rigged.get() : nullptr;
}

void PrefabReader::readFittings(const TomlTable& table, Prefab& prefab) const
{
    for (const TomlTable& lamp : table.tables("lamps", "a lamp"))
        prefab.lights.push_back(
            {lamp.triple("at", kPartPosition), m_palette.colour(lamp, "colour", rgb(0xFFC780)),
             lamp.number("range", {1, Light::kLongestRange}, Light::kUsualRange),
             lamp.number("strength", {0, Light::kStrongest}, 1),
             lamp.number("flicker", kShare, 0)});
    for (const TomlTable& seat : table.tables("seats", "a seat"))
        prefab.seats.push_back({seat.triple("at", kPartPosition), kPi + seat.angle("turn")});
    for (const TomlTable& interior : table.tables("interiors", "an interior")) {
        const Vec3 size = interior.triple("size", {0.005F, 100});
        const Vec3 corner = interior.triple("at", kPartPosition) - lifted(flat(size) / 2.0F, 0);
        prefab.interiors.push_back({corner, corner + size});
    }
    if (prefab.interiors.size() > kMostFittings)
        table.refuse("interiors", "a prefab may have {} interiors", kMostFittings);
}

const Prefab& PrefabReader::used(const TomlTable& part)
{
    const std::string name = part.text("use");
    if (std::ranges::contains(m_reading, name))
        part.refuse("use", "prefab \"{}\" uses itself: {}, {}", name, listed(m_reading), name);
    if (m_reading.size() >= kDeepestUse)
        part.refuse("use", "prefabs nest more than {} deep", kDeepestUse);
    const Prefab& found = named(part, "use", name);
    if (found.armature || found.walker || found.usable || !found.flags.empty())
        part.refuse("use",
                    "\"{}\" moves or acts, so it can only be a piece of its own; to move a part, "
                    "give it a 'name' and list it in 'moves'",
                    name);
    return found;
}

Prefab PrefabReader::primitive(const TomlTable& part, Seed seed) const
{
    const Shape shape = readShape(part, seed);
    return {.parts = {{.shape = shape,
                       .swatch = m_palette.swatch(part, "colour"),
                       .finish = part.choice<Finish>("glow", kGlowNames, Finish::Plain),
                       .sway = part.number("sway", {0, 0.3F}, 0),
                       .solid = shape.size.z > 0,
                       .opacity = part.number("opacity", {0.01F, 1}, 1)}}};
}

void PrefabReader::addPart(const TomlTable& part, Prefab& prefab, std::vector<NamedParts>& named)
{
    const Prefab source =
        part.has("use") ? used(part) : primitive(part, mixed(prefab.parts.size(), prefab.name));
    const std::vector<Mat4> copies = copiesOf(part);
    const std::size_t added = copies.size() * source.parts.size();
    m_partsInAll += added;
    if (prefab.parts.size() + added > kMostParts || m_partsInAll > kMostPartsInAll ||
        prefab.lights.size() + copies.size() * source.lights.size() > kMostFittings ||
        prefab.seats.size() + copies.size() * source.seats.size() > kMostFittings ||
        prefab.emitters.size() + copies.size() * source.emitters.size() > kMostFittings)
        part.refuse("repeat",
                    "a prefab may have {0} parts, {1} each of lamps, seats and emitters, and a "
                    "world {2} parts",
                    kMostParts, kMostFittings, kMostPartsInAll);
    if (const std::size_t imported = copies.size() * importedTrianglesOf(source);
        imported > 0 && imported + importedTrianglesOf(prefab) > kMostImportedTriangles)
        part.refuse("repeat", "a prefab may have {} triangles from models", kMostImportedTriangles);
    std::optional<Detail> only;
    if (part.has("detail"))
        only = part.choice<Detail>("detail", kDetailNames);
    const auto solid = part.has("solid") ? std::optional(part.flag("solid", true)) : std::nullopt;
    const std::size_t first = prefab.parts.size();
    for (const Mat4& transform : copies) {
        for (Part copy : source.parts) {
            if (only && copy.only.value_or(*only) != *only)
                continue;
            copy.transform = transform * copy.transform;
            copy.only = only ? only : copy.only;
            copy.solid = solid.value_or(copy.solid && !only);
            prefab.parts.push_back(copy);
        }
        for (const Light& light : source.lights)
            prefab.lights.push_back(light.movedBy(transform));
        for (const Seat& seat : source.seats)
            prefab.seats.push_back(seat.movedBy(transform));
        for (Emitter emitter : source.emitters) {
            emitter.at = transformed(transform, emitter.at);
            emitter.size *= glm::length(transform[0]);
            prefab.emitters.push_back(emitter);
        }
    }
    // Copies that go round the prefab's axis turn about that.
    if (part.has("name"))
        named.push_back({part.words("name", kLongestText),
                         Vec3(copies.front()[3]) * (part.has("around") ? kUp : Vec3(1)), first,
                         prefab.parts.size()});
}

} // namespace sf::reading
