#include "editing/WorldEdit.h"

#include "base/Digest.h"
#include "editing/Editor.h"
#include "world/PieceId.h"

namespace sf {
namespace {

void gatherWords(const Value& value, std::set<std::string>& words)
{
    if (value.key == "colour")
        words.insert(value.text);
    for (const Value& item : value.items)
        gatherWords(item, words);
}

} // namespace

WorldEdit::WorldEdit(const Editor& editor, Document::Transaction& changes)
    : selection(editor.selection()),
      m_editor(editor),
      m_catalogue(editor.catalogue()),
      m_changes(changes)
{
}

Entry WorldEdit::present(const Entry& entry) const
{
    const std::optional<Entry> now = m_editor.present(entry);
    if (!now)
        throw Error("That {} is no longer there.", entry.kind->title);
    return *now;
}

EntryReader WorldEdit::reader() const
{
    return {m_changes.document().texts(), m_catalogue.main()};
}

Value WorldEdit::valueOf(const Entry& entry) const
{
    if (entry.inherited && entry.kind->is("prefab")) {
        if (Value copy = reader().topValue(m_catalogue.main(), "prefab")[entry.label])
            return copy;
    }
    return reader().valueOf(present(entry));
}

Geometry WorldEdit::geometryOf(const Entry& entry) const
{
    return {m_catalogue.world().get(), entry.kind, m_editor.frameOf(entry.region.get()),
            valueOf(entry)};
}

void WorldEdit::change(const Entry& entry, Value after)
{
    const Value before = valueOf(entry);
    if (before == after)
        return;
    if (entry.inherited)
        return entry.kind->is("prefab") ? copyPrefab(entry, after) : changeOverride(entry, after);
    // Format 1 knows a piece by its position, and format 2 by its name and its turn in the file.
    const bool renamed = before["name"] != after["name"] || before["prefab"] != after["prefab"];
    if (m_catalogue.format() == 1 ? before["at"] != after["at"] : renamed)
        pinId(entry, after);
    if (renamed)
        pinIdsAfter(entry);
    m_toml.change(entry.anchor, before, after);
}

void WorldEdit::changeOverride(const Entry& entry, const Value& after)
{
    static const Value neutral = Value::parse("{ above = 0, turn = 0, tilt = [0, 0], scale = 1 }");
    const Value original = reader().originalOf(present(entry));
    Value keys = Value::table();
    for (const Value& field : after.items) {
        if (field != original[field.key])
            keys.set(field.key, field);
    }
    for (const Value& field : original.items) {
        if (!after[field.key] && !neutral[field.key])
            throw Error("The island's '{}' cannot be taken away. Give it another value.",
                        field.key);
        if (!after[field.key])
            keys.set(field.key, neutral[field.key]);
    }
    changeTop("override",
              [&](Value& all) { all.set(entry.label, keys.items.empty() ? Value() : keys); });
}

/// The copy takes the place of the island's, and so needs the island's colours in this world.
void WorldEdit::copyPrefab(const Entry& entry, const Value& after)
{
    const EntryReader files = reader();
    if (files.topValue(m_catalogue.main(), "prefab")[entry.label])
        return changeTop("prefab", [&](Value& all) { all.set(entry.label, after); });
    std::set<std::string> colours;
    if (!files.topValue(m_catalogue.main(), "extends"))
        gatherWords(after, colours);
    Value borrowed = Value::table();
    for (const auto& [file, text] : files.texts()) {
        if (colours.empty() || !file.ends_with(".toml"))
            continue;
        for (const Value& colour : files.topValue(file, "palette").items) {
            if (m_catalogue.rowAt({file}))
                colours.erase(colour.key);
            else
                borrowed.set(colour.key, colour);
        }
    }
    changeTop("palette", [&](Value& palette) {
        for (const std::string& name : colours)
            palette.set(name, borrowed[name].withoutComments());
    });
    addPrefab(entry.label, after.withoutComments());
}

void WorldEdit::pinId(const Entry& entry, Value& value) const
{
    const auto pieces = m_editor.piecesOf(entry);
    if (!entry.kind->is("piece") || value["id"] || pieces.empty())
        return;
    const World& world = *m_catalogue.world();
    if (const Piece& piece = world.pieces[pieces.front()];
        world.prefabs[piece.prefab].dependsOnPieceId())
        value.set("id", Value::of(textOfPieceId(piece.id)));
}

/// Those that have no id are counted, and would each take that of the one before.
void WorldEdit::pinIdsAfter(const Entry& entry)
{
    const World& world = *m_catalogue.world();
    const auto pieces = m_editor.piecesOf(entry);
    if (!entry.kind->is("piece") || m_catalogue.format() == 1 || pieces.empty() ||
        !world.prefabs[world.pieces[pieces.front()].prefab].dependsOnPieceId())
        return;
    const Piece& gone = world.pieces[pieces.front()];
    for (std::size_t index = pieces.front() + 1;
         index < world.pieces.size() && world.pieces[index].region == gone.region; ++index) {
        if (world.pieces[index].prefab != gone.prefab || world.pieces[index].name != gone.name ||
            !m_pinned.insert(index).second)
            continue;
        if (m_pinned.size() > Editor::kMostSelected)
            throw Error("Over {} pieces like it have no id, and would change their colours. Run "
                        "'steadyframe upgrade' on this world first.",
                        Editor::kMostSelected);
        const std::optional<Entry> later = m_editor.entryOfPiece(index);
        if (!later || later->inherited)
            continue;
        const Value before = valueOf(*later);
        Value after = before;
        pinId(*later, after);
        m_toml.change(later->anchor, before, after);
    }
}

void WorldEdit::remove(const Entry& entry)
{
    if (entry.kind->is("world") || entry.kind->is("prefab"))
        throw Error("A {} cannot be deleted here.", entry.kind->title);
    if (entry.inherited)
        return changeTop("override", [&](Value& all) { all.set(entry.label, Value::flag(false)); });
    pinIdsAfter(entry);
    m_toml.remove(entry.anchor);
}

std::optional<Anchor> WorldEdit::lastPieceIn(const Entry* region) const
{
    const Document& document = m_changes.document();
    const std::optional<Anchor> wanted = region ? document.carried(region->anchor) : std::nullopt;
    for (const auto* recent : {&m_added, &m_editor.recentlyAdded()}) {
        for (const Entry& entry : *recent | std::views::reverse) {
            if (!entry.kind->is("piece") ||
                (entry.region ? document.carried(entry.region->anchor) : std::nullopt) != wanted ||
                !entry.region != !region)
                continue;
            if (const std::optional<Anchor> anchor = document.carried(entry.anchor))
                return anchor;
        }
    }
    const std::optional<std::size_t> row = region ? m_editor.rowOf(*region) : std::nullopt;
    const std::optional<std::size_t> last =
        region && !row ? std::nullopt : m_catalogue.lastPieceIn(row);
    return last ? document.carried(m_catalogue.entryOf(*last).anchor) : std::nullopt;
}

Entry WorldEdit::add(Geometry geometry, const Entry* region)
{
    const Kind& kind = *geometry.kind;
    geometry.reframe(region ? frameIn(valueOf(*region)) : Placement());
    Anchor anchor;
    if (kind.is("hill") || kind.is("flat"))
        throw Error("A {} is added in the Inspector, under the world's terrain.", kind.title);
    // Next to a neighbour, the rest of a large file need not be read.
    if (const std::optional<Anchor> last = kind.is("piece") ? lastPieceIn(region) : std::nullopt)
        anchor = m_toml.insertAfter(*last, geometry.value);
    else
        anchor = m_toml.append(region ? region->anchor : Anchor{m_catalogue.main()},
                               std::string(kind.key), geometry.value);
    return m_added.emplace_back(&kind, anchor,
                                region ? std::make_shared<Entry>(present(*region)) : nullptr);
}

Entry WorldEdit::add(const Geometry& geometry)
{
    const std::optional<Vec3> pivot = geometry.pivot();
    std::optional<Entry> region =
        geometry.kind->joinsRegions && pivot ? m_editor.regionAt(flat(*pivot)) : std::nullopt;
    // Players start at the first place, and those outside any region come first.
    if (geometry.kind->is("place")) {
        const auto spawn = m_catalogue.rowNamed("place", m_catalogue.world()->places.front().name);
        if (const Entry first = m_catalogue.entryOf(*spawn); first.region && !first.inherited)
            region = *first.region;
    }
    return add(geometry, region ? &*region : nullptr);
}

void WorldEdit::changeTop(std::string_view key, const std::function<void(Value&)>& work,
                          std::string file)
{
    file = file.empty() ? m_catalogue.main() : file;
    const Value before = reader().topValue(file, key);
    Value after = before;
    work(after);
    m_toml.change({file}, before, after, {std::string(key)});
}

bool WorldEdit::hasPrefab(const std::string& name) const
{
    const std::optional<std::size_t> row = m_catalogue.rowNamed("prefab", name);
    return (row && m_editor.entryOfRow(*row)) ||
           reader().topValue(m_catalogue.main(), "prefab")[name];
}

void WorldEdit::addPrefab(const std::string& name, const Value& design)
{
    m_toml.addSection(m_catalogue.main(), "prefab", name, design);
}

void WorldEdit::write(const std::string& file, std::string bytes)
{
    m_changes.replace(file, 0, m_changes.document().text(file).size(), std::move(bytes));
}

std::string WorldEdit::freeName(std::string_view kind, const std::string& wanted)
{
    const std::size_t last = wanted.find_last_not_of("0123456789");
    const std::string stem =
        last != std::string::npos && wanted[last] == '-' ? wanted.substr(0, last) : wanted;
    const auto taken = [&](const std::string& name) {
        const auto named = [&](const Entry& entry) {
            return entry.kind->is(kind) && m_editor.present(entry) &&
                   valueOf(entry)["name"].text == name;
        };
        return m_names.contains(name) || m_catalogue.rowNamed(kind, name) ||
               std::ranges::any_of(m_editor.recentlyAdded(), named);
    };
    std::string name = wanted;
    for (int number = 2; taken(name); ++number)
        name = formatted("{}-{}", stem, number);
    return *m_names.insert(name).first;
}

Value WorldEdit::newId()
{
    constexpr Seed kSixDigits = 0xFFFFFF;
    return Value::of(formatted("{:06x}", Digest::of(m_catalogue.world()->fingerprint,
                                                    m_changes.document().revision(), ++m_ids) &
                                             kSixDigits));
}

} // namespace sf
