#include "protocol/BodyRecord.h"

#include <cstring>
#include <glm/gtc/type_precision.hpp>

namespace sf {

namespace {

constexpr float kRotationUnits = 32'767;
constexpr float kVelocityUnits = 256;
constexpr std::uint16_t kNobody = 0xFFFF;

/// As it lies on the wire, but for the padding after its last byte.
struct BodyWire {
    std::uint32_t body;
    Vec3 position;
    glm::i16vec4 rotation;
    glm::i16vec3 velocity;
    std::uint16_t owner;
    std::uint8_t bits;
};

static_assert(offsetof(BodyWire, bits) + 1 == BodyRecord::kBytes);

BodyWire wireAt(std::span<const std::uint8_t> records)
{
    std::array<std::uint8_t, sizeof(BodyWire)> bytes{};
    std::copy_n(records.begin(), BodyRecord::kBytes, bytes.begin());
    return std::bit_cast<BodyWire>(bytes);
}

} // namespace

void BodyRecord::appendTo(std::vector<std::uint8_t>& records) const
{
    const Quat turn = pose.rotation;
    const BodyWire wire{
        body,
        pose.position,
        glm::round(Vec4(turn.x, turn.y, turn.z, turn.w) * kRotationUnits),
        glm::round(glm::clamp(pose.velocity, -127.0F, 127.0F) * (resting ? 0 : kVelocityUnits)),
        owner.value_or(kNobody),
        static_cast<std::uint8_t>(int{resting} | int{carried} << 1 | int{claim} << 2 |
                                  int{touched} << 3)};
    records.append_range(std::span(reinterpret_cast<const std::uint8_t*>(&wire), kBytes));
}

bool BodyRecord::sound(std::span<const std::uint8_t> records)
{
    constexpr float kFarthest = 1e7F;
    for (; records.size() >= kBytes; records = records.subspan(kBytes)) {
        // Written so that NaN fails it.
        if (!(glm::length(wireAt(records).position) <= kFarthest))
            return false;
    }
    return records.empty();
}

BodyRecord BodyRecord::take(std::span<const std::uint8_t>& records)
{
    const auto [body, position, rotation, velocity, owner, bits] =
        wireAt(std::exchange(records, records.subspan(kBytes)));
    // One that is as long as rounding can leave it stays as it is, so that it packs to the same
    // bytes.
    const Quat turn = Quat::wxyz(rotation.w, rotation.x, rotation.y, rotation.z) / kRotationUnits;
    return {body,
            {position, std::abs(glm::length(turn) - 1) < 1e-4F ? turn : glm::normalize(turn),
             Vec3(velocity) / kVelocityUnits},
            owner == kNobody ? std::nullopt : std::optional(owner),
            (bits & 1) != 0,
            (bits & 2) != 0,
            (bits & 4) != 0,
            (bits & 8) != 0};
}

} // namespace sf
