#pragma once

#include "base/Math.h"
#include "base/Result.h"

#include <bit>
#include <bitset>
#include <cmath>
#include <cstring>
#include <memory>
#include <span>
#include <string_view>
#include <utility>

namespace sf {

/// Packs values into a buffer of a fixed size. It has the same functions as `ArchiveReader`, so one
/// function template states a layout for both.
class ArchiveWriter {
public:
    /// Memory that is never written costs nothing.
    explicit ArchiveWriter(std::size_t capacity)
        : m_bytes(std::make_unique_for_overwrite<char[]>(capacity)), m_capacity(capacity)
    {
    }

    void clear()
    {
        m_size = 0;
        m_full = false;
    }

    /// Empty if something did not fit.
    std::string_view bytes() const { return {m_bytes.get(), m_full ? 0 : m_size}; }

    /// A number from 0, an enumerator or a flag, as LEB128.
    template <typename T>
    void whole(T value, std::type_identity_t<T> /*most*/ = {})
    {
        constexpr std::size_t kLongest = 10;
        if (!hasRoomFor(kLongest))
            return;
        char* next = m_bytes.get() + m_size;
        auto rest = static_cast<std::uint64_t>(value);
        for (; rest >= 0x80; rest >>= 7)
            *next++ = static_cast<char>(rest | 0x80);
        *next++ = static_cast<char>(rest);
        m_size = next - m_bytes.get();
    }

    void integer(std::int64_t value)
    {
        whole(static_cast<std::uint64_t>(value) << 1 ^ static_cast<std::uint64_t>(value >> 63));
    }
    void time(Seconds value) { integer(static_cast<std::int64_t>(value.count() * 1e6)); }

    template <std::size_t N>
    void bits(const std::bitset<N>& value)
    {
        whole(value.to_ullong());
    }

    /// To the nearest `step`, and within `limit` of zero.
    void fixed(float value, float step, float limit)
    {
        const float steps = (value < limit ? std::max(value, -limit) : limit) * (1 / step);
        integer(static_cast<std::int64_t>(steps + std::copysign(0.5F, steps)));
    }

    void exact(float value)
    {
        raw({std::bit_cast<std::array<char, sizeof(float)>>(value).data(), sizeof(float)});
    }

    void text(std::string_view value)
    {
        whole(value.size());
        raw(value);
    }

    void raw(std::string_view value)
    {
        if (hasRoomFor(value.size()))
            m_size += value.copy(m_bytes.get() + m_size, value.size());
    }

    void maybe(const auto& value, const auto& code)
    {
        whole(value.has_value());
        if (value)
            code(*value);
    }

    /// Those after the first `most` are left out.
    void list(const auto& items, std::size_t most, const auto& code)
    {
        const std::size_t count = std::min(items.size(), most);
        whole(count);
        for (std::size_t index = 0; index < count; ++index)
            code(items[index]);
    }

private:
    bool hasRoomFor(std::size_t size)
    {
        m_full = m_full || size > m_capacity - m_size;
        return !m_full;
    }

    std::unique_ptr<char[]> m_bytes;
    std::size_t m_capacity;
    std::size_t m_size = 0;
    bool m_full = false;
};

/// Unpacks bytes that may be anything. What is cut short or out of range throws an `Error`.
class ArchiveReader {
public:
    explicit ArchiveReader(std::string_view bytes) : m_rest(bytes) {}

    bool atEnd() const { return m_rest.empty(); }

    template <typename T>
    void whole(T& value, std::type_identity_t<T> most = std::numeric_limits<T>::max())
    {
        std::uint64_t number = 0;
        for (int shift = 0;; shift += 7) {
            require(shift < 64);
            const auto byte = static_cast<std::uint8_t>(take(1).front());
            number |= std::uint64_t{byte & 0x7FU} << shift;
            if (byte < 0x80)
                break;
        }
        require(number <= static_cast<std::uint64_t>(most));
        value = static_cast<T>(number);
    }

    template <std::signed_integral T>
    void integer(T& value)
    {
        std::uint64_t folded = 0;
        whole(folded);
        const auto number = static_cast<std::int64_t>(folded >> 1 ^ (0 - (folded & 1)));
        require(std::in_range<T>(number));
        value = static_cast<T>(number);
    }

    void time(Seconds& value)
    {
        std::int64_t microseconds = 0;
        integer(microseconds);
        value = Seconds(static_cast<double>(microseconds) / 1e6);
        require(std::abs(value.count()) < kLargest);
    }

    template <std::size_t N>
    void bits(std::bitset<N>& value)
    {
        std::uint64_t number = 0;
        whole(number);
        value = number;
    }

    void fixed(float& value, float step, float limit)
    {
        std::int64_t steps = 0;
        integer(steps);
        value = std::clamp(static_cast<float>(steps) * step, -limit, limit);
    }

    void exact(float& value)
    {
        std::memcpy(&value, take(sizeof value).data(), sizeof value);
        require(std::abs(value) < kLargest);
    }

    /// A `std::string_view` borrows the reader's bytes.
    void text(auto& value)
    {
        std::size_t size = 0;
        whole(size);
        value = take(size);
    }

    void maybe(auto& value, const auto& code)
    {
        bool present = false;
        whole(present);
        if (present)
            code(value.emplace());
    }

    void list(auto& items, std::size_t most, const auto& code)
    {
        std::size_t count = 0;
        whole(count, std::min(most, m_rest.size()));
        items.resize(count);
        for (auto& item : items)
            code(item);
    }

    static void require(bool holds)
    {
        if (!holds)
            throw Error("its details are damaged");
    }

private:
    static constexpr float kLargest = 2e9F;

    std::string_view take(std::size_t size)
    {
        require(size <= m_rest.size());
        return std::exchange(m_rest, m_rest.substr(size)).substr(0, size);
    }

    std::string_view m_rest;
};

} // namespace sf
