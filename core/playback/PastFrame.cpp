#include "playback/PastFrame.h"

namespace sf {
namespace {

/// Leaves out what the world's content has no rules for.
void fitToContent(FrameState& state, const Content& content)
{
    const auto fitArms = [&](WeaponState& arms) {
        if (arms.weapon && !content.has(*arms.weapon))
            arms.weapon.reset();
    };
    PlayerPose& player = state.view.player;
    if (player.aboard &&
        !(content.has(*player.aboard) && player.vehicles[std::to_underlying(*player.aboard)]))
        player.aboard.reset();
    if (player.ride && !content.has(player.ride->kind))
        player.ride.reset();
    state.view.weather = {std::clamp(state.view.weather.rain, 0.0F, 1.0F),
                          std::clamp(state.view.weather.mist, 0.0F, 1.0F)};
    fitArms(state.view.arms);
    for (RemotePlayer& other : state.others) {
        fitArms(other.arms);
        if (other.parked && !content.has(other.parked->kind))
            other.parked.reset();
        if (other.aboard && !content.has(*other.aboard))
            other.aboard.reset();
    }

    CombatView& combat = state.combat;
    std::erase_if(combat.monsters, [&](const MonsterView& monster) {
        const MonsterState& is = monster.state;
        return !content.has(is.breed) || is.mostHealth == 0 ||
               (is.assault > 0 && is.assault >= content[is.breed].assaults.size()) ||
               (is.aim && content[is.breed].assaults.empty());
    });
    std::erase_if(combat.drops, [&](const Drop& drop) { return !content.has(drop.item); });
    std::erase_if(combat.effects, [&](const CombatEffect& effect) {
        return effect.lifetime <= 0 || combat.ageOf(effect) < 0;
    });

    Camera& camera = state.view.camera;
    camera.verticalFov = std::clamp(camera.verticalFov, 0.1F, 2.5F);
    camera.aspect = std::clamp(camera.aspect, 0.05F, 20.0F);
    camera.nearPlane = std::clamp(camera.nearPlane, 0.05F, 5.0F);
    camera.pitch = std::clamp(camera.pitch, -1.56F, 1.56F);
    state.view.moment.hour = std::clamp(state.view.moment.hour, 0.0F, 24.0F);
}

void fitToWorld(FrameState& state, const World& world)
{
    const auto isLamp = [&](std::size_t lamp) { return lamp < world.lamps.size(); };
    for (LightPool::Slot& slot : state.lights.held) {
        ArchiveReader::require((!slot.lamp || isLamp(*slot.lamp)) &&
                               (!slot.next || isLamp(*slot.next)));
        if (slot.lamp && !slot.borrowed)
            slot.light = world.lamps[*slot.lamp].light;
    }
    ArchiveReader::require(
        std::ranges::all_of(state.lights.nearMisses, isLamp, &LightPool::Candidate::lamp));

    for (StrayBody& stray : state.bodies) {
        ArchiveReader::require(stray.body < world.bodies.size());
        stray.pose.rotation = glm::normalize(stray.pose.rotation);
    }
    const std::size_t shared = std::ranges::count_if(world.story.flags, &Flag::shared);
    ArchiveReader::require(state.sharedFlags.size() == shared &&
                           state.ownFlags.size() == world.story.flags.size() - shared);
}

} // namespace

PastFrame PastFrame::at(const Timeline& timeline, std::size_t index, WorldPtr world)
{
    const RecordingHeader& header = *timeline.header;
    PastFrame past{.world = std::move(world),
                   .record = timeline.frames[index],
                   .worldName = header.fact("world")};
    if (header.located())
        past.fit =
            past.worldName.empty() || past.worldName == past.world->name ? Fit::Edited : Fit::Other;
    if (!timeline.details) {
        past.lack = header.located()
                        ? "An older capture, or a CSV file, holds only each frame's figures."
                        : "Another tool's log holds only frame times.";
        return past;
    }

    const Result<> read =
        timeline.details->visit(past.record.time, past.record.time, [&](const FrameDetail& detail) {
            FrameState state = FrameState::unpack(detail);
            fitToContent(state, *past.world->content);
            if (state.view.world == past.world->fingerprint) {
                fitToWorld(state, *past.world);
                past.fit = Fit::Same;
            }
            past.state = std::move(state);
        });
    if (!past.state)
        past.lack = read ? "Only this frame's figures were kept."
                         : formatted("This frame cannot be read: {}.", read.error());
    return past;
}

Quality PastFrame::quality() const
{
    if (!state)
        return qualityAt(std::clamp(record.rung, 0, kRungCount - 1));
    return qualityAt(state->governor.rung, state->governor.skipped | state->governor.unavailable)
        .without(state->view.without);
}

} // namespace sf
