#include "editing/Catalogue.h"

#include "base/Text.h"

namespace sf {

Catalogue::Catalogue(const WorldReading& reading, std::string main)
    : m_world(reading.world),
      m_main(std::move(main)),
      m_reader(reading.texts, m_main),
      m_format(reading.format)
{
    addRows(reading);
    addPieces();
    for (const std::size_t row : m_others)
        describe(m_rows[row]);
    m_lines.clear();
}

void Catalogue::addRows(const WorldReading& reading)
{
    m_rows.reserve(reading.listings.size());
    for (const Listing& listing : reading.listings) {
        const auto& [file, text] = *m_reader.texts().find(listing.source.file);
        const bool top = listing.kind == "world";
        const std::size_t offset =
            top ? kTopOfFile
                : m_lines.try_emplace(file, *text)
                      .first->second.offsetOf(listing.source.line, listing.source.column);
        const Row& row = m_rows.emplace_back(Kind::find(listing.kind), &file, offset,
                                             listing.region, listing.inherited, listing.label);
        if (!row.kind)
            continue;
        m_rowsByOffset[file].emplace_back(offset, m_rows.size() - 1);
        if (!row.kind->is("piece"))
            m_others.push_back(m_rows.size() - 1);
        else if (!row.inherited)
            m_lastPieces[row.region] = m_rows.size() - 1;
        if (top && file != m_main && m_reader.topValue(file, "terrain"))
            m_terrainFile = file;
    }
    for (auto& [file, rows] : m_rowsByOffset)
        std::ranges::sort(rows);
    // A prefab that only dotted keys or the headers of its parts make has no table to point to.
    std::erase_if(m_others, [this](std::size_t index) {
        const Row& row = m_rows[index];
        if (!row.kind->is("prefab"))
            return false;
        const std::string& text = *m_reader.texts().at(*row.file);
        return text[row.offset] != '{' &&
               (text[row.offset] != '[' || layoutAt(text, row.offset).key != row.label);
    });
}

std::optional<std::size_t> Catalogue::rowOf(const Source& source)
{
    return rowAt({source.file, m_lines.at(source.file).offsetOf(source.line, source.column)});
}

void Catalogue::addPieces()
{
    m_rowOfPiece.reserve(m_world->pieces.size());
    for (const auto& [index, piece] : std::views::enumerate(m_world->pieces)) {
        const std::size_t own = m_rowOfPiece.emplace_back(rowOf(piece.source).value());
        for (std::optional row = own; row; row = m_rows[*row].region) {
            Row& holder = m_rows[*row];
            holder.firstPiece = holder.pieces++ == 0 ? index : holder.firstPiece;
            holder.contents.include(flat(piece.bounds.min));
            holder.contents.include(flat(piece.bounds.max));
        }
    }
}

void Catalogue::describe(Row& row)
{
    if (row.kind->is("prefab") || row.kind->is("world")) {
        row.name = row.kind->is("prefab") ? row.label : FilePath(*row.file).name();
        return;
    }
    const Entry entry = entryOf(&row - m_rows.data());
    const Geometry geometry{m_world.get(), row.kind, m_reader.frameOf(entry.region.get()),
                            m_reader.valueOf(entry)};
    for (const std::string_view key : {"name", "kind", "prefab", "model"})
        row.name = row.name.empty() ? geometry.value[key].text : row.name;
    if (row.kind->placed())
        row.outline = std::make_shared<Outline>(Outline::of(geometry, row.contents));
}

std::optional<std::size_t> Catalogue::rowBefore(const Anchor& anchor) const
{
    const auto rows = m_rowsByOffset.find(anchor.file);
    if (rows == m_rowsByOffset.end())
        return std::nullopt;
    const auto after = std::ranges::upper_bound(rows->second, std::pair(anchor.offset, SIZE_MAX));
    return after == rows->second.begin() ? std::nullopt : std::optional(std::prev(after)->second);
}

std::optional<std::size_t> Catalogue::rowAt(const Anchor& anchor) const
{
    const std::optional<std::size_t> row = rowBefore(anchor);
    return row && m_rows[*row].offset == anchor.offset ? row : std::nullopt;
}

std::optional<std::size_t> Catalogue::rowNamed(std::string_view kind, std::string_view name) const
{
    const auto found = std::ranges::find_if(m_others, [&](std::size_t row) {
        return m_rows[row].kind->is(kind) &&
               (kind == "prefab" ? m_rows[row].name == name : sameName(m_rows[row].name, name));
    });
    return found == m_others.end() ? std::nullopt : std::optional(*found);
}

std::optional<std::size_t> Catalogue::lastPieceIn(std::optional<std::size_t> region) const
{
    const auto found = m_lastPieces.find(region);
    return found == m_lastPieces.end() ? std::nullopt : std::optional(found->second);
}

Entry Catalogue::entryOf(std::size_t index) const
{
    const Row& row = m_rows[index];
    return {row.kind,
            {*row.file, row.offset, revision},
            row.region ? std::make_shared<Entry>(entryOf(*row.region)) : nullptr,
            row.inherited,
            row.label};
}

} // namespace sf
