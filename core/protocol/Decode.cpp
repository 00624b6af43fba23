#include "protocol/Decode.h"

#include "protocol/Snapshot.h"

#include <cstring>

namespace sf {
namespace {

/// No world is this large, and sums of numbers this small stay finite.
constexpr float kLargestNumber = 1e7F;

template <typename Enum>
constexpr Enum lastOf(Enum)
{
    return std::get<Enum>(std::tuple(Stance::Flying, kVehicleKinds.back(), Attack::Ultimate,
                                     Weapon::Sunblade, Item::Essence, Breed::CairnKing, Mood::Dead,
                                     chess::Side::Black, chess::Role::King, chess::Strength::Sharp,
                                     message::ChessWish::Kind::SetStrength));
}

/// Reads fields in turn. After the first fault it gives zeros, and stays faulty.
class Reader {
public:
    explicit Reader(Bytes bytes) : m_left(bytes) {}

    bool sound() const { return m_sound; }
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
        if constexpr (std::is_integral_v<T>)
            value = number<T>();
        else if constexpr (std::is_enum_v<T>)
            value = T{choice(std::to_underlying(lastOf(T{})) + 1)};
        else
            std::apply([&](auto&... field) { (read(field), ...); }, value.fields());
        if constexpr (requires { value.player; })
            require(value.player < kMostPlayers);
        if constexpr (std::is_same_v<T, message::Clock>)
            require(value.hour >= 0 && value.hour <= 24);
        if constexpr (std::is_same_v<T, message::Moves>)
            require(Snapshot::wellFormed(value.records));
        if constexpr (std::is_same_v<T, Hero>)
            require(value == value.mended());
        if constexpr (std::is_same_v<T, MonsterState>)
            require(value.assault < rulesOf(value.breed).assaults.size() && value.mostHealth > 0);
        if constexpr (std::is_same_v<T, message::Loot>)
            require(value.slot < message::Loot::kSlots);
        if constexpr (std::is_same_v<T, message::Recall>)
            require(value.hints.size() % T::kHintBytes == 0 &&
                    value.hints.size() <= T::kHintBytes * T::kMostHints);
        if constexpr (std::is_same_v<T, message::Board>)
            require(value.moves.size() % sizeof(chess::Move) == 0);
    }

private:
    void require(bool holds) { m_sound = m_sound && holds; }

    std::uint8_t choice(std::size_t count)
    {
        const auto chosen = number<std::uint8_t>();
        require(chosen < count);
        return m_sound ? chosen : 0;
    }

    void read(bool& value) { value = choice(2) != 0; }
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
        for (std::size_t part = 0; part < value.chosen.size(); ++part)
            value.chosen[part] = choice(Look::kChoices[part].size());
    }

    void read(std::string& value)
    {
        const Bytes bytes = take(number<std::uint16_t>());
        value.assign(bytes.begin(), bytes.end());
    }

    template <typename T>
    void read(std::optional<T>& value)
    {
        if (choice(2) != 0)
            read(value.emplace());
    }

    Bytes m_left;
    bool m_sound = true;
};

template <typename... Sections>
bool readSection(std::uint8_t kind, Reader body, std::vector<std::variant<Sections...>>& sections)
{
    const auto readAs = [&]<typename Section>(std::in_place_type_t<Section> type) {
        if (kind == Section::kKind)
            body.read(std::get<Section>(sections.emplace_back(type)));
    };
    (readAs(std::in_place_type<Sections>), ...);
    return body.sound();
}

template <typename Section>
std::expected<void, DisconnectReason> decodeAll(Bytes bytes, std::vector<Section>& sections)
{
    sections.clear();
    Reader reader(bytes);
    if (reader.number<std::uint8_t>() != kProtocolVersion && reader.sound())
        return std::unexpected(DisconnectReason::OtherVersion);
    bool sound = true;
    for (int left = reader.number<std::uint16_t>(); left > 0 && sound; --left) {
        const auto kind = reader.number<std::uint8_t>();
        const Bytes body = reader.take(reader.number<std::uint16_t>());
        sound = reader.sound() && readSection(kind, Reader(body), sections);
    }
    if (sound && reader.sound() && reader.finished())
        return {};
    sections.clear();
    return std::unexpected(DisconnectReason::Malformed);
}

} // namespace

std::expected<void, DisconnectReason> decode(Bytes bytes, std::vector<message::ToRoom>& sections)
{
    return decodeAll(bytes, sections);
}

std::expected<void, DisconnectReason> decode(Bytes bytes, std::vector<message::ToClient>& sections)
{
    return decodeAll(bytes, sections);
}

} // namespace sf
