#pragma once

// The bytes of each part of a frame's state. A change here needs a new format of captures, unless
// it adds to the end of a part.

#include "playback/FrameState.h"

namespace sf::layout {

// Each function takes an `ArchiveWriter` with a value, or an `ArchiveReader` with a place for one.

template <typename T, typename Wanted>
concept Like = std::same_as<std::remove_const_t<T>, Wanted>;

constexpr std::size_t kMostDraws = 8192;
constexpr std::size_t kMostUnits = 16'384;
constexpr std::size_t kMostBodies = 4096;
constexpr std::size_t kMostDecisions = 16;

void metres(auto& archive, auto& vector)
{
    constexpr float kFarthest = 40'000;
    for (int axis = 0; axis < vector.length(); ++axis)
        archive.fixed(vector[axis], 0.002F, kFarthest);
}

/// Angles, shares, speeds and short times.
void coarse(auto& archive, auto&... values)
{
    constexpr float kLargest = 1e6F;
    (archive.fixed(values, 1.0F / 512, kLargest), ...);
}

void number(auto& archive, auto& value)
{
    using Type = std::remove_cvref_t<decltype(value)>;
    archive.whole(value, static_cast<Type>(std::numeric_limits<std::uint8_t>::max()));
}

void code(auto& archive, Like<Look> auto& look)
{
    for (std::size_t part = 0; part < look.chosen.size(); ++part)
        archive.whole(look.chosen[part],
                      static_cast<std::uint8_t>(Look::kChoices[part].size() - 1));
}

void code(auto& archive, Like<AvatarPose> auto& pose)
{
    metres(archive, pose.feet);
    coarse(archive, pose.velocity.x, pose.velocity.y, pose.velocity.z, pose.heading, pose.stride,
           pose.gaze, pose.airborne, pose.swimming, pose.sitting, pose.waving, pose.carrying);
}

void code(auto& archive, Like<VehiclePose> auto& pose)
{
    metres(archive, pose.position);
    coarse(archive, pose.velocity.x, pose.velocity.y, pose.velocity.z, pose.heading, pose.pitch,
           pose.roll, pose.steer, pose.spin, pose.boost);
}

void code(auto& archive, Like<WeaponState> auto& arms)
{
    archive.maybe(arms.weapon, [&](auto& item) { number(archive, item); });
    archive.maybe(arms.attack, [&](auto& attack) {
        archive.whole(attack, static_cast<Attack>(kAttackNames.size() - 1));
        coarse(archive, arms.time);
    });
}

void code(auto& archive, Like<FrameState::View> auto& view)
{
    archive.whole(view.world);
    metres(archive, view.camera.position);
    for (auto* value : {&view.camera.heading, &view.camera.pitch, &view.camera.verticalFov,
                        &view.camera.aspect, &view.camera.nearPlane, &view.moment.hour})
        archive.exact(*value);
    metres(archive, view.focus);
    archive.time(view.time);
    archive.time(view.moment.time);
    archive.whole(view.moment.clockRuns);
    archive.bits(view.without);

    code(archive, view.player.avatar);
    for (auto& vehicle : view.player.vehicles)
        archive.maybe(vehicle, [&](auto& pose) { code(archive, pose); });
    archive.maybe(view.player.aboard, [&](auto& kind) { number(archive, kind); });
    code(archive, view.look);
    code(archive, view.arms);
    for (auto& ring : view.rings) {
        metres(archive, ring.centre);
        coarse(archive, ring.heading, ring.radius, ring.brightness);
    }
}

void code(auto& archive, Like<DrawRecord> auto& draw)
{
    archive.whole(draw.shading, kMaterialSpecs.back().shading);
    archive.whole(draw.layer, Layer::Bloom);
    archive.whole(draw.source.kind, DrawSource::Kind::Lines);
    archive.whole(draw.source.level, kCoarsestLevel);
    archive.integer(draw.source.x);
    archive.integer(draw.source.z);
    archive.whole(draw.instances);
    archive.whole(draw.triangles);
}

/// It takes a `Unit` as well as a `UnitStatus`.
void codeUnit(auto& archive, auto& unit)
{
    archive.whole(unit.key.kind, UnitKey::Kind::Cover);
    archive.whole(unit.key.level, kCoarsestLevel);
    archive.integer(unit.key.x);
    archive.integer(unit.key.z);
    archive.whole(unit.state, UnitState::Built);
    archive.whole(unit.bytes, std::size_t{std::numeric_limits<std::uint32_t>::max()});
}

/// Without its units, which change less often.
void code(auto& archive, Like<StreamingStatus> auto& status)
{
    metres(archive, status.way.from);
    metres(archive, status.way.to);
    coarse(archive, status.buildDistance, status.dropDistance);
    archive.whole(status.batches);
}

void code(auto& archive, Like<LightPool::Status> auto& status)
{
    const auto lamp = [&](auto& index) {
        archive.whole(index, std::size_t{std::numeric_limits<int>::max()});
    };
    metres(archive, status.eye);
    for (auto& slot : status.held) {
        archive.maybe(slot.lamp, lamp);
        archive.maybe(slot.next, lamp);
        archive.whole(slot.borrowed);
        archive.exact(slot.score);
        archive.exact(slot.fade);
        // A lamp's light is in the world.
        if (slot.borrowed) {
            metres(archive, slot.light.position);
            coarse(archive, slot.light.colour.r, slot.light.colour.g, slot.light.colour.b,
                   slot.light.range);
        }
    }
    archive.list(status.nearMisses, LightPool::kNearMisses, [&](auto& missed) {
        lamp(missed.lamp);
        archive.exact(missed.score);
    });
}

void code(auto& archive, Like<Governor::Status> auto& status)
{
    archive.whole(status.machine, Machine::Tablet);
    archive.whole(status.preset, Preset::Low);
    archive.whole(status.pinned);
    archive.whole(status.rung, kRungCount - 1);
    archive.bits(status.skipped);
    archive.bits(status.unavailable);
    archive.whole(status.state, Governor::State::Trying);
    archive.whole(status.stepsUp);
    archive.exact(status.targetMs);
    archive.maybe(status.windowMs, [&](auto& ms) { archive.exact(ms); });
    archive.whole(status.slowRun);
    archive.whole(status.healthyRun);
    archive.list(status.decisions, kMostDecisions, [&](auto& decision) {
        archive.whole(decision.kind, Decision::Kind::HeldBack);
        archive.time(decision.time);
        archive.whole(decision.rung, kRungCount - 1);
        archive.exact(decision.frameMs);
        archive.exact(decision.againstMs);
    });
}

void code(auto& archive, Like<NetworkStatus> auto& status)
{
    auto& traffic = status.traffic;
    archive.whole(status.shared);
    for (auto* rate :
         {&traffic.in.messages, &traffic.in.bytes, &traffic.out.messages, &traffic.out.bytes}) {
        auto rounded = static_cast<float>(*rate);
        archive.exact(rounded);
        if constexpr (!std::is_const_v<std::remove_reference_t<decltype(status)>>)
            *rate = rounded;
    }
    archive.maybe(traffic.roundTripMs, [&](auto& ms) { archive.exact(ms); });
    archive.maybe(traffic.server, [&](auto& health) {
        for (auto* figure : {&health.lagMs, &health.cpuShare, &health.moveCostUs})
            archive.exact(*figure);
    });
    archive.whole(status.drawn);
    archive.whole(status.inRange);
}

/// It takes anything with the members of a `RosterEntry`.
void codeMember(auto& archive, auto& member)
{
    archive.whole(member.id, PlayerId{kMostPlayers - 1});
    archive.text(member.name);
    code(archive, member.look);
    archive.whole(member.muted);
}

void code(auto& archive, Like<RemotePlayer> auto& other)
{
    archive.whole(other.id, PlayerId{kMostPlayers - 1});
    code(archive, other.look);
    code(archive, other.avatar);
    archive.maybe(other.aboard, [&](auto& kind) {
        number(archive, kind);
        code(archive, other.vehicle);
    });
    code(archive, other.arms);
    archive.whole(other.carrying);
}

void codeAppearance(auto& archive, auto& outfit, auto& pose)
{
    for (auto& number : outfit.numbers)
        archive.whole(number);
    archive.whole(pose.gesture, Gesture::Point);
    coarse(archive, pose.rolled, pose.bank, pose.crouch);
}

/// This follows the view and the streaming in their part. Frames that lack it still open.
void codeAppearance(auto& archive, Like<FrameState::View> auto& view)
{
    codeAppearance(archive, view.outfit, view.player.avatar);
    coarse(archive, view.weather.rain, view.weather.mist);
    archive.whole(view.arms.drawn);
    archive.maybe(view.player.ride, [&](auto& lift) {
        number(archive, lift.kind);
        code(archive, lift.pose);
    });
}

/// And then this, for each of the others.
void codeAppearance(auto& archive, Like<RemotePlayer> auto& other)
{
    codeAppearance(archive, other.outfit, other.avatar);
    archive.maybe(other.driver, [&](auto& driver) { archive.whole(driver); });
    archive.maybe(other.parked, [&](auto& parked) {
        number(archive, parked.kind);
        metres(archive, parked.position);
        coarse(archive, parked.heading, parked.pitch, parked.roll);
    });
}

void code(auto& archive, Like<MonsterView> auto& monster)
{
    auto& state = monster.state;
    archive.whole(monster.id);
    number(archive, state.breed);
    archive.whole(state.mood, Mood::Dead);
    archive.whole(state.assault);
    metres(archive, state.feet);
    archive.whole(state.health);
    archive.whole(state.mostHealth);
    archive.maybe(state.aim, [&](auto& aim) { metres(archive, aim); });
    coarse(archive, state.heading, monster.inMood, monster.sinceStruck, monster.sinceRisen,
           monster.stride, monster.speed);
}

void code(auto& archive, Like<CombatView> auto& combat)
{
    constexpr float kLargestEffect = 100;
    archive.time(combat.now);
    archive.list(combat.monsters, Wilds::kMostDens, [&](auto& monster) { code(archive, monster); });
    archive.list(combat.drops, Wilds::kMostDens, [&](auto& drop) {
        number(archive, drop.item);
        metres(archive, drop.at);
    });
    archive.list(combat.effects, CombatView::kMostEffects, [&](auto& effect) {
        archive.whole(effect.kind, CombatEffect::Kind::Rise);
        metres(archive, effect.at);
        archive.whole(effect.amount);
        archive.time(effect.born);
        archive.whole(effect.seed);
        archive.fixed(effect.size, 0.01F, kLargestEffect);
        coarse(archive, effect.lifetime);
    });
}

void code(auto& archive, Like<StrayBody> auto& stray)
{
    archive.whole(stray.body);
    metres(archive, stray.pose.position);
    for (int index = 0; index < 4; ++index)
        archive.fixed(stray.pose.rotation[index], 1.0F / 8000, 1);
}

void codeFlags(auto& archive, auto& shared, auto& own)
{
    for (auto* values : {&shared, &own})
        archive.list(*values, kMostFlags, [&](auto& value) { archive.integer(value); });
}

} // namespace sf::layout
