#pragma once

#include "protocol/Messages.h"

#include <QStringList>

namespace sf {

/// Spells a name with no keyboard: rows of letters, and under them Delete and Done, each half as
/// wide as the board. A word's first letter is a capital.
class LetterBoard {
public:
    static constexpr int kColumns = 8;
    static constexpr QStringView kLetters = u"ABCDEFGHIJKLMNOPQRSTUVWXYZÉÖÑ-' ";
    static constexpr int kDelete = kLetters.size();
    static constexpr int kDone = kDelete + 1;

    int cursor() const { return m_cursor; }
    const QString& text() const { return m_text; }

    /// It wraps round at every edge.
    void move(int right, int down)
    {
        constexpr int kRows = kDelete / kColumns + 1;
        constexpr int kHalf = kColumns / 2;
        const bool wide = m_cursor >= kDelete;
        const int from = wide ? (m_cursor - kDelete + right) * kHalf : m_cursor % kColumns + right;
        const int column = (from + kColumns) % kColumns;
        const int row = (m_cursor / kColumns + down + kRows) % kRows;
        m_cursor = row == kRows - 1 ? kDelete + column / kHalf : row * kColumns + column;
    }

    /// Returns whether that was Done.
    bool press(int key)
    {
        m_cursor = std::clamp(key, 0, kDone);
        if (m_cursor == kDelete) {
            m_text.chop(1);
        } else if (m_cursor < kDelete && std::cmp_less(m_text.size(), kLongestName)) {
            const bool within = !m_text.isEmpty() && m_text.back().isLetter();
            m_text += within ? kLetters[m_cursor].toLower() : kLetters[m_cursor];
        }
        return m_cursor == kDone;
    }

    bool operator==(const LetterBoard&) const = default;

private:
    int m_cursor = 0;
    QString m_text;
};

} // namespace sf
