#pragma once

#include "document/TomlEdit.h"
#include "editing/Catalogue.h"

namespace sf {

class Editor;

/// One step's changes to a world's files. It knows where things are written: in which file and
/// region, or as an override of the island's. Every function throws an `Error` that says why not.
class WorldEdit {
public:
    /// Both must outlive it.
    WorldEdit(const Editor& editor, Document::Transaction& changes);

    const Editor& editor() const { return m_editor; }

    /// As it stands after the changes so far.
    Geometry geometryOf(const Entry& entry) const;
    Value valueOf(const Entry& entry) const;

    void change(const Entry& entry, Value after);
    void remove(const Entry& entry);

    /// `geometry` is written again to count from `region`, which is one of the world's own or null.
    Entry add(Geometry geometry, const Entry* region);
    /// In the region whose area it stands in, if it is of a kind that joins one.
    Entry add(const Geometry& geometry);

    /// Changes one key at the top of a file, which by default is the main one.
    void changeTop(std::string_view key, const std::function<void(Value&)>& work,
                   std::string file = {});
    bool hasPrefab(const std::string& name) const;
    void addPrefab(const std::string& name, const Value& design);
    void write(const std::string& file, std::string bytes);

    /// `wanted`, with a number if one of its kind has that name.
    std::string freeName(std::string_view kind, const std::string& wanted);
    /// For a new piece whose colours or flags hang on its id.
    Value newId();
    /// Writes down a piece's id, if it hangs on where the piece is written and anything hangs on
    /// it.
    void pinId(const Entry& entry, Value& value) const;

    const std::vector<Entry>& added() const { return m_added; }

    std::vector<Entry> selection; ///< What is selected afterwards.

private:
    Entry present(const Entry& entry) const;
    EntryReader reader() const;
    void changeOverride(const Entry& entry, const Value& after);
    void copyPrefab(const Entry& entry, const Value& after);
    void pinIdsAfter(const Entry& entry);
    std::optional<Anchor> lastPieceIn(const Entry* region) const;

    const Editor& m_editor;
    const Catalogue& m_catalogue;
    Document::Transaction& m_changes;
    TomlEdit m_toml{m_changes};
    std::vector<Entry> m_added;
    std::set<std::string> m_names;  ///< That this step has given out.
    std::set<std::size_t> m_pinned; ///< Pieces.
    Seed m_ids = 0;
};

} // namespace sf
