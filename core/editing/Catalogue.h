#pragma once

#include "editing/Entry.h"
#include "editing/Outline.h"
#include "world/WorldReader.h"

namespace sf {

/// Ties one version of a world to the tables that it was read from. It is made on any thread, and
/// does not change once it has its revision.
class Catalogue {
public:
    struct Row {
        const Kind* kind = nullptr;
        const std::string* file = nullptr;
        std::size_t offset = 0;
        std::optional<std::size_t> region; ///< That one's row.
        bool inherited = false;
        std::string label;
        std::string name; ///< Empty for a piece.
        std::size_t firstPiece = 0;
        std::size_t pieces = 0;
        Rect contents;                          ///< Of a region's pieces.
        std::shared_ptr<const Outline> outline; ///< Null for a piece, and for what has no place.
    };

    /// `reading` must be for an editor, and have no error.
    Catalogue(const WorldReading& reading, std::string main);
    Catalogue(Catalogue&&) = delete;

    const WorldPtr& world() const { return m_world; }
    const std::string& main() const { return m_main; }
    /// The file that has, or is to have, the world's [terrain].
    const std::string& terrainFile() const { return m_terrainFile; }
    const EntryReader& reader() const { return m_reader; }
    int format() const { return m_format; }

    std::span<const Row> rows() const { return m_rows; }
    /// The rows of all but pieces.
    std::span<const std::size_t> others() const { return m_others; }
    std::size_t rowOfPiece(std::size_t piece) const { return m_rowOfPiece[piece]; }
    /// `anchor` must be of this revision.
    std::optional<std::size_t> rowAt(const Anchor& anchor) const;
    /// The same, or else the last that begins before it.
    std::optional<std::size_t> rowBefore(const Anchor& anchor) const;
    std::optional<std::size_t> rowNamed(std::string_view kind, std::string_view name) const;
    /// The last of the world's own pieces in a region, or outside all of them.
    std::optional<std::size_t> lastPieceIn(std::optional<std::size_t> region) const;

    Entry entryOf(std::size_t index) const;

    std::size_t revision = 0; ///< Of the document, when that had the text that this was read from.

private:
    void addRows(const WorldReading& reading);
    void addPieces();
    void describe(Row& row);
    std::optional<std::size_t> rowOf(const Source& source);

    WorldPtr m_world;
    std::string m_main;
    std::string m_terrainFile = m_main;
    EntryReader m_reader;
    int m_format = 0;
    std::map<std::string, LineIndex> m_lines;
    std::vector<Row> m_rows;
    std::map<std::string, std::vector<std::pair<std::size_t, std::size_t>>>
        m_rowsByOffset; ///< For each file, in order.
    std::vector<std::size_t> m_others;
    std::vector<std::size_t> m_rowOfPiece;
    std::map<std::optional<std::size_t>, std::size_t> m_lastPieces;
};

using CataloguePtr = std::shared_ptr<const Catalogue>;

} // namespace sf
