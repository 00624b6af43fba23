#pragma once

#include "document/Document.h"
#include "document/Value.h"
#include "editing/Kind.h"

namespace sf {

/// A table of a world's files that can be selected and changed.
struct Entry {
    const Kind* kind = nullptr;
    Anchor anchor;
    std::shared_ptr<const Entry> region; ///< That it is written in.
    bool inherited = false;              ///< It is the island's.
    std::string label;                   ///< What [override] calls it. Of a prefab, its name.

    /// Both must be at one revision.
    bool operator==(const Entry& other) const { return anchor == other.anchor; }
};

/// Reads entries from one version of a world's files. Their anchors must be of that version.
class EntryReader {
public:
    EntryReader() = default;
    EntryReader(Texts texts, std::string main) : m_texts(std::move(texts)), m_main(std::move(main))
    {
    }

    /// With its override, and without the entries that it holds.
    Value valueOf(const Entry& entry) const;
    /// As it is written.
    Value originalOf(const Entry& entry) const;
    /// One key at the top of a file.
    Value topValue(const std::string& file, std::string_view key) const;
    const Value& overrides() const;

    /// What the positions in a region count from, or with none those in the world.
    Placement frameOf(const Entry* region) const;

    const Texts& texts() const { return m_texts; }

private:
    Texts m_texts;
    std::string m_main;
    mutable std::optional<Value> m_overrides;
};

Placement frameIn(const Value& region);

} // namespace sf
