#pragma once

#include "protocol/Messages.h"

#include <bit>

namespace sf {

static_assert(std::endian::native == std::endian::little, "Numbers are copied as they lie");

/// One message on the wire while it is being written: a header, and then its sections.
class Packet {
public:
    Packet()
    {
        constexpr std::size_t kUsualSize = 512;
        m_bytes.reserve(kUsualSize);
        clear();
    }

    template <typename Section>
    void add(const Section& section)
    {
        put(Section::kKind);
        put(std::uint16_t{0});
        const std::size_t start = m_bytes.size();
        put(section);
        patch(start - 2, m_bytes.size() - start);
        patch(1, ++m_sections);
    }

    /// For sections that may be dropped, so that a busy crowd cannot make a message too large.
    void addIfRoom(const auto& section)
    {
        if (hasRoom())
            add(section);
    }

    /// Once it has none, whatever can wait for the next message does.
    bool hasRoom() const { return m_bytes.size() < kLargestMessageToClient / 4; }

    void reserve(std::size_t bytes) { m_bytes.reserve(bytes); }

    void clear()
    {
        m_bytes.assign({kProtocolVersion, 0, 0});
        m_sections = 0;
    }

    bool empty() const { return m_sections == 0; }
    Bytes bytes() const { return m_bytes; }

private:
    void patch(std::size_t at, std::size_t value)
    {
        m_bytes[at] = value & 0xFF;
        m_bytes[at + 1] = value >> 8;
    }

    void put(Bytes bytes) { m_bytes.insert(m_bytes.end(), bytes.begin(), bytes.end()); }
    void put(const message::Vitals& vitals) { put(vitals.toWire()); }
    void put(const Look& look) { put(Bytes(look.chosen)); }

    void put(const std::string& text)
    {
        put(static_cast<std::uint16_t>(text.size()));
        m_bytes.insert(m_bytes.end(), text.begin(), text.end());
    }

    template <typename T>
    void put(const message::Trailing<T>& value)
    {
        if (value)
            put(*value);
    }

    template <typename T>
    void put(const std::optional<T>& value)
    {
        put(value.has_value());
        if (value)
            put(*value);
    }

    template <typename T>
    void put(const T& value)
    {
        if constexpr (requires { value.fields(); }) {
            std::apply([&](const auto&... field) { (put(field), ...); }, value.fields());
        } else {
            for (const auto byte : std::bit_cast<std::array<std::uint8_t, sizeof(T)>>(value))
                m_bytes.push_back(byte);
        }
    }

    std::vector<std::uint8_t> m_bytes;
    std::size_t m_sections = 0;
};

inline Packet packetOf(const auto& section)
{
    Packet packet;
    packet.add(section);
    return packet;
}

} // namespace sf
