#include "protocol/Decode.h"

#include "protocol/BodyRecord.h"
#include "protocol/Snapshot.h"

#include <cstring>

namespace sf {
namespace {

/// No world is this large, and sums of numbers this small stay finite.
constexpr float kLargestNumber = 1e7F;

template <typename Enum>
constexpr Enum lastOf(Enum)
{
    return std::get<Enum>(std::tuple(Stance::Flying, Attack::Ultimate, Mood::Dead,
                                     chess::Side::Black, chess::Role::King, chess::Strength::Sharp,
                                     message::ChessWish::Kind::SetStrength, AccountRole::Host,
                                     message::Order::Verb::Unrestrict, Gesture::Point));
}

/// Reads fields in turn. After the first fault it gives zeros, and stays faulty.
class Reader {
public:
    /// A `tolerant` reader does not treat an unknown value as a fault.
    Reader(Bytes bytes, const Content& content, bool tolerant)
        : m_left(bytes), m_content(content), m_tolerant(tolerant)
    {
    }

    bool sound() const { return m_sound; }
    bool understood() const { return m_understood; }
    bool finished() const { return m_left.empty(); }

    Bytes take(std::size_t count)
    {
        require(count <= m_left.size());
        if (!m_sound)
            return {};
        return std::exchange(m_left, m_left.subspan(count)).first(count);
    }

    template <typename T>
    T number()
    {
        T value{};
        if (const Bytes bytes = take(sizeof value); m_sound)
            std::memcpy(&value, bytes.data(), sizeof value);
        return value;
    }

    template <typename T>
    void read(T& value)
    {
        m_joining = m_joining || std::is_same_v<T, message::Join>;
        if constexpr (std::is_integral_v<T>)
            value = number<T>();
        else if constexpr (std::is_enum_v<T>)
            value = requiredChoice<T>();
        else
            std::apply([&](auto&... field) { (read(field), ...); }, value.fields());
        if constexpr (requires { value.player; })
            require(value.player < kMostPlayers);
        if constexpr (requires { value.driver; })
            require(value.driver.value_or(0) < kMostPlayers);
        if constexpr (std::is_same_v<T, message::Sighted>)
            value.state.offBalance = value.offBalance.value_or(0) == 1;
        if constexpr (std::is_same_v<T, message::Clock>)
            require(value.hour >= 0 && value.hour <= 24);
        if constexpr (std::is_same_v<T, message::Moves>)
            readRecords(value.records);
        if constexpr (std::is_same_v<T, MonsterState>) {
            require(value.mostHealth > 0);
            expect(value.assault < m_content[value.breed].assaults.size());
        }
        if constexpr (std::is_same_v<T, message::Loot>)
            expect(value.slot < message::Loot::kSlots);
        if constexpr (std::is_same_v<T, message::Elsewhere>)
            expect(value.entry < T::kEntries);
        if constexpr (std::is_same_v<T, message::Recall>)
            require(value.hints.size() % T::kHintBytes == 0 &&
                    value.hints.size() <= T::kHintBytes * T::kMostHints);
        if constexpr (std::is_same_v<T, message::BodyMoves>)
            require(BodyRecord::sound(value.records));
        if constexpr (std::is_same_v<T, message::Flags>)
            require(value.records.size() % T::kRecordBytes == 0);
        if constexpr (std::is_same_v<T, message::Board>)
            require(value.moves.size() % sizeof(chess::Move) == 0);
    }

    void read(message::Vitals& value)
    {
        message::Vitals::Wire wire;
        read(wire);
        value = message::Vitals::fromWire(wire);
    }

private:
    void require(bool holds) { m_sound = m_sound && holds; }

    /// Notes whether a value is known, since a newer room may send others.
    void expect(bool known)
    {
        require(known || m_tolerant);
        m_understood = m_understood && known;
    }

    template <typename Enum>
    bool knows(Enum value) const
    {
        if constexpr (requires { m_content.has(value); })
            return m_content.has(value);
        else
            return value <= lastOf(value);
    }

    template <typename Enum>
    std::optional<Enum> knownChoice()
    {
        const Enum value{number<std::uint8_t>()};
        require(knows(value) || m_tolerant || (m_joining && std::is_same_v<Enum, VehicleKind>));
        return knows(value) ? std::optional(value) : std::nullopt;
    }

    template <typename Enum>
    Enum requiredChoice()
    {
        const std::optional<Enum> value = knownChoice<Enum>();
        expect(value.has_value());
        return value.value_or(Enum{});
    }

    bool flag()
    {
        const auto byte = number<std::uint8_t>();
        require(byte <= 1);
        return byte == 1;
    }

    /// A record's stance gives its size, so none can be read after an unknown one.
    void readRecords(Bytes& records)
    {
        const std::optional<std::size_t> known = Snapshot::knownBytesOf(records);
        require(known.has_value());
        records = records.first(known.value_or(0));
    }

    void read(bool& value) { value = flag(); }

    template <std::size_t Size>
    void read(std::array<std::uint8_t, Size>& value)
    {
        value = number<std::array<std::uint8_t, Size>>();
    }

    void read(Bytes& value) { value = take(m_left.size()); }

    void read(float& value)
    {
        value = number<float>();
        require(std::abs(value) <= kLargestNumber);
    }

    template <glm::length_t Length>
    void read(glm::vec<Length, float>& value)
    {
        for (glm::length_t axis = 0; axis < Length; ++axis)
            read(value[axis]);
    }

    void read(Look& value)
    {
        for (std::size_t part = 0; part < value.chosen.size(); ++part) {
            const auto dye = number<std::uint8_t>();
            require(dye < Look::kChoices[part].size() || m_tolerant);
            value.chosen[part] = dye < Look::kChoices[part].size() ? dye : 0;
        }
    }

    void read(std::string& value)
    {
        const Bytes bytes = take(number<std::uint16_t>());
        value.assign(bytes.begin(), bytes.end());
    }

    template <typename T>
    void read(std::optional<T>& value)
    {
        if (!flag())
            return;
        if constexpr (std::is_enum_v<T>)
            value = knownChoice<T>();
        else
            read(value.emplace());
    }

    /// Bytes after a section's last field were always allowed, so these are never a fault.
    template <typename T>
    void read(message::Trailing<T>& value)
    {
        if (m_left.size() >= sizeof(T))
            value = number<T>();
    }

    Bytes m_left;
    const Content& m_content;
    bool m_tolerant;
    bool m_joining = false; ///< A join may name a vehicle of another version of the world.
    bool m_sound = true;
    bool m_understood = true;
};

template <typename... Sections>
bool readSection(std::uint8_t kind, Reader body, std::vector<std::variant<Sections...>>& sections)
{
    const auto readAs = [&]<typename Section>(std::in_place_type_t<Section> type) {
        if (kind == Section::kKind)
            body.read(std::get<Section>(sections.emplace_back(type)));
    };
    (readAs(std::in_place_type<Sections>), ...);
    if (!body.understood())
        sections.pop_back();
    return body.sound();
}

template <typename Section>
Decoded decodeAll(Bytes bytes, std::vector<Section>& sections, const Content& content)
{
    constexpr bool kTolerant = std::is_same_v<Section, message::ToClient>;
    sections.clear();
    Reader reader(bytes, content, kTolerant);
    if (reader.number<std::uint8_t>() != kProtocolVersion && reader.sound())
        return std::unexpected(DisconnectReason::OtherVersion);
    bool sound = true;
    for (int left = reader.number<std::uint16_t>(); left > 0 && sound; --left) {
        const auto kind = reader.number<std::uint8_t>();
        const Bytes body = reader.take(reader.number<std::uint16_t>());
        sound = reader.sound() && readSection(kind, Reader(body, content, kTolerant), sections);
    }
    if (sound && reader.sound() && reader.finished())
        return {};
    sections.clear();
    return std::unexpected(DisconnectReason::Malformed);
}

} // namespace

Decoded decode(Bytes bytes, std::vector<message::ToRoom>& sections, const Content& content)
{
    return decodeAll(bytes, sections, content);
}

Decoded decode(Bytes bytes, std::vector<message::ToClient>& sections, const Content& content)
{
    return decodeAll(bytes, sections, content);
}

} // namespace sf
