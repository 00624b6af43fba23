#include "world/reading/Traits.h"

namespace sf::reading {

namespace {

constexpr std::size_t kMostEmitters = 16;
constexpr std::size_t kLongestFlagName = 60;

void addState(const TomlTable& table, const std::string& name, Prefab& prefab)
{
    requireFlagName(table, name, name);
    if (std::ranges::any_of(prefab.states,
                            [&](const std::string& other) { return sameName(name, other); }))
        table.refuse(name, "there is already a state named \"{}\"", name);
    if (prefab.states.size() == kMostStates)
        table.refuse(name, "a prefab may have {} flags and states",
                     kMostStates - kGameStateNames.size());
    prefab.states.push_back(name);
}

void readStateNames(const TomlTable& table, Prefab& prefab)
{
    prefab.states.assign(kGameStateNames.begin(), kGameStateNames.end());
    if (const auto flags = table.table("flags", "the flags").transform(&TomlTable::unlogged)) {
        for (const std::string& name : flags->keys()) {
            addState(*flags, name, prefab);
            flags->table(name, "a flag")->read([&](const TomlTable& own) {
                prefab.flags.push_back(readFlag(own, name, lowered(name)));
            });
        }
    }
    if (const auto states = table.table("states", "the states").transform(&TomlTable::unlogged)) {
        for (const std::string& name : states->keys())
            addState(*states, name, prefab);
    }
}

WalkerRules readPerson(const TomlTable& table, bool drawnAsVillager)
{
    WalkerRules person;
    person.speed = table.number("speed", {0.1F, 10}, person.speed);
    person.pause = table.number("pause", {0, 600}, person.pause);
    if (drawnAsVillager)
        person.figure.emplace();
    const std::optional<TomlTable> look = table.table("look", "a look");
    if (look && !drawnAsVillager)
        table.refuse("look", "only a person with no 'model' and no 'parts' has a 'look'");
    for (std::size_t part = 0; look && part < Look::kPartNames.size(); ++part) {
        if (look->has(Look::kPartNames[part]))
            (*person.figure)[part] =
                look->oneOf<std::uint8_t>(Look::kChoices[part], Look::kPartNames[part]);
    }
    constexpr std::array<Key, 4> kWearKeys{"build", "hairstyle", "headwear", "clothes"};
    for (const auto& [key, name] : std::views::zip(kWearKeys, person.wearing))
        name = look ? look->text(key, "") : "";
    return person;
}

WalkerRules readAnimal(const TomlTable& table)
{
    WalkerRules animal{.animal = true, .speed = table.number("speed", {0.1F, 10}, 0.8F)};
    animal.runSpeed = table.number("run_speed", {0.1F, 15}, animal.runSpeed);
    animal.range = table.number("range", {0, 40}, animal.range);
    animal.shy = table.number("shy", {0, 20}, animal.shy);
    animal.flies = table.flag("flies", false);
    return animal;
}

/// Its corners, and the middle of its surface.
std::pair<std::vector<Vec3>, Vec3> surfaceOf(const Prefab& prefab)
{
    Prefab solid{.parts = prefab.parts};
    for (Part& part : solid.parts)
        part.solid = part.only != Detail::Far;
    solid.compile();
    std::vector<Vec3> corners;
    Vec4 sum{0, 0, 0, 1e-12F};
    for (const Triangle& triangle : solid.colliders) {
        const auto& [a, b, c] = triangle.corners;
        corners.append_range(triangle.corners);
        sum += Vec4(triangle.centre(), 1) * glm::length(glm::cross(b - a, c - a));
    }
    return {corners, Vec3(sum) / sum.w};
}

/// The corners that lie farthest out in a spread of directions. Collision costs as many as there
/// are.
std::vector<Vec3> outermostOf(std::span<const Vec3> corners, Vec3 centre, Vec3 half)
{
    constexpr int kRound = 12;
    std::vector<Vec3> points;
    for (const float rise : {-50.0F, -1.0F, 0.0F, 1.0F, 50.0F}) {
        for (int side = 0; side < kRound; ++side) {
            const Vec3 way = lifted(directionOf(2 * kPi * (side + 0.1F) / kRound), rise) / half;
            const Vec3 point =
                std::ranges::max(corners, {}, [&](Vec3 corner) { return glm::dot(corner, way); }) -
                centre;
            if (!std::ranges::contains(points, point))
                points.push_back(point);
        }
    }
    return points;
}

BodyRules::Form usualFormOf(const Prefab& prefab, std::span<const Vec3> corners, const Box& bounds)
{

    const Shape& first = prefab.parts.front().shape;
    const Vec3 size = bounds.size();
    const bool round = !prefab.parts.front().model && std::abs(size.x - size.z) < 0.15F * size.x;
    const bool fills = glm::distance(first.size, size) < 0.2F * glm::length(size);
    if (round && fills && first.kind == Shape::Kind::Ball &&
        std::abs(size.x - size.y) < 0.15F * size.y)
        return BodyRules::Form::Ball;
    if (round && fills && first.kind == Shape::Kind::Cylinder && first.taper == Vec2(1))
        return BodyRules::Form::Cylinder;
    const auto filled = [&](int bits) {
        const Vec3 extreme =
            glm::mix(bounds.min, bounds.max, glm::bvec3(bits & 1, bits & 2, bits & 4));
        return std::ranges::any_of(corners, [&](Vec3 corner) {
            return glm::distance(corner, extreme) < 0.06F * glm::length(size);
        });
    };
    return std::ranges::all_of(std::views::iota(0, 8), filled) ? BodyRules::Form::Box
                                                               : BodyRules::Form::Hull;
}

} // namespace

std::string lowered(std::string text)
{
    std::ranges::transform(text, text.begin(),
                           [](unsigned char letter) { return std::tolower(letter); });
    return text;
}

void requireFlagName(const TomlTable& table, Key key, const std::string& name)
{
    if (name.empty() || name.size() > kLongestFlagName ||
        name.find_first_of("<>=!.") != std::string::npos || name.front() == ' ' ||
        name.back() == ' ' || lowered(name).starts_with("not "))
        table.refuse(key,
                     "\"{}\" cannot be used in a condition: such a name has 1 to {} bytes, none of "
                     "< > = ! and ., and does not begin with \"not\"",
                     name, kLongestFlagName);
}

Flag readFlag(const TomlTable& table, const std::string& name, const std::string& key)
{
    Flag flag{name, table.flag("saved", true) ? key : "",
              table.words("title", kLongestFlagName, ""), table.flag("shared", false)};
    flag.most = static_cast<FlagValue>(table.whole("most", 1, kLargestFlagValue, flag.most));
    flag.start = table.hasFlag("start")
                     ? table.flag("start", false)
                     : static_cast<FlagValue>(table.whole("start", 0, flag.most, 0));
    flag.iconName = table.text("icon", "");
    flag.source = table.source();
    return flag;
}

State stateNamed(const TomlTable& table, Key key, const std::string& name, const Prefab& prefab)
{
    const auto found = std::ranges::find_if(
        prefab.states, [&](const std::string& state) { return sameName(state, name); });
    if (found == prefab.states.end())
        table.refuse(key, "\"{}\" has no state or flag named \"{}\"; its states are {}",
                     prefab.name, name, listed(prefab.states));
    return static_cast<State>(found - prefab.states.begin());
}

void readTraits(const TomlTable& table, Prefab& prefab)
{
    readStateNames(table, prefab);
    prefab.usable = int{table.has("actions")} + table.has("dialogue") + table.has("states") > 0;
    if (int{table.has("person")} + table.has("animal") + table.has("body") > 1)
        table.refuse("person", "a prefab is only one of a 'body', a 'person' and an 'animal'");
    if (const std::optional<TomlTable> person = table.table("person", "a person"))
        prefab.walker = readPerson(*person, !table.has("model") && !table.has("parts"));
    if (const std::optional<TomlTable> animal = table.table("animal", "an animal"))
        prefab.walker = readAnimal(*animal);
    for (const TomlTable& emitter : table.tables("emitters", "an emitter", kMostEmitters)) {
        prefab.emitters.push_back({.kind = emitter.text("kind"),
                                   .source = emitter.source(),
                                   .at = emitter.triple("at", {-500, 500}),
                                   .size = emitter.number("size", {0.05F, 10}, 1)});
        if (emitter.has("state"))
            prefab.emitters.back().state =
                stateNamed(emitter, "state", emitter.text("state"), prefab);
    }
}

void readBody(const TomlTable& table, Prefab& prefab)
{
    constexpr std::array<std::string_view, 4> kBodyShapes{"box", "ball", "cylinder", "hull"};
    constexpr float kThinnest = 0.02F;
    const std::optional<TomlTable> own = table.table("body", "a body");
    if (!own)
        return;
    if (table.has("actions") || table.has("dialogue"))
        table.refuse("body", "a body is picked up and thrown, and so has no 'actions' or "
                             "'dialogue'; a [[trigger]] can act on it");
    BodyRules body{.mass = own->number("mass", {0.1F, 5000})};
    body.floats = own->flag("floats", body.floats);
    body.returnsAfter =
        Seconds(own->number("returns", {1, 86'400}, static_cast<float>(body.returnsAfter.count())));

    const auto [corners, middle] = surfaceOf(prefab);
    if (corners.empty())
        table.refuse("body", "a body needs something to draw");
    Box bounds;
    for (const Vec3 corner : corners)
        bounds.include(corner);
    body.form =
        own->choice("shape", kBodyShapes, std::optional(usualFormOf(prefab, corners, bounds)));
    body.half = glm::max(bounds.size() / 2.0F, kThinnest);
    body.centre = body.form == BodyRules::Form::Hull ? middle : bounds.centre();
    if (body.form == BodyRules::Form::Hull)
        body.points = outermostOf(corners, body.centre, body.half);
    body.friction = own->number("friction", {0, 2}, body.friction);
    body.bounce =
        own->number("bounce", {0, 0.95F}, body.form == BodyRules::Form::Ball ? 0.6F : body.bounce);
    prefab.body = std::move(body);
}

} // namespace sf::reading
