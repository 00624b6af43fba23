#pragma once

// Rows and numbers as spreadsheets save them.

#include <optional>
#include <string>
#include <vector>

namespace sf {

/// Walks the rows of delimited text, quoted as in RFC 4180, with any kind of line end.
class CsvReader {
public:
    /// `text` must outlive the rows.
    CsvReader(std::string_view text, char separator) : m_text(text), m_separator(separator) {}

    /// Moves to the next row that has anything in it.
    bool next();

    /// Without the quotes and spaces round them. Quotes inside are still doubled.
    const std::vector<std::string_view>& cells() const { return m_cells; }

    /// Where the row starts, from 1.
    int line() const { return m_line; }

    /// False if the text stops in the middle of the row's line.
    bool ended() const { return m_ended; }

    /// Whether the text stops inside quotes, which have then swallowed all the rest.
    bool unclosed() const { return m_unclosed; }

    char separator() const { return m_separator; }

private:
    void readRow();

    std::string_view m_text;
    char m_separator;
    std::size_t m_at = 0;
    int m_line = 0;
    int m_nextLine = 1;
    bool m_ended = true;
    bool m_unclosed = false;
    std::vector<std::string_view> m_cells;
};

/// The decimal mark that a number proves its file to have. "1,234" and "12" prove none.
std::optional<char> decimalMarkOf(std::string_view cell);

/// Reads a number whose digits may be grouped in threes, by the other mark or by spaces.
std::optional<double> parseNumber(std::string_view cell, char decimalMark);

/// One cell of a comma-separated file, which a spreadsheet will show as text and never run.
std::string textCell(std::string_view text);

} // namespace sf
