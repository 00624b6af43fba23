#include "editing/Edits.h"
#include "authoring/Check.h"

namespace sf {
namespace {

/// Those that must not share a name with another of their kind.
bool needsOwnName(const Kind& kind)
{
    return kind.size != Kind::Size::Scale;
}

Entry addCopy(WorldEdit& edit, Geometry copy, const Entry* region = nullptr)
{
    const Prefab* prefab = edit.editor().prefabNamed(copy.value["prefab"].text);
    if (copy.value["name"] && needsOwnName(*copy.kind))
        copy.value.set("name", Value::of(edit.freeName(copy.kind->key, copy.value["name"].text)));
    if (copy.value["id"] || (copy.kind->is("piece") && prefab && prefab->dependsOnPieceId()))
        copy.value.set("id", edit.newId());
    copy.value.set("ids", {});
    return region && !region->inherited ? edit.add(copy, region) : edit.add(copy);
}

/// The entries that are written in a region, in their order.
std::vector<Entry> contentsOf(const Editor& editor, const Entry& region)
{
    std::vector<Entry> entries;
    const std::optional<std::size_t> own =
        region.kind->is("region") ? editor.rowOf(region) : std::nullopt;
    const std::span rows = editor.catalogue().rows();
    for (std::size_t row = own.value_or(rows.size()) + 1;
         row < rows.size() && rows[row].region == own; ++row) {
        if (const auto entry = rows[row].kind ? editor.entryOfRow(row) : std::nullopt)
            entries.push_back(*entry);
    }
    if (entries.size() > Editor::kMostSelected)
        throw Error("A region of over {} things cannot be copied.", Editor::kMostSelected);
    return entries;
}

Entry addCopyOfRegion(WorldEdit& edit, Geometry copy, const Value& contents)
{
    const Placement frame = frameIn(copy.value);
    const World* world = copy.world;
    const Entry region = addCopy(edit, std::move(copy));
    for (const Value& list : contents.items) {
        for (const Value& table : list.items)
            addCopy(edit, {world, &Kind::named(list.key), frame, table}, &region);
    }
    return region;
}

Value listsIn(const Editor& editor, const Entry& region)
{
    Value lists = Value::table();
    for (const Entry& entry : contentsOf(editor, region)) {
        if (!lists[entry.kind->key])
            lists.set(entry.kind->key, Value::list());
        std::ranges::find(lists.items, entry.kind->key, &Value::key)
            ->items.push_back(editor.valueOf(entry).withoutComments());
    }
    return lists;
}

Value numberIfAny(std::optional<float> number)
{
    return number ? Value::of(*number) : Value();
}

} // namespace

Proposal moving(const Editor& editor, const Displacement& motion, const std::string& verb)
{
    const std::vector<Entry> entries = editor.outermost();
    Proposal proposal{.name = verb + ' ' + editor.titleOf(entries), .preview = Preview()};
    std::vector<Value> results;
    for (const Entry& entry : entries) {
        Geometry geometry = editor.geometryOf(entry);
        geometry.move(motion);
        editor.addGhosts(*proposal.preview, entry, geometry, motion);
        proposal.subject.include(editor.outlineOf(entry, geometry).bounds);
        const Entry* region = entry.kind->is("region") ? &entry : entry.region.get();
        proposal.region = region ? editor.valueOf(*region)["name"].text : "";
        results.push_back(std::move(geometry.value));
    }
    proposal.work = [entries, results](WorldEdit& edit) {
        for (const auto& [entry, value] : std::views::zip(entries, results))
            edit.change(entry, value);
    };
    return proposal;
}

Proposal nudging(const Editor& editor, Vec3 by, float turn)
{
    const auto pivot = editor.selection().empty()
                           ? std::nullopt
                           : editor.geometryOf(editor.selection().back()).pivot();
    return moving(editor, {pivot.value_or(Vec3()), by, turn}, turn == 0 ? "Move" : "Turn");
}

Proposal duplicating(const Editor& editor)
{
    const std::vector<Entry> entries = editor.outermost();
    return {
        "Duplicate " + editor.titleOf(entries), [entries](WorldEdit& edit) {
            if (entries.empty())
                return;
            const Editor& source = edit.editor();
            const Vec2 sideways = rightOf(directionOf(edit.geometryOf(entries.back()).heading()));
            Vec2 span(kInfinity, -kInfinity);
            for (const Entry& entry : entries) {
                for (const Vec3 point :
                     source.outlineOf(entry, edit.geometryOf(entry)).lines | std::views::join)
                    span = {std::min(span.x, glm::dot(flat(point), sideways)),
                            std::max(span.y, glm::dot(flat(point), sideways))};
            }
            edit.selection.clear();
            for (const Entry& entry : entries) {
                if (entry.kind->is("world") || entry.kind->is("prefab"))
                    throw Error("A {} cannot be duplicated.", entry.kind->title);
                Geometry copy = edit.geometryOf(entry);
                copy.value = copy.value.withoutComments();
                copy.move({.by = lifted(sideways * std::max(span.y - span.x, 0.5F), 0)});
                edit.selection.push_back(entry.kind->is("region")
                                             ? addCopyOfRegion(edit, copy, listsIn(source, entry))
                                             : addCopy(edit, copy, entry.region.get()));
            }
        }};
}

Proposal deleting(const Editor& editor, const std::vector<Entry>& entries)
{
    return {"Delete " + editor.titleOf(entries), [entries](WorldEdit& edit) {
                // From the last, so that no id is written down for a piece that is about to go.
                std::vector<Entry> ordered = entries;
                std::ranges::sort(ordered, std::greater(),
                                  [](const Entry& entry) { return entry.anchor.offset; });
                for (const Entry& entry : ordered)
                    edit.remove(entry);
            }};
}

Proposal droppingToGround(const Editor& editor, const std::vector<Entry>& entries)
{
    return {
        formatted("Drop {} to the ground", editor.titleOf(entries)), [entries](WorldEdit& edit) {
            for (const Entry& entry : entries) {
                Geometry geometry = edit.geometryOf(entry);
                const std::optional<Vec3> pivot = geometry.pivot();
                if (!pivot || entry.kind->height == Kind::Height::Never)
                    continue;
                // A model's origin may be anywhere in it. The parts of a design below that are
                // foundations.
                const Prefab* prefab = edit.editor().prefabNamed(geometry.value["prefab"].text);
                const float lowest =
                    prefab && entry.kind->is("piece")
                        ? boundsWhenPlaced(prefab->bounds, geometry.placement().movedTo({})).min.y
                        : 0;
                const float rise =
                    std::abs(lowest) > 0.15F && (lowest > 0 || !prefab->modelFile.empty()) ? -lowest
                                                                                           : 0;
                const std::optional<float> floor = entry.kind->is("piece")
                                                       ? geometry.world->hollows.floorAt(*pivot)
                                                       : std::nullopt;
                geometry.move({.footing = Displacement::Footing{!floor, floor.value_or(0) + rise}});
                if (entry.kind->is("row"))
                    geometry.setNumber("above", -geometry.frame.position.y, 0);
                edit.change(entry, geometry.value);
            }
            edit.selection = entries;
        }};
}

Proposal grouping(const Editor& editor, const std::string& name)
{
    const std::vector<Entry> entries = editor.outermost();
    return {
        formatted("Group {} into {}", editor.titleOf(entries), name),
        [entries, name](WorldEdit& edit) {
            if (entries.empty() || !std::ranges::all_of(entries, [](const Entry& entry) {
                    return entry.kind->is("piece");
                }))
                throw Error("Select some pieces, and nothing else, to group.");
            if (name.empty() || edit.editor().prefabNamed(name))
                throw Error("The new prefab needs a name of its own.");
            const Entry& lowest = *std::ranges::min_element(
                entries, {}, [&](const Entry& entry) { return edit.geometryOf(entry).pivot()->y; });
            Geometry whole = edit.geometryOf(lowest);
            const Vec3 origin = *whole.pivot();
            Value parts = Value::list();
            for (const Entry& entry : entries) {
                Geometry part = edit.geometryOf(entry);
                const Vec3 at = *part.pivot() - origin;
                part.reframe({});
                parts.items.push_back(Value::table({{"use", part.value["prefab"]},
                                                    {"at", Value::numbers({at.x, at.y, at.z})},
                                                    {"turn", part.value["turn"]},
                                                    {"tilt", part.value["tilt"]},
                                                    {"scale", part.value["scale"]}}));
            }
            whole.reframe({});
            whole.value = Value::table({{"prefab", Value::of(name)},
                                        {"at", whole.value["at"]},
                                        {"above", whole.value["above"]}});
            edit.addPrefab(name, Value::table({{"parts", parts}}));
            const bool ownRegion = lowest.region && !lowest.region->inherited;
            edit.selection = {ownRegion ? edit.add(whole, lowest.region.get()) : edit.add(whole)};
            deleting(edit.editor(), entries).work(edit);
        }};
}

Entry moveToRegion(WorldEdit& edit, const Entry& entry, const Entry* region)
{
    Geometry geometry = edit.geometryOf(entry);
    edit.pinId(entry, geometry.value);
    // A comment that ended a line goes with it.
    const std::string comments = geometry.value.comments();
    geometry.value = geometry.value.withoutComments();
    geometry.value.comment = comments;
    edit.remove(entry);
    return edit.add(geometry, region);
}

Proposal movingToRegion(const Editor& editor, const std::optional<Entry>& region)
{
    const std::vector<Entry> entries = editor.outermost();
    const std::string where = region ? "to " + editor.titleOf({&*region, 1}) : "to no region";
    return {formatted("Move {} {}", editor.titleOf(entries), where),
            [entries, region](WorldEdit& edit) {
                edit.selection.clear();
                for (const Entry& entry : entries) {
                    if (!entry.kind->joinsRegions && !entry.region && !entry.kind->is("road") &&
                        !entry.kind->is("paving"))
                        throw Error("A {} is in no region.", entry.kind->title);
                    const bool there =
                        region ? entry.region && *entry.region == *region : !entry.region;
                    edit.selection.push_back(
                        there ? entry : moveToRegion(edit, entry, region ? &*region : nullptr));
                }
            }};
}

std::string copied(const Editor& editor)
{
    std::string toml;
    for (const Entry& entry : editor.outermost()) {
        if (entry.kind->is("world") || entry.kind->is("prefab"))
            continue;
        Geometry geometry = editor.geometryOf(entry);
        geometry.reframe({});
        geometry.value.items.append_range(listsIn(editor, entry).items);
        toml += formatted("{}[[{}]]{}\n", toml.empty() ? "" : "\n", entry.kind->key,
                          geometry.value.statements(""));
    }
    return toml;
}

Proposal pasting(const std::string& toml, std::optional<Vec2> at)
{
    return {"Paste", [toml, at](WorldEdit& edit) {
                const Result<Value> lists = attempt([&] { return Value::parseFile(toml); });
                if (!lists)
                    throw Error("The clipboard does not hold TOML: {}", lists.error());
                std::optional<Vec2> by;
                edit.selection.clear();
                for (const Value& list : lists->items) {
                    const Kind* kind = Kind::find(list.key);
                    if (kind && kind->is("prefab")) {
                        for (const Value& design :
                             list.items | std::views::filter([&](const Value& it) {
                                 return !edit.editor().prefabNamed(it.key);
                             }))
                            edit.addPrefab(design.key, design);
                        continue;
                    }
                    if (!kind || kind->is("world") || !list[0].isTable() ||
                        list.items.size() > Editor::kMostSelected)
                        throw Error(
                            "'{}' cannot be pasted. Copy up to {} tables such as [[piece]].",
                            list.key, Editor::kMostSelected);
                    for (const Value& table : list.items) {
                        Geometry copy{&edit.editor().world(), kind, {}, table};
                        Value contents = Value::table();
                        for (const Value& field :
                             table.items | std::views::filter([&](const Value& it) {
                                 return kind->is("region") && Kind::find(it.key);
                             })) {
                            contents.set(field.key, field);
                            copy.value.set(field.key, {});
                        }
                        if (const std::optional<Vec3> pivot = copy.pivot(); pivot && at && !by)
                            by = *at - flat(*pivot);
                        copy.move({.by = lifted(by.value_or(Vec2()), 0)});
                        edit.selection.push_back(kind->is("region")
                                                     ? addCopyOfRegion(edit, copy, contents)
                                                     : addCopy(edit, copy));
                    }
                }
            }};
}

Proposal setting(const Editor& editor, const std::vector<Entry>& entries, const KeyPath& path,
                 const Value& value)
{
    const auto named = std::ranges::find_last_if_not(path, isIndex);
    const std::string key = named.empty() ? path.front() : named.front();
    return {formatted("{} {} of {}", value ? "Set" : "Remove", key, editor.titleOf(entries)),
            [entries, path, value](WorldEdit& edit) {
                for (const Entry& entry : entries) {
                    Value after = edit.valueOf(entry);
                    after.set(path, value);
                    edit.change(entry, after);
                }
            }};
}

Proposal adding(const Editor& editor, const Kind& kind, const Value& keys)
{
    Value value = editor.guide().starterOf(kind.key);
    for (const Value& field : keys.items)
        value.set(field.key, field);
    return {formatted("Add a {}", kind.title), [&kind, value](WorldEdit& edit) {
                edit.selection = {addCopy(edit, {&edit.editor().world(), &kind, {}, value})};
            }};
}

Proposal accepting(const Editor& editor, const std::optional<Entry>& entry, Concern concern)
{
    const Entry holder = entry.value_or(Entry{&Kind::named("world"), {editor.catalogue().main()}});
    const std::string name(kConcernNames[std::to_underlying(concern)]);
    const Value known = editor.valueOf(holder)["accept"];
    Value all = known.isList() || !known ? Value::list(known.items) : Value::list({known});
    all.items.push_back(Value::of(name));
    Proposal proposal = setting(editor, {holder}, {"accept"}, known ? all : all[0]);
    proposal.name = formatted("Accept '{}' for {}", name, editor.titleOf({&holder, 1}));
    return proposal;
}

std::optional<Proposal> fixing(const Editor& editor, const Entry& entry, Concern concern)
{
    const auto named = [](Proposal proposal, const char* name) {
        proposal.name = name;
        return proposal;
    };
    if (concern == Concern::Duplicate && entry.kind->is("piece"))
        return named(deleting(editor, {entry}), "Remove the twin");
    const bool misplaced = concern == Concern::Floating || concern == Concern::Buried ||
                           concern == Concern::Underground;
    if (misplaced && !entry.kind->is("goal") && !entry.kind->is("scene"))
        return named(droppingToGround(editor, {entry}),
                     concern == Concern::Floating ? "Drop to the ground" : "Lift to the ground");
    const std::optional<std::size_t> design =
        editor.catalogue().rowNamed("prefab", editor.valueOf(entry)["prefab"].text);
    const auto pieces = editor.piecesOf(entry);
    if (concern == Concern::PopIn && design && !pieces.empty() &&
        editor.world().pieces[pieces.front()].bounds.size().y > kTallestUnmarked)
        return named(
            setting(editor, {editor.catalogue().entryOf(*design)}, {"landmark"}, Value::flag(true)),
            "Make it a landmark");
    return std::nullopt;
}

Proposal importingHeights(const Editor& editor, const std::string& file, Vec2 heights, float size)
{
    return {
        "Import a heightmap", [=, terrainFile = editor.catalogue().terrainFile()](WorldEdit& edit) {
            edit.changeTop(
                "terrain",
                [&](Value& terrain) {
                    terrain.set(
                        "heightmap",
                        Value::table({{"file", Value::of(file)},
                                      {"heights", Value::numbers({heights.x, heights.y})}}));
                    if (constexpr float kAlpine = 300;
                        !terrain["snow_line"] && heights.y - heights.x >= kAlpine)
                        terrain.set("snow_line",
                                    Value::of(std::round(glm::mix(heights.x, heights.y, 0.6F))));
                },
                terrainFile);
            if (size != edit.editor().world().size)
                edit.changeTop("size", [&](Value& side) { side = Value::of(size); });
        }};
}

Proposal scalingKit(const std::string& folder, double scale)
{
    return {"Scale the kit " + folder, [=](WorldEdit& edit) {
                edit.changeTop("kit", [&](Value& kits) {
                    kits.set(KeyPath{folder, "scale"}, {Value::Type::Number, scale});
                });
            }};
}

Proposal savingStreaming(const StreamingOverrides& streaming)
{
    return {"Save the sliders", [=](WorldEdit& edit) {
                const Value keys =
                    Value::table({{"build", numberIfAny(streaming.buildDistance)},
                                  {"keep", numberIfAny(streaming.dropMargin)},
                                  {"detail", numberIfAny(streaming.detailDistance)},
                                  {"ahead", numberIfAny(streaming.lookAheadSeconds)},
                                  {"upload", numberIfAny(streaming.kilobytesAFrame)}});
                edit.changeTop("streaming", [&](Value& saved) {
                    for (const Value& field : keys.items)
                        saved.set(field.key, field);
                });
            }};
}

} // namespace sf
