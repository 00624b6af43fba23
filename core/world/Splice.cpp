#include "world/Splice.h"

#include <algorithm>
#include <utility>

namespace sf {
namespace {

constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

/// Walks forward through UTF-8, counting lines and columns as the TOML parser does.
class Cursor {
public:
    explicit Cursor(std::string_view text) : m_text(text) {}

    /// Returns the offset in bytes.
    std::size_t advanceTo(int line, int column)
    {
        while (m_offset < m_text.size() && std::pair(m_line, m_column) < std::pair(line, column)) {
            ++m_column;
            if (m_text[m_offset++] == '\n') {
                ++m_line;
                m_column = 1;
                m_lineStart = m_offset;
            }
            while (m_offset < m_text.size() && (m_text[m_offset] & 0xC0) == 0x80)
                ++m_offset;
        }
        return m_offset;
    }

    std::string_view indent() const
    {
        const std::string_view rest = m_text.substr(m_lineStart);
        return rest.substr(0, rest.find_first_not_of(" \t"));
    }

private:
    std::string_view m_text;
    std::size_t m_offset = m_text.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0;
    std::size_t m_lineStart = m_offset;
    int m_line = 1;
    int m_column = 1;
};

} // namespace

std::string spliced(std::string_view text, std::vector<Splice> splices)
{
    std::ranges::stable_sort(splices, {}, [](const Splice& splice) {
        return std::pair(splice.source.line, splice.column);
    });
    const std::string_view lineEnd = text.contains("\r\n") ? "\r\n" : "\n";
    std::string result;
    Cursor cursor(text);
    std::size_t copied = 0;
    for (const auto& [source, column, removed, insertion] : splices) {
        result += text.substr(copied, cursor.advanceTo(source.line, column) - copied);
        for (const char letter : insertion) {
            if (letter == '\n')
                result.append(lineEnd).append(cursor.indent());
            else
                result += letter;
        }
        copied = cursor.advanceTo(source.line, column + removed);
    }
    return result.append(text.substr(copied));
}

} // namespace sf
