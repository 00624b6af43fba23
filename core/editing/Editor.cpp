#include "editing/Editor.h"

#include "authoring/Explanation.h"

namespace sf {

void Editor::show(CataloguePtr catalogue)
{
    m_catalogue = std::move(catalogue);
    if (!m_catalogue) {
        for (std::vector<Entry>* entries :
             {&m_selection, &m_added, &m_hidden, &m_locked, &m_drafted})
            entries->clear();
        m_selections.clear();
        m_freshStep = 0;
        m_reader = {};
        m_regions.clear();
        settle();
        return changed();
    }
    m_selection = present(m_selection);
    std::erase_if(m_added, [this](const Entry& entry) { return !present(entry) || rowOf(entry); });
    if (upToDate() && !m_selections.empty())
        m_freshStep = m_selections.rbegin()->first;
    if (!m_drafted.empty())
        draft({}, {});
    followAside();
}

std::optional<Entry> Editor::present(const Entry& entry) const
{
    const std::optional<Anchor> anchor = m_document.carried(entry.anchor);
    const std::optional<Entry> region = entry.region ? present(*entry.region) : std::nullopt;
    if (!anchor || (entry.region && !region))
        return std::nullopt;
    return Entry{entry.kind, *anchor, region ? std::make_shared<Entry>(*region) : nullptr,
                 entry.inherited, entry.label};
}

std::vector<Entry> Editor::present(std::span<const Entry> entries) const
{
    std::vector<Entry> kept;
    for (const Entry& entry : entries) {
        if (std::optional<Entry> now = present(entry))
            kept.push_back(std::move(*now));
    }
    return kept;
}

std::optional<std::size_t> Editor::rowOf(const Entry& entry) const
{
    return m_document.carried(entry.anchor, m_catalogue->revision)
        .and_then([this](const Anchor& then) { return m_catalogue->rowAt(then); });
}

std::ranges::iota_view<std::size_t, std::size_t> Editor::piecesOf(const Entry& entry) const
{
    const std::optional<std::size_t> index = rowOf(entry);
    if (!index)
        return {};
    const Catalogue::Row& row = m_catalogue->rows()[*index];
    return {row.firstPiece, row.firstPiece + row.pieces};
}

std::optional<Entry> Editor::regionAt(Vec2 point) const
{
    std::vector<Entry> regions = m_added;
    for (const std::size_t index : m_catalogue->others()) {
        const Catalogue::Row& row = m_catalogue->rows()[index];
        if (row.kind->is("region") && !row.inherited &&
            (!upToDate() || row.outline->bounds.footprint().distanceTo(point) == 0))
            regions.push_back(m_catalogue->entryOf(index));
    }
    std::optional<Entry> found;
    float smallest = kInfinity;
    for (const Entry& region : present(regions)) {
        const Value value = region.kind->is("region") ? valueOf(region) : Value();
        const Rect area = areaOfRegion(value);
        if (const float size = glm::distance(area.min, area.max);
            !area.empty() && size < smallest &&
            area.distanceTo(flat(frameIn(value).localOf(lifted(point, 0)))) == 0) {
            smallest = size;
            found = region;
        }
    }
    return found;
}

Value Editor::valueOf(const Entry& entry) const
{
    const std::optional<Entry> now = present(entry);
    if (!now)
        return {};
    if (m_reader.texts() != m_document.texts() || m_readAt != m_document.revision()) {
        m_reader = {m_document.texts(), m_catalogue->main()};
        m_readAt = m_document.revision();
        m_regions.clear();
    }
    const auto read = [&] {
        return attempt([&] {
                   return entry.inherited && m_reader.overrides()[entry.label] == Value::flag(false)
                              ? Value()
                              : m_reader.valueOf(*now);
               })
            .value_or(Value());
    };
    if (!entry.kind->is("region"))
        return read();
    const auto [known, isNew] = m_regions.try_emplace({now->anchor.file, now->anchor.offset});
    return isNew ? known->second = read() : known->second;
}

std::string Editor::titleOf(std::span<const Entry> entries) const
{
    if (entries.size() != 1) {
        const bool pieces = std::ranges::all_of(
            entries, [](const Entry& entry) { return entry.kind->is("piece"); });
        return counted(entries.size(), pieces ? "piece" : "thing");
    }
    const Entry& entry = entries.front();
    if (entry.kind->is("world"))
        return "the world";
    const Value value = valueOf(entry);
    std::string name =
        entry.kind->is("prefab") ? entry.label : value[value["name"] ? "name" : "prefab"].text;
    if (entry.kind->is("piece") || name.starts_with(entry.kind->title))
        return name;
    return std::string(entry.kind->title) + (name.empty() ? "" : ' ' + name);
}

Source Editor::sourceOf(const Entry& entry) const
{
    Anchor anchor = m_document.carried(entry.anchor).value_or(Anchor{entry.anchor.file});
    if (entry.inherited && valueOf(entry) && m_reader.overrides()[entry.label]) {
        const std::string& main = m_catalogue->main();
        anchor = {main, layoutAt(m_document.text(main), kTopOfFile)
                            .child("override")
                            ->child(entry.label)
                            ->statement};
    }
    const std::string_view before = std::string_view(m_document.text(anchor.file))
                                        .substr(0, anchor.offset == kTopOfFile ? 0 : anchor.offset);
    return {anchor.file, static_cast<int>(std::ranges::count(before, '\n')) + 1};
}

std::optional<Entry> Editor::entryAt(const Source& source) const
{
    const Texts& texts = m_catalogue->reader().texts();
    if (source.line == 0 || !texts.contains(source.file))
        return std::nullopt;
    const std::string& text = *texts.at(source.file);
    const std::size_t start = LineIndex(text).offsetOf(source.line, std::max(source.column, 1));
    return m_catalogue->rowBefore({source.file, source.column > 0 ? start : endOfLine(text, start)})
        .and_then([this](std::size_t row) { return entryOfRow(row); });
}

const Prefab* Editor::prefabNamed(std::string_view name) const
{
    const auto found = std::ranges::find_if(world().prefabs, [&](const Prefab& prefab) {
        return prefab.designed && prefab.name == name;
    });
    return found == world().prefabs.end() ? nullptr : &*found;
}

void Editor::select(const std::vector<Entry>& entries)
{
    if (entries.size() > kMostSelected)
        refused(formatted("Only the first {} are selected. A region moves any number together.",
                          withCommas(kMostSelected)));
    m_selection.clear();
    std::set<std::pair<std::string, std::size_t>> seen;
    for (const Entry& entry :
         present(std::span(entries).first(std::min(entries.size(), kMostSelected)))) {
        if (seen.emplace(entry.anchor.file, entry.anchor.offset).second)
            m_selection.push_back(entry);
    }
    changed();
}

void Editor::toggle(const Entry& entry)
{
    std::vector<Entry> entries = m_selection;
    if (std::erase(entries, entry) == 0)
        entries.push_back(entry);
    select(entries);
}

std::vector<Entry> Editor::outermost() const
{
    std::vector<Entry> regions = present(m_selection);
    std::vector<Entry> entries = regions;
    std::erase_if(regions, [](const Entry& entry) { return !entry.kind->is("region"); });
    std::erase_if(entries, [&](const Entry& entry) {
        return entry.region && std::ranges::contains(regions, *entry.region);
    });
    return entries;
}

void Editor::setAside(std::vector<Entry>& set)
{
    set.append_range(std::exchange(m_selection, {}));
    followAside();
}

void Editor::showAll()
{
    m_hidden.clear();
    followAside();
}

void Editor::unlockAll()
{
    m_locked.clear();
    followAside();
}

void Editor::followAside()
{
    m_hiddenRows.clear();
    m_asideRows.clear();
    m_asideDigests.clear();
    m_asideArea = {};
    for (std::vector<Entry>* set : {&m_hidden, &m_locked}) {
        *set = present(*set);
        for (const Entry& entry : *set) {
            if (const std::optional<std::size_t> row = rowOf(entry))
                m_asideRows.insert(*row);
            for (const std::size_t piece : piecesOf(entry))
                m_asideRows.insert(m_catalogue->rowOfPiece(piece));
            if (set == &m_hidden)
                hide(entry, m_asideDigests, m_asideArea);
        }
        if (set == &m_hidden)
            m_hiddenRows = m_asideRows;
    }
    changed();
}

bool Editor::perform(const Proposal& proposal)
{
    if (const std::optional<std::string> why = obstacle()) {
        refused(*why);
        return false;
    }
    const std::vector<Entry> before = present(m_selection);
    std::vector<Entry> added;
    const Result<bool> done = attempt([&] {
        Document::Transaction changes(m_document);
        WorldEdit edit(*this, changes);
        proposal.work(edit);
        added = edit.added();
        const std::vector<Entry> after = present(edit.selection);
        if (!changes.commit(proposal.name))
            return false;
        m_selection = after;
        return true;
    });
    if (!done)
        refused(done.error());
    if (!done.value_or(false))
        return false;
    std::erase_if(m_selection,
                  [this](const Entry& entry) { return entry.inherited && !valueOf(entry); });
    m_selections[m_document.lastStep()->id] = {before, m_selection};
    m_added.append_range(added);
    added.append_range(before);
    added.append_range(m_selection);
    draft(proposal.preview.value_or(Preview()), added);
    return true;
}

Result<Texts> Editor::trial(const Proposal& proposal)
{
    return attempt([&] {
        Document::Transaction changes(m_document);
        WorldEdit edit(*this, changes);
        proposal.work(edit);
        return m_document.unsaved();
    });
}

/// The text is then as it was when those entries were noted, so their offsets hold again.
void Editor::restore(const std::vector<Entry>& entries)
{
    const auto stamped = [revision = m_document.revision()](this const auto& self,
                                                            Entry entry) -> Entry {
        entry.anchor.revision = revision;
        entry.region = entry.region ? std::make_shared<Entry>(self(*entry.region)) : nullptr;
        return entry;
    };
    m_selection.assign_range(entries | std::views::transform(stamped));
}

void Editor::travel(void (Document::*move)(), const Document::Step* step, bool forwards)
{
    if (!step)
        return;
    const auto known = m_selections.find(step->id);
    std::vector<Entry> touched;
    if (known != m_selections.end()) {
        restore(forwards ? known->second.before : known->second.after);
        touched = m_selection;
    }
    (m_document.*move)();
    if (known != m_selections.end())
        restore(forwards ? known->second.after : known->second.before);
    m_selection = present(m_selection);
    m_draftGhosts.clear();
    touched.append_range(m_selection);
    draft({}, touched);
}

void Editor::undo()
{
    if (!m_selections.empty())
        m_freshStep = m_selections.rbegin()->first;
    travel(&Document::undo, m_document.lastStep(), false);
}

void Editor::redo()
{
    travel(&Document::redo, m_document.nextStep(), true);
}

bool Editor::retract(bool evenIfSound)
{
    const Document::Step* step = m_document.lastStep();
    if (!step || !m_selections.contains(step->id) || (step->id <= m_freshStep && !evenIfSound))
        return false;
    const int id = step->id;
    travel(&Document::retract, step, false);
    m_selections.erase(id);
    return true;
}

} // namespace sf
