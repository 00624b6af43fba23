#pragma once

#include "base/SplitSpan.h"

#include <cassert>
#include <cstddef>
#include <utility>

namespace sf {

/// A queue that allocates only when constructed. When full, a push overwrites the oldest item.
template <typename T>
class RingBuffer {
public:
    explicit RingBuffer(std::size_t capacity) : m_capacity(capacity) { m_items.reserve(capacity); }

    std::size_t size() const { return m_size; }
    bool empty() const { return m_size == 0; }
    bool full() const { return m_size == m_capacity; }

    /// How many items were ever pushed, including those since overwritten or popped.
    std::size_t pushed() const { return m_pushed; }

    /// The items still held that came after the first `seen` pushes, which then counts them too.
    /// Valid until the next push.
    SplitSpan<T> unseen(std::size_t& seen) const
    {
        return all().slice(m_size - std::min(m_pushed - std::exchange(seen, m_pushed), m_size),
                           m_size);
    }

    /// Index 0 is the oldest item.
    const T& operator[](std::size_t index) const
    {
        assert(index < m_size);
        return m_items[(m_pushed - m_size + index) % m_capacity];
    }

    T& operator[](std::size_t index) { return const_cast<T&>(std::as_const(*this)[index]); }

    const T& newest() const { return (*this)[m_size - 1]; }

    /// Oldest first. Valid until the next push.
    SplitSpan<T> all() const
    {
        const std::span<const T> items = m_items;
        const std::size_t oldest = (m_pushed - m_size) % m_capacity;
        return SplitSpan<T>(items.subspan(oldest), items.first(oldest)).slice(0, m_size);
    }

    void clear() { m_size = 0; }

    void push(T item)
    {
        if (!full())
            ++m_size;
        if (m_pushed < m_capacity)
            m_items.push_back(std::move(item));
        else
            m_items[m_pushed % m_capacity] = std::move(item);
        ++m_pushed;
    }

    T pop()
    {
        assert(!empty());
        return std::move(m_items[(m_pushed - m_size--) % m_capacity]);
    }

private:
    std::size_t m_capacity;
    std::vector<T> m_items; ///< It fills as it is used, so a large ring costs nothing at the start.
    std::size_t m_pushed = 0;
    std::size_t m_size = 0;
};

} // namespace sf
