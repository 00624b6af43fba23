#include "protocol/Snapshot.h"

namespace sf {
namespace {

constexpr float kUnitsPerMetre = 64;
constexpr float kHeadingUnit = 2 * kPi / 256;
constexpr float kTiltUnit = kPi / 256;

// The first two bytes hold the player's number, and above it these.
constexpr int kStanceShift = 11;
constexpr int kWavingShift = 14;
constexpr int kEpochShift = 15;
static_assert(kMostPlayers == 1 << kStanceShift);

std::uint16_t wordAt(Bytes bytes, std::size_t at)
{
    return bytes[at] | bytes[at + 1] << 8;
}

Stance stanceOf(Bytes record)
{
    return static_cast<Stance>(wordAt(record, 0) >> kStanceShift & 7);
}

std::uint8_t sizeFor(Stance stance)
{
    return isAboard(stance) ? 12 : 10;
}

} // namespace

Snapshot::Record Snapshot::packed() const
{
    Record record;
    const auto putByte = [&](long value) { record.bytes[record.size++] = value & 0xFF; };
    const auto putWord = [&](long value) {
        putByte(value);
        putByte(value >> 8);
    };
    putWord(player | std::to_underlying(posture.stance) << kStanceShift |
            int{posture.waving} << kWavingShift | int{oddEpoch} << kEpochShift);
    for (int axis = 0; axis < 3; ++axis)
        putWord(std::lround(posture.feet[axis] * kUnitsPerMetre));
    putByte(std::lround(posture.heading / kHeadingUnit));
    putByte(clientTick);
    for (const float tilt : {posture.pitch, posture.roll})
        putByte(std::clamp(std::lround(tilt / kTiltUnit), -127L, 127L));
    record.size = sizeFor(posture.stance);
    return record;
}

std::optional<std::size_t> Snapshot::knownBytesOf(Bytes records)
{
    std::size_t known = 0;
    while (known + 2 <= records.size()) {
        const Stance stance = stanceOf(records.subspan(known));
        if (stance > Stance::Flying)
            return known;
        known += sizeFor(stance);
    }
    return known == records.size() ? std::optional(known) : std::nullopt;
}

Snapshot Snapshot::take(Bytes& records, Vec3 origin)
{
    const std::uint16_t head = wordAt(records, 0);
    Snapshot snapshot{.player = static_cast<PlayerId>(head % kMostPlayers),
                      .clientTick = records[9],
                      .oddEpoch = (head >> kEpochShift & 1) != 0,
                      .posture = {.heading = static_cast<std::int8_t>(records[8]) * kHeadingUnit,
                                  .stance = stanceOf(records),
                                  .waving = (head >> kWavingShift & 1) != 0}};
    Posture& posture = snapshot.posture;
    for (int axis = 0; axis < 3; ++axis) {
        const auto near = static_cast<long>(origin[axis] * kUnitsPerMetre);
        const auto offset = static_cast<std::int16_t>(wordAt(records, 2 + 2 * axis) - near);
        posture.feet[axis] = static_cast<float>(near + offset) / kUnitsPerMetre;
    }
    if (isAboard(posture.stance)) {
        posture.pitch = static_cast<std::int8_t>(records[10]) * kTiltUnit;
        posture.roll = static_cast<std::int8_t>(records[11]) * kTiltUnit;
    }
    records = records.subspan(sizeFor(posture.stance));
    return snapshot;
}

} // namespace sf
