#include "editing/Behaviours.h"

#include "base/Text.h"

namespace sf {
namespace {

bool mentions(std::string_view name, std::string_view word)
{
    return !std::ranges::search(name, word, [](unsigned char a, unsigned char b) {
                return std::tolower(a) == std::tolower(b);
            }).empty();
}

/// The guide lists the words for each state. The shortest name that has one is the plainest clip.
Value clipsFor(const Prefab& prefab, const Value& wanted)
{
    Value clips;
    for (const Value& state : wanted.items) {
        const std::string* best = nullptr;
        for (const gltf::ClipLength& clip : prefab.clips) {
            const bool fits = std::ranges::any_of(
                state.items, [&](const Value& word) { return mentions(clip.name, word.text); });
            if (fits &&
                (!best || std::pair(clip.name.size(), clip.name) < std::pair(best->size(), *best)))
                best = &clip.name;
        }
        if (best)
            clips.set(state.key, Value::of(*best));
    }
    return clips;
}

/// Each motion of the guide goes to the nodes that have its word. The last is for a whole prefab.
Value motionsFor(const Prefab& prefab, const Value& wanted)
{
    Value motions = Value::list();
    for (const std::string& node : prefab.nodes) {
        const auto fits = [&](const Value& motion) {
            return motion["node"] &&
                   std::ranges::all_of(motion["node"].items, [&](const Value& word) {
                       return mentions(node, word.text);
                   });
        };
        const bool namesTheModel = mentions(prefab.modelFile, '/' + node + '.');
        if (const auto found = std::ranges::find_if(wanted.items, fits);
            found != wanted.items.end() && !namesTheModel)
            motions.items.emplace_back(*found).set("node", Value::of(node));
    }
    return motions.items.empty() ? Value::list({wanted.items.back()}) : motions;
}

Value designWith(Value design, const Prefab& prefab, const Value& keys)
{
    for (const Value& field : keys.items) {
        Value given = field.key == "clips"   ? clipsFor(prefab, field)
                      : field.key == "moves" ? motionsFor(prefab, field)
                                             : field;
        if (field.key == "lamps") {
            const Box& box = prefab.bounds;
            given.items.front().set("at", Value::numbers({std::round(box.centre().x * 10) / 10,
                                                          std::round(box.max.y * 10 + 1) / 10,
                                                          std::round(box.centre().z * 10) / 10}));
        }
        if (given.isList() &&
            !(design[field.key].isList() && field.key != "lamps" && design[field.key] == given))
            given.items.insert_range(given.items.begin(), design[field.key].items);
        for (const Value& known : given.isTable() ? design[field.key].items : std::vector<Value>())
            given.set(known.key, known);
        if (given)
            design.set(field.key, given);
    }
    return design;
}

} // namespace

Proposal giving(const Editor& editor, const Entry& piece, Behaviour behaviour)
{
    constexpr std::array<std::string_view, kBehaviourTitles.size()> kStarters{
        "lamp", "body", "door", "guard", "talker", "animal", "spinner"};
    const Value keys = editor.guide().starterOf(kStarters[std::to_underlying(behaviour)]);
    return {std::string(kBehaviourTitles[std::to_underlying(behaviour)]),
            [piece, behaviour, keys](WorldEdit& edit) {
                const Editor& source = edit.editor();
                Geometry own = edit.geometryOf(piece);
                const std::string name = own.value["prefab"].text;
                const std::optional<std::size_t> row = source.catalogue().rowNamed("prefab", name);
                if (!row)
                    throw Error("The prefab \"{}\" has no table of its own yet.", name);
                const Entry design = source.catalogue().entryOf(*row);
                edit.change(design,
                            designWith(edit.valueOf(design), *source.prefabNamed(name), keys));
                if (behaviour == Behaviour::Guard && !own.value["route"] && !own.value["round"])
                    own.value.set(
                        "route",
                        Value::list({own.written(flat(*own.pivot()) +
                                                 rightOf(directionOf(own.heading())) * 6.0F)}));
                if (behaviour == Behaviour::Talker && !own.value["dialogue"]) {
                    Value dialogue = source.guide().starterOf("dialogue");
                    dialogue.set("name",
                                 Value::of(edit.freeName("dialogue", source.titleOf({&piece, 1}))));
                    own.value.set("dialogue", dialogue["name"]);
                    edit.add({own.world, &Kind::named("dialogue"), {}, dialogue});
                }
                edit.change(piece, own.value);
            }};
}

} // namespace sf
