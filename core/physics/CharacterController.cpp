#include "physics/CharacterController.h"

namespace sf {
namespace {

constexpr int kPushes = 6;
constexpr float kSkin = 0.002F;
constexpr float kTallestPiece = 600;

} // namespace

CollisionScene::Capsule CharacterController::capsule() const
{
    const float height = m_build.height - m_build.stepHeight;
    return {m_feet + kUp * (m_build.stepHeight + height / 2), m_build.radius, height};
}

void CharacterController::placeAt(Vec3 feet)
{
    m_scene.follow(flat(feet));
    m_velocity = m_drift = {};
    m_grounded = true;
    const Vec3 sky = feet + kUp * kTallestPiece;
    const auto fitsAt = [&](Vec3 point) {
        m_feet = point;
        return !m_scene.inside(point + kUp * m_build.stepHeight) && pushOut();
    };
    // Caught in furniture or a stair, it belongs just above that, not on the building's roof.
    constexpr std::array kLifts{0.0F, 0.4F, 0.8F, 1.2F, 1.6F};
    if (std::ranges::none_of(kLifts, [&](float lift) { return fitsAt(feet + kUp * lift); })) {
        const auto top = m_scene.castRay(sky, feet + kUp * m_build.stepHeight);
        m_feet = top ? top->point : feet;
    }
    findGround();
}

float CharacterController::ride()
{
    const CollisionScene::Drift drift =
        m_grounded ? m_scene.driftUnder(m_feet) : CollisionScene::Drift{lifted(flat(m_drift), 0)};
    m_feet += m_drift = drift.by;
    return drift.turn;
}

void CharacterController::launch(float upwardSpeed)
{
    m_velocity.y = upwardSpeed;
    m_grounded = false;
}

void CharacterController::step(float seconds)
{
    m_scene.follow(flat(m_feet));
    if (!m_grounded)
        m_velocity.y = std::max(m_velocity.y - m_build.gravity * seconds, -m_build.fastestFall);
    // Moving at most half a radius at a time, the capsule's axis never crosses a wall.
    const int parts =
        1 + static_cast<int>(glm::length(m_velocity) * seconds / (m_build.radius / 2));
    for (int part = 0; part < parts; ++part)
        advance(seconds / parts);
}

void CharacterController::advance(float seconds)
{
    if (m_scene.world().bounds().distanceTo(flat(m_feet + m_velocity * seconds)) > 0)
        drive({});
    const Vec3 start = m_feet;
    const bool startedClear = !m_scene.deepestContact(capsule());
    m_feet += m_velocity * seconds;
    if (pushOut() || !startedClear)
        return findGround();
    // It is wedged in a corner or a gap. If it was falling it now stands, so that it can jump out.
    m_feet = start;
    m_grounded = m_grounded || m_velocity.y < 0;
    m_velocity = {};
}

bool CharacterController::pushOut()
{
    for (int push = 0; push < kPushes; ++push) {
        const auto contact = m_scene.deepestContact(capsule());
        if (!contact)
            return true;
        Vec3 normal = contact->normal;
        float depth = contact->depth + kSkin;
        // Pushing along a steep slope's own normal would lift the body, and let it climb.
        const float sideways = glm::length(flat(normal));
        const bool steep = normal.y >= 0 && normal.y < std::cos(m_build.steepest);
        if (m_grounded || steep) {
            if (sideways < 0.2F)
                return false;
            normal = lifted(flat(normal) / sideways, 0);
            depth /= sideways;
        }
        m_feet += normal * depth;
        m_velocity -= normal * std::min(glm::dot(m_velocity, normal), 0.0F);
    }
    return false;
}

/// Whether the sides of a gap hold it up.
bool CharacterController::wedged()
{
    constexpr float kTriedDrop = 0.05F;
    const auto before = std::tuple(m_feet, m_velocity, m_grounded);
    m_feet.y -= kTriedDrop;
    m_grounded = false;
    const bool held = !pushOut();
    std::tie(m_feet, m_velocity, m_grounded) = before;
    return held;
}

void CharacterController::findGround()
{
    // A walker follows the ground down as far as it could step up.
    const float below = m_grounded ? m_build.stepHeight : kSkin;
    const float spread = m_build.radius * 0.6F;
    const float afloat = floatLevel();
    float support = m_feet.y - below <= afloat ? afloat : -kInfinity;
    for (const Vec2 offset : {Vec2(0), {spread, 0}, {-spread, 0}, {0, spread}, {0, -spread}}) {
        const Vec3 foot = m_feet + lifted(offset, 0);
        const auto hit = m_scene.castRay(foot + kUp * m_build.stepHeight, foot - kUp * below);
        // An outer ray on a slope stands for the height under the centre, not its own.
        if (hit && hit->triangle.normal().y >= std::cos(m_build.steepest))
            support =
                std::max(support, std::min(hit->point.y, hit->triangle.heightAt(flat(m_feet))));
    }
    if (support == -kInfinity && m_grounded && wedged())
        support = m_feet.y;
    m_grounded = support > -kInfinity && m_velocity.y <= 0;
    if (m_grounded) {
        m_feet.y = support;
        m_velocity.y = 0;
    }
    m_feet.y = std::max({m_feet.y, support, m_scene.floorUnder(m_feet) - m_build.stepHeight});
}

} // namespace sf
