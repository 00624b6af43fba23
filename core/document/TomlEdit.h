#pragma once

#include "document/Document.h"
#include "document/Value.h"

namespace sf {

/// Changes a document's TOML as a person would: it touches only the values that differ, and what it
/// adds takes the style of its neighbours. Every function throws an `Error` if its table is gone.
class TomlEdit {
public:
    /// `changes` must outlive this.
    explicit TomlEdit(Document::Transaction& changes) : m_changes(changes) {}

    /// Writes the differences between two versions of what lies at `path` in a table.
    void change(const Anchor& table, const Value& before, const Value& after,
                const KeyPath& path = {});

    /// Takes a table out of its list.
    void remove(const Anchor& table);

    /// These add a table to a list, which the first makes if need be, and return where it is.
    Anchor append(const Anchor& holder, const std::string& list, const Value& table);
    Anchor insertAfter(const Anchor& sibling, const Value& table);

    /// Adds a table under a header of its own, such as [prefab.hut].
    void addSection(const std::string& file, const std::string& holder, const std::string& name,
                    const Value& table);

private:
    /// A table's layout, which is valid until the next change.
    struct Opened {
        std::string file;
        TomlNode table;
    };

    Opened open(const Anchor& anchor) const;
    std::string_view textOf(const std::string& file) const
    {
        return m_changes.document().text(file);
    }
    /// Writes `lead` and `text` with the file's own line ends, and returns where `text` begins.
    Anchor write(const std::string& file, std::size_t from, std::size_t to, const std::string& text,
                 const std::string& lead = {});

    void changeList(const Anchor& table, const Value& before, const Value& after,
                    const KeyPath& path);
    void put(const Anchor& table, const KeyPath& path, const Value& value);
    void add(const std::string& file, const TomlNode& holder, const std::string& key,
             const Value& value);
    void addStatement(const std::string& file, const TomlNode& holder, const std::string& key,
                      const Value& value, bool spread);
    Anchor writeSection(const std::string& file, std::optional<std::size_t> after,
                        const std::string& header, const Value& table);
    Anchor writeAfter(const std::string& file, const TomlNode& element, const Value& value);
    Anchor writeInto(const std::string& file, const TomlNode& list, std::size_t index,
                     const Value& value);
    void erase(const std::string& file, const TomlNode& node, bool element);
    void eraseBetweenCommas(const std::string& file, std::size_t begin, std::size_t end);
    void eraseLines(const std::string& file, std::size_t begin, std::size_t end, bool withGap);

    Document::Transaction& m_changes;
};

} // namespace sf
