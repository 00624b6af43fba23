#pragma once

#include <algorithm>
#include <span>
#include <vector>

namespace sf {

/// A borrowed sequence that lies in up to two pieces of memory, as the contents of a ring do.
template <typename T>
class SplitSpan {
public:
    struct Iterator {
        const SplitSpan* sequence = nullptr;
        std::size_t index = 0;

        const T& operator*() const { return (*sequence)[index]; }
        void operator++() { ++index; }
        bool operator==(const Iterator&) const = default;
    };

    SplitSpan() = default;
    SplitSpan(std::span<const T> head, std::span<const T> tail) : m_head(head), m_tail(tail) {}
    SplitSpan(const std::vector<T>& items) : m_head(items) {}

    std::size_t size() const { return m_head.size() + m_tail.size(); }
    bool empty() const { return size() == 0; }
    const T& front() const { return (*this)[0]; }
    const T& back() const { return (*this)[size() - 1]; }
    Iterator begin() const { return {this, 0}; }
    Iterator end() const { return {this, size()}; }

    const T& operator[](std::size_t index) const
    {
        return index < m_head.size() ? m_head[index] : m_tail[index - m_head.size()];
    }

    /// The items from `from` up to, but without, `to`.
    SplitSpan slice(std::size_t from, std::size_t to) const
    {
        const auto part = [&](std::span<const T> piece, std::size_t offset) {
            const auto inside = [&](std::size_t index) {
                return std::clamp(index, offset, offset + piece.size()) - offset;
            };
            return piece.subspan(inside(from), inside(std::max(to, from)) - inside(from));
        };
        return {part(m_head, 0), part(m_tail, m_head.size())};
    }

    /// How many items come before the first for which `holds` is false. It is false from there on.
    std::size_t countWhile(const auto& holds) const
    {
        return (std::ranges::partition_point(m_head, holds) - m_head.begin()) +
               (std::ranges::partition_point(m_tail, holds) - m_tail.begin());
    }

    std::vector<T> copy() const
    {
        std::vector<T> items;
        items.reserve(size());
        items.insert(items.end(), m_head.begin(), m_head.end());
        items.insert(items.end(), m_tail.begin(), m_tail.end());
        return items;
    }

private:
    std::span<const T> m_head;
    std::span<const T> m_tail;
};

} // namespace sf
