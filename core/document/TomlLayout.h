#pragma once

#include "base/Result.h"

#include <string>
#include <vector>

namespace sf {

/// Where one value lies in the text of a TOML file. toml++ decides what a file means, but keeps no
/// commas, comments or extents of sections, and cannot read one table of a large file alone.
struct TomlNode {
    enum class Form : std::uint8_t {
        Scalar,
        Array,
        Inline,   ///< A table in braces.
        Section,  ///< A table under a header, or the top of the file.
        Sections, ///< The list that [[headers]] make.
        Dotted,   ///< A table that dotted keys make.
        Implied,  ///< A table that only the headers of others name.
    };

    Form form = Form::Scalar;
    bool inBraces = false; ///< Its key is written in an inline table.
    std::string key;
    std::string path;          ///< As a header names it, or for a dotted table as its keys begin.
    std::size_t statement = 0; ///< Where its key begins, if it has one there.
    std::size_t begin = 0;
    std::size_t end = 0;             ///< Of a section, that of its header.
    std::optional<std::size_t> last; ///< The end of a table's last statement of its own.
    std::vector<TomlNode> children;

    bool isList() const { return form == Form::Array || form == Form::Sections; }
    /// Whether all of it lies from `begin` to `end`.
    bool isCompact() const { return form <= Form::Inline; }
    /// By key, or in a list by its number. Null if there is none.
    const TomlNode* child(std::string_view name) const;
    /// The end of the last thing that it holds.
    std::size_t extent() const;
};

/// Stands for the offset of the top of a file.
constexpr std::size_t kTopOfFile = SIZE_MAX;

/// The table whose brace or header is at `offset`, which costs only that table's length. Throws an
/// `Error` if there is none, or the text is not TOML.
TomlNode layoutAt(std::string_view text, std::size_t offset);

/// The end of the white space, line ends and comments from `offset` on.
std::size_t afterBlanks(std::string_view text, std::size_t offset);
/// Where the line begins, and where its line end does.
std::size_t startOfLine(std::string_view text, std::size_t offset);
std::size_t endOfLine(std::string_view text, std::size_t offset);

} // namespace sf
