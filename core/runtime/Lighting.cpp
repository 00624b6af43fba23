#include "runtime/Lighting.h"

#include "view/CombatEffects.h"
#include "view/FrameSetup.h"

namespace sf {

namespace {

/// What the player sees by after dark.
std::optional<Light> playersLight(const Frame& frame, const Simulation& game)
{
    constexpr float kNearALamp = 22;
    constexpr float kFarFromLamps = 32;
    const AvatarPose& pose = frame.player.avatar;
    const float lamps = frame.daylight.lamps;
    if (lamps == 0)
        return std::nullopt;
    if (game.combat.engaged() && frame.arms.weapon)
        return Light{pose.feet + kUp * 3.5F, rgb(0xC8B898) * lamps, 18};
    // A car's headlamps are one light, which runs ahead of it.
    if (game.player.activity() == Activity::Driving)
        return Light{pose.feet + lifted(directionOf(pose.heading) * 9.0F, 3.5F),
                     rgb(0xFFE8B8) * lamps, 22};

    const World& world = *game.world();
    float nearest = kInfinity;
    world.lampGrid.forEachIn(Rect::around(flat(pose.feet), kFarFromLamps), [&](std::size_t lamp) {
        nearest = std::min(nearest, glm::distance(world.lamps[lamp].light.position, pose.feet));
    });
    const float level =
        ramp(0.19F, 0.1F, frame.daylight.fromSky.g) * ramp(kNearALamp, kFarFromLamps, nearest);
    if (level == 0 || frame.player.vehicle())
        return std::nullopt;
    return Light{pose.feet + lifted(-directionOf(frame.camera.heading) * 2.0F, 3.5F),
                 rgb(0xA8A8B0) * level, 14};
}

} // namespace

void Lighting::present(Frame& frame, const Simulation& game, const CameraDirector& director,
                       Seconds elapsed)
{
    setAtmosphere(frame, *game.world());
    lendSlots(frame, game, director);
    pool.update(director.origin().centre, elapsed);
    // Any frame of a still world may be the last for a long while.
    if (game.still())
        shadow.invalidate();
    shine(frame, *game.world(), pool.lightSlots());
}

void Lighting::shine(Frame& frame, const World& world, std::span<const LightPool::Slot> held)
{
    for (const auto& [index, slot] : std::views::enumerate(held)) {
        frame.lights[index] = slot.light;
        frame.lampsInSlots[index] = slot.next;
        const bool allDay = slot.borrowed || (slot.lamp && world.lamps[*slot.lamp].interior);
        frame.lights[index].colour *=
            slot.fade * slot.light.levelAt(frame.seconds()) * (allDay ? 1 : frame.daylight.lamps);
    }

    shadow.update(frame.camera, frame.hour, frame.quality);
    frame.redrawShadow = shadow.redrawn();
    frame.sunViewProjection = shadow.viewProjection();
}

void Lighting::lendSlots(const Frame& frame, const Simulation& game, const CameraDirector& director)
{
    auto wanted = lightsOf(*frame.combatView, director.origin().centre);
    if (!wanted[1])
        wanted[1] = playersLight(frame, game);
    if (const std::optional<Placement>& board = game.world()->chess;
        board && director.boardShare() > 0)
        wanted.back() =
            Light{board->position + kUp * 1.5F, rgb(0xFFF0DC) * (director.boardShare() * 0.45F), 6};

    for (const auto& [slot, light] : std::views::zip(m_loans, wanted)) {
        if (slot && light)
            pool.moveBorrowed(*slot, *light);
        else if (light)
            slot = pool.borrow(*light);
        else if (slot)
            pool.giveBack(*std::exchange(slot, {}));
    }
}

} // namespace sf
