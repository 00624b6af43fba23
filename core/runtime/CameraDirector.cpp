#include "runtime/CameraDirector.h"

#include "view/ChessRenderer.h"
#include "view/FrameSetup.h"

namespace sf {

void CameraDirector::turn(float left, float down, Seconds now)
{
    constexpr float kSteepest = glm::radians(89.0F);
    if (std::optional<Camera>& free = inspection.freeCamera) {
        free->heading += left;
        free->pitch = std::clamp(free->pitch + down, -kSteepest, kSteepest);
        return;
    }
    const Orbit& orbit = chase.orbit();
    chase.setOrbit({orbit.heading + left, orbit.pitch + down, orbit.distance});
    m_turnedAt = now;
}

void CameraDirector::zoom(float notches)
{
    constexpr float kZoomPerNotch = 0.88F;
    constexpr float kFlightPerNotch = 4;
    const Orbit& orbit = chase.orbit();
    if (std::optional<Camera>& free = inspection.freeCamera)
        free->position += free->forward() * notches * kFlightPerNotch;
    else
        chase.setOrbit(
            {orbit.heading, orbit.pitch, orbit.distance * std::pow(kZoomPerNotch, notches)});
}

void CameraDirector::arrive(const World& world, const message::Placed& placed, bool travelled)
{
    chase.cut();
    const Orbit usual =
        travelled ? arrivalOrbit(world, placed.feet, placed.heading, chase.orbit().distance)
                  : chase.orbit();
    chase.setOrbit(std::exchange(orbitOnArrival, {}).value_or(usual));
}

void CameraDirector::setPinned(bool pinned)
{
    if (pinned != m_pinned.has_value())
        m_pinned =
            pinned ? std::optional(ViewOrigin{m_origin.camera, m_origin.centre}) : std::nullopt;
}

void CameraDirector::present(Frame& frame, const Simulation& game, float aspect, Seconds elapsed)
{
    constexpr float kEyeHeight = 1.6F;
    const auto seconds = static_cast<float>(elapsed.count());
    swingBehind(frame, game, seconds);
    follow(frame, game, seconds);
    frame.camera.fitTo(aspect);
    blendToBoard(frame.camera, game, seconds);

    const AvatarPose& avatar = frame.player.avatar;
    direct(frame, {frame.camera, avatar.feet + kUp * kEyeHeight, flat(avatar.velocity)}, game,
           seconds);
}

void CameraDirector::presentPast(Frame& frame, const Simulation& game, float aspect,
                                 Seconds elapsed)
{
    frame.camera.aspect = aspect;
    direct(frame, {frame.camera, lifted(frame.focus, frame.camera.position.y)}, game,
           static_cast<float>(elapsed.count()));
}

/// Lets a free, a pinned or a held camera take the place of `now`.
void CameraDirector::direct(Frame& frame, ViewOrigin now, const Simulation& game, float seconds)
{
    const World& world = *game.world();
    if (inspection.freeCamera) {
        fly(world, game.controls, seconds);
        now = {*inspection.freeCamera, inspection.freeCamera->position};
        now.camera.aspect = frame.camera.aspect;
    }
    now = m_pinned.value_or(now);
    if (!inspection.held)
        m_origin = now;

    frame.inspection = inspection;
    frame.focus = flat(m_origin.centre);
    frame.camera = m_origin.camera;
    frame.ranges = rangesFrom(frame.camera, frame.quality, world);
    frame.ranges.apply(inspection.overrides);
    frame.camera.farPlane = now.camera.farPlane = frame.ranges.horizon;
    frame.debugCamera = inspection.held ? std::optional(now.camera) : std::nullopt;
    m_shownOrbit = chase.orbit();
    m_shownComfort = chase.comfort;
    frame.lessMotion = chase.comfort.lessMotion;
}

bool CameraDirector::inspectionSettled(const Frame& frame, const Simulation& game) const
{
    const Controls& controls = game.controls;
    const bool flying = inspection.freeCamera && (controls.forward != 0 || controls.right != 0 ||
                                                  controls.jump || controls.throttle != 0);
    return !flying && inspection == frame.inspection;
}

bool CameraDirector::settled(const Frame& frame, const Simulation& game) const
{
    const bool blending = !game.frozen() && (m_boardShare != (game.chess.side() ? 1 : 0) ||
                                             m_talkShare != (game.story.conversation() ? 1 : 0));
    return inspectionSettled(frame, game) && !blending && chase.settled() &&
           chase.orbit() == m_shownOrbit && chase.comfort == m_shownComfort;
}

void CameraDirector::swingBehind(const Frame& frame, const Simulation& game, float seconds)
{
    constexpr Seconds kFreeLookLasts{1.5};
    constexpr float kSwingRate = 3.5F;
    const AvatarPose& pose = frame.player.avatar;
    Orbit orbit = chase.orbit();
    if (game.pilot) {
        orbit.heading = game.pilot->cameraHeading(game.stepShare());
    } else if (game.frozen() || game.time() - m_turnedAt <= kFreeLookLasts) {
        return;
    } else if (const auto& talk = game.story.conversation()) {
        // It steps aside until neither of the two hides the other.
        constexpr float kAside = 0.8F;
        const Entity* speaker = game.entities().entityOf(talk->piece);
        const float towards =
            speaker ? headingOf(flat(speaker->transform.position - pose.feet)) : pose.heading;
        const float aside = turnBetween(towards, orbit.heading);
        const float clear = std::clamp(std::abs(aside), kAside, kPi - kAside);
        orbit.heading = turnedTowards(orbit.heading, towards + std::copysign(clear, aside),
                                      easing(kSwingRate, seconds));
    } else if (const MonsterView* monster = game.combat.locked()) {
        // It looks past the player's shoulder, and turns less the nearer the monster is.
        constexpr float kAside = 0.3F;
        const Vec2 offset = flat(monster->state.feet - pose.feet);
        orbit.heading =
            turnedTowards(orbit.heading, headingOf(offset) + kAside,
                          easing(kSwingRate * ramp(0, 5, glm::length(offset)), seconds));
    } else if (frame.player.vehicle()) {
        const float rate = kSwingRate * ramp(0, 6, glm::length(pose.velocity));
        orbit.heading = turnedTowards(orbit.heading, pose.heading, easing(rate, seconds));
    }
    chase.setOrbit(orbit);
}

void CameraDirector::follow(Frame& frame, const Simulation& game, float seconds)
{
    constexpr double kShakeRadiansPerSecond = 50;
    constexpr float kTalkTilt = 0.2F;
    constexpr float kTalkBlendSeconds = 0.5F;
    const CollisionScene& scene = game.player.collisionScene();
    frame.camera = chase.follow(frame.player, scene, seconds);
    // What is said takes the foot of the picture, so the speakers move up.
    m_talkShare =
        approached(m_talkShare, game.story.conversation() ? 1 : 0, seconds / kTalkBlendSeconds);
    frame.camera.pitch += kTalkTilt * frame.camera.verticalFov * ramp(0, 1, m_talkShare);

    const Vec3 feet = frame.player.avatar.feet;
    frame.underfoot = scene.triangleUnder(feet);

    // From high up, a nearer plane would leave too little depth to tell a beach from the sea.
    if (game.player.activity() == Activity::Flying)
        frame.camera.nearPlane +=
            ramp(10, 40, frame.camera.position.y - scene.groundHeight(flat(feet)));
    const float shake = chase.comfort.lessMotion
                            ? 0
                            : game.combat.cameraShake() + game.tracks().shakeAt(frame.time);
    frame.camera.position.y +=
        shake * static_cast<float>(std::sin(game.time().count() * kShakeRadiansPerSecond));
}

void CameraDirector::blendToBoard(Camera& camera, const Simulation& game, float seconds)
{
    constexpr float kBlendSeconds = 0.7F;
    const std::optional<chess::Side> side = game.chess.side();
    const std::optional<Placement>& board = game.world()->chess;
    m_boardSide = side.value_or(m_boardSide);
    m_boardShare = approached(m_boardShare, side ? 1 : 0, seconds / kBlendSeconds);
    if (m_boardShare == 0 || !board)
        return;
    const Camera close = cameraAt({*board}, m_boardSide, camera.aspect);
    const float share = ramp(0, 1, m_boardShare);
    camera.position = glm::mix(camera.position, close.position, share);
    camera.heading = turnedTowards(close.heading, camera.heading, 1 - share);
    camera.pitch = glm::mix(camera.pitch, close.pitch, share);
    camera.verticalFov = glm::mix(camera.verticalFov, close.verticalFov, share);
}

void CameraDirector::fly(const World& world, const Controls& controls, float seconds)
{
    constexpr float kSlowest = 9;
    constexpr float kSpeedPerMetreUp = 0.5F;
    constexpr float kRunFactor = 4;
    constexpr float kHighest = 6000;
    Camera& camera = *inspection.freeCamera;
    const float height =
        std::max(camera.position.y - world.onSurface(flat(camera.position)).y, 0.0F);
    const Vec3 way = camera.forward() * controls.forward +
                     lifted(rightOf(directionOf(camera.heading)) * controls.right,
                            int{controls.jump} + controls.throttle);
    const float speed = (kSlowest + kSpeedPerMetreUp * height) * (controls.run ? kRunFactor : 1);
    const Vec3 reach = lifted(Vec2(world.size), kHighest);
    camera.position = glm::clamp(camera.position + way * speed * seconds, -reach, reach);
    camera.nearPlane = Camera().nearPlane + 2 * ramp(10, 120, height);
}

} // namespace sf
