#include "world/Splice.h"

#include <algorithm>
#include <utility>

namespace sf {
namespace {

constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

} // namespace

LineIndex::LineIndex(std::string_view text)
    : m_text(text), m_starts{text.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0}
{
    for (std::size_t end = text.find('\n'); end != std::string_view::npos;
         end = text.find('\n', end + 1))
        m_starts.push_back(end + 1);
}

std::size_t LineIndex::offsetOf(int line, int column)
{
    if (line != m_line || column < m_column) {
        m_line = line;
        m_column = 1;
        m_offset = std::cmp_greater(line, m_starts.size()) ? m_text.size()
                                                           : m_starts[std::max(line, 1) - 1];
    }
    for (; m_column < column && m_offset < m_text.size(); ++m_column) {
        do {
            ++m_offset;
        } while (m_offset < m_text.size() && (m_text[m_offset] & 0xC0) == 0x80);
    }
    return m_offset;
}

std::string spliced(std::string_view text, std::vector<Splice> splices)
{
    std::ranges::stable_sort(splices, {}, [](const Splice& splice) {
        return std::pair(splice.source.line, splice.column);
    });
    const std::string_view lineEnd = text.contains("\r\n") ? "\r\n" : "\n";
    std::string result;
    LineIndex lines(text);
    std::size_t copied = 0;
    for (const auto& [source, column, removed, insertion] : splices) {
        const std::string_view line = text.substr(lines.offsetOf(source.line, 1));
        result += text.substr(copied, lines.offsetOf(source.line, column) - copied);
        for (const char letter : insertion) {
            if (letter == '\n')
                result.append(lineEnd).append(line.substr(0, line.find_first_not_of(" \t")));
            else
                result += letter;
        }
        copied = lines.offsetOf(source.line, column + removed);
    }
    return result.append(text.substr(copied));
}

} // namespace sf
