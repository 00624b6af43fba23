#include "capture/CsvReader.h"

#include <algorithm>
#include <array>
#include <charconv>

namespace sf {
namespace {

std::string_view trimmed(std::string_view text)
{
    while (!text.empty() && (text.front() == ' ' || text.front() == '\t'))
        text.remove_prefix(1);
    while (!text.empty() && (text.back() == ' ' || text.back() == '\t'))
        text.remove_suffix(1);
    return text;
}

bool isDigit(char letter)
{
    return letter >= '0' && letter <= '9';
}

std::size_t digitsAtStartOf(std::string_view text)
{
    return std::ranges::find_if_not(text, isDigit) - text.begin();
}

/// The length of the mark between groups of digits that `text` starts with, or 0.
std::size_t groupMarkIn(std::string_view text, char decimalMark)
{
    for (const std::string_view mark :
         {decimalMark == '.' ? "," : ".", " ", "'", "’", "\u00A0", "\u202F"}) {
        if (text.starts_with(mark) && digitsAtStartOf(text.substr(mark.size())) == 3)
            return mark.size();
    }
    return 0;
}

} // namespace

bool CsvReader::next()
{
    while (m_at < m_text.size()) {
        readRow();
        if (!std::ranges::all_of(m_cells, &std::string_view::empty))
            return true;
    }
    return false;
}

void CsvReader::readRow()
{
    m_cells.clear();
    m_line = m_nextLine++;
    for (bool more = true; more;) {
        const std::size_t start = m_at;
        bool quoted = false;
        for (; m_at < m_text.size(); ++m_at) {
            const char letter = m_text[m_at];
            if (letter == '"')
                quoted = !quoted && (m_text[m_at - (m_at > start ? 1 : 0)] == '"' ||
                                     trimmed(m_text.substr(start, m_at - start)).empty());
            else if (quoted)
                m_nextLine += letter == '\n' ? 1 : 0;
            else if (letter == m_separator || letter == '\n' || letter == '\r')
                break;
        }
        std::string_view cell = trimmed(m_text.substr(start, m_at - start));
        if (cell.size() >= 2 && cell.front() == '"' && cell.back() == '"')
            cell = trimmed(cell.substr(1, cell.size() - 2));
        m_cells.push_back(cell);
        m_unclosed = quoted;
        m_ended = m_at < m_text.size();
        more = m_ended && m_text[m_at] == m_separator;
        m_at = std::min(m_at + (m_text.substr(m_at).starts_with("\r\n") ? 2 : 1), m_text.size());
    }
}

std::optional<char> decimalMarkOf(std::string_view cell)
{
    const bool withPoint = parseNumber(cell, '.').has_value();
    if (withPoint == parseNumber(cell, ',').has_value())
        return std::nullopt;
    return withPoint ? '.' : ',';
}

std::optional<double> parseNumber(std::string_view cell, char decimalMark)
{
    std::array<char, 64> plain{};
    if (cell.size() > plain.size())
        return std::nullopt;
    char* end = plain.data();
    const auto take = [&](std::size_t count) {
        end = std::ranges::copy(cell.substr(0, count), end).out;
        cell.remove_prefix(count);
    };
    if (cell.starts_with('+'))
        cell.remove_prefix(1);
    // Some locales write the typographer's minus.
    for (const std::string_view minus : {"-", "−"}) {
        if (cell.starts_with(minus)) {
            cell.remove_prefix(minus.size());
            *end++ = '-';
        }
    }
    const std::size_t leading = digitsAtStartOf(cell);
    const bool mayGroup = leading >= 1 && leading <= 3 && cell.front() != '0';
    take(leading);
    while (mayGroup && !cell.starts_with(decimalMark) && groupMarkIn(cell, decimalMark) > 0) {
        cell.remove_prefix(groupMarkIn(cell, decimalMark));
        take(3);
    }
    if (cell.starts_with(decimalMark)) {
        *end++ = '.';
        cell.remove_prefix(1);
    }
    if (cell.contains('.'))
        return std::nullopt;
    take(cell.size());
    double value = 0;
    const std::from_chars_result read = std::from_chars(plain.data(), end, value);
    return read.ec == std::errc() && read.ptr == end ? std::optional(value) : std::nullopt;
}

std::string textCell(std::string_view text)
{
    if (text.empty())
        return {};
    const std::string_view start = trimmed(text).substr(0, 1);
    std::string cell = start.find_first_of("=+-@\r\n") == 0 ? "\"'" : "\"";
    for (const char letter : text)
        cell.append(letter == '"' ? 2 : 1, letter);
    return cell + '"';
}

} // namespace sf
