#include "physics/BodyWorld.h"

#include "physics/StandIns.h"

#include <variant>

namespace sf {

namespace {

constexpr float kHullMargin = 0.015F;

// Slower than these for two seconds, a body rests.
constexpr float kRestingSpeed = 0.12F;
constexpr float kRestingSpin = 0.3F;

/// In metres a second, each second. Without it a ball would roll for minutes.
constexpr float kRollingResistance = 2.4F;

constexpr float kWaterDrag = 3;
constexpr float kFarthestFromOrigin = 200;

/// A vehicle moves at most this far in each part of a step, or it would land on top of what it
/// hits.
constexpr float kLongestRamming = 0.3F;

} // namespace

/// A body in the dynamics world.
struct BodySlot {
    const BodyRules* rules = nullptr;
    float scale = 1;
    std::variant<std::monostate, btBoxShape, btSphereShape, btCylinderShape, btConvexHullShape>
        shape;
    std::optional<btRigidBody> body;
    btVector3 before;         ///< Its position before this part of the step,
    btVector3 velocityBefore; ///< and its velocity.

    /// Of the largest ball inside it.
    float innerRadius() const
    {
        return std::min({rules->half.x, rules->half.y, rules->half.z}) * scale *
               (rules->form == BodyRules::Form::Hull ? 0.5F : 1);
    }

    btConvexShape& makeShape()
    {
        const Vec3 half = rules->half * scale;
        switch (rules->form) {
        case BodyRules::Form::Box:
            return shape.emplace<btBoxShape>(toBullet(half));
        case BodyRules::Form::Ball:
            return shape.emplace<btSphereShape>(half.y);
        case BodyRules::Form::Cylinder:
            return shape.emplace<btCylinderShape>(toBullet(half));
        case BodyRules::Form::Hull:
            break;
        }
        // Bullet adds a hull's margin outside its points.
        auto& hull = shape.emplace<btConvexHullShape>();
        hull.setMargin(kHullMargin);
        for (const Vec3 point : rules->points)
            hull.addPoint(toBullet(point * scale * glm::max(1.0F - kHullMargin / half, 0.1F)),
                          false);
        hull.recalcLocalAabb();
        return hull;
    }

    /// How much of its height is under water.
    float submergedIn(float level) const
    {
        btVector3 low;
        btVector3 high;
        body->getAabb(low, high);
        return std::clamp((level - low.y()) / (high.y() - low.y()), 0.0F, 1.0F);
    }
};

namespace {

/// Passes over the body that the ray starts in.
struct RayPast final : btCollisionWorld::ClosestRayResultCallback {
    using ClosestRayResultCallback::ClosestRayResultCallback;

    bool needsCollision(btBroadphaseProxy* proxy) const override
    {
        return proxy->m_clientObject != own;
    }

    const btCollisionObject* own = nullptr;
};

} // namespace

class BodyWorld::State {
public:
    State(const WorldPtr& itsWorld, std::size_t capacity)
        : world(*itsWorld), members(capacity), standIns(itsWorld, dynamics, origin)
    {
        for (std::size_t slot = capacity; slot-- > 0;)
            spare.push_back(static_cast<Slot>(slot));
        present.reserve(capacity);
    }

    ~State()
    {
        for (BodySlot* member : present)
            dynamics.leave(*member->body);
    }

    State(State&&) = delete;

    void keepOriginNear(Vec3 focus)
    {
        if (glm::distance(focus, origin) < kFarthestFromOrigin)
            return;
        const btVector3 shift =
            toBullet(std::exchange(origin, glm::round(focus)) - glm::round(focus));
        standIns.clear();
        for (BodySlot* member : present) {
            btRigidBody& body = *member->body;
            body.translate(shift);
            body.setInterpolationWorldTransform(body.getWorldTransform());
            const int activation = body.getActivationState();
            dynamics.enter(body, roleOf(body));
            body.forceActivationState(activation);
        }
    }

    void advance(float seconds)
    {
        for (BodySlot* member : present) {
            member->before = member->body->getWorldTransform().getOrigin();
            member->velocityBefore = member->body->getLinearVelocity();
            if (moves(*member))
                resist(*member, seconds);
        }
        dynamics->stepSimulation(seconds, 0);
        for (BodySlot* member : present) {
            if (moves(*member))
                restrain(*member);
        }
    }

    /// Counted from `origin`.
    float waterRound(const BodySlot& member) const
    {
        return world.waterAt(fromBullet(member.body->getWorldTransform().getOrigin()) + origin) -
               origin.y;
    }

    const World& world;
    Vec3 origin{};
    std::vector<BodySlot> members;
    std::vector<BodySlot*> present;
    std::vector<Slot> spare;
    Dynamics dynamics;
    StandIns standIns;

private:
    static bool moves(const BodySlot& member)
    {
        return member.body->isActive() && roleOf(*member.body) != Role::Remote;
    }

    /// Rolling, and the sea.
    void resist(BodySlot& member, float seconds) const
    {
        btRigidBody& body = *member.body;
        const float spin = body.getAngularVelocity().length();
        if (member.rules->form != BodyRules::Form::Box && spin > 0)
            body.setAngularVelocity(body.getAngularVelocity() *
                                    std::max(1 - kRollingResistance * seconds /
                                                     (spin * member.rules->radius() * member.scale),
                                             0.0F));
        const float level = waterRound(member);
        if (member.before.y() > level + BodyRules::kLargestRadius)
            return;
        const float submerged = member.submergedIn(level);
        const float kept = 1 - easing(kWaterDrag * submerged, seconds);
        const float lift = kGravity * submerged * (member.rules->floats ? 2 : 0.6F);
        body.setLinearVelocity(body.getLinearVelocity() * kept + btVector3(0, lift * seconds, 0));
        body.setAngularVelocity(body.getAngularVelocity() * kept);
    }

    /// However it is squeezed or struck, its middle never crosses a wall or the ground.
    void restrain(BodySlot& member) const
    {
        constexpr float kHardBlow = 4;
        constexpr float kHighestToss = 6;
        btRigidBody& body = *member.body;
        if (roleOf(body) == Role::Resting)
            body.setUserIndex(std::to_underlying(Role::Simulated));
        const Vec3 from = fromBullet(member.before) + origin;
        const Vec3 to = fromBullet(body.getWorldTransform().getOrigin()) + origin;
        Vec3 velocity = fromBullet(body.getLinearVelocity());
        // A flat bumper would only bulldoze what it hits.
        if (const float blow = glm::length(flat(velocity - fromBullet(member.velocityBefore)));
            blow > kHardBlow && velocity.y < kHighestToss &&
            standIns.nearRam(to, member.rules->radius() * member.scale))
            velocity.y = std::min(velocity.y + blow / 3, kHighestToss);
        if (const auto hit = from == to ? std::nullopt
                                        : standIns.scenery().sceneAt(from).castRay(
                                              from, to + glm::normalize(to - from) * 0.01F)) {
            const Vec3 normal = facingOf(hit->triangle);
            body.translate(toBullet(from - to));
            velocity -= normal * glm::dot(velocity, normal) * (1 + member.rules->bounce);
        }
        body.setLinearVelocity(
            toBullet(velocity * std::min(kFastest / std::max(glm::length(velocity), 1.0F), 1.0F)));
    }
};

BodyWorld::BodyWorld(const WorldPtr& world, std::size_t capacity)
    : m_state(std::make_unique<State>(world, capacity))
{
}

BodyWorld::~BodyWorld() = default;

bool BodyWorld::full() const
{
    return m_state->spare.empty();
}

BodyWorld::Slot BodyWorld::add(const BodyRules& rules, float scale, const BodyPose& pose)
{
    if (m_state->present.empty())
        m_state->keepOriginNear(pose.position);
    const Slot slot = m_state->spare.back();
    m_state->spare.pop_back();
    BodySlot& member = *m_state->present.emplace_back(&m_state->members[slot]);
    member.rules = &rules;
    member.scale = scale;
    btRigidBody& body = member.body.emplace(0, nullptr, &member.makeShape());
    body.setFriction(rules.friction);
    body.setRestitution(rules.bounce);
    body.setDamping(0.03F, 0.1F);
    body.setSleepingThresholds(kRestingSpeed, kRestingSpin);
    body.setCcdMotionThreshold(member.innerRadius());
    body.setCcdSweptSphereRadius(0.6F * member.innerRadius());
    place(slot, pose, BodyControl::Resting);
    return slot;
}

void BodyWorld::remove(Slot slot)
{
    BodySlot& member = m_state->members[slot];
    m_state->dynamics.leave(*member.body);
    std::erase(m_state->present, &member);
    m_state->spare.push_back(slot);
}

void BodyWorld::place(Slot slot, const BodyPose& pose, BodyControl control)
{
    const BodySlot& member = m_state->members[slot];
    btRigidBody& body = *m_state->members[slot].body;
    const btTransform to(toBullet(pose.rotation), toBullet(pose.position - m_state->origin));
    const bool remote = control == BodyControl::Remote;
    if (remote && roleOf(body) == Role::Remote)
        return body.setWorldTransform(to);

    m_state->dynamics.leave(body);
    const float mass = remote ? 0 : member.rules->mass;
    btVector3 inertia(0, 0, 0);
    body.getCollisionShape()->calculateLocalInertia(mass, inertia);
    body.setMassProps(mass, inertia);
    body.setCollisionFlags(remote ? btCollisionObject::CF_KINEMATIC_OBJECT : 0);
    body.setLinearVelocity(toBullet(control == BodyControl::Resting ? Vec3(0) : pose.velocity));
    body.setAngularVelocity({0, 0, 0});
    body.setCenterOfMassTransform(to);
    body.setInterpolationWorldTransform(to);
    m_state->dynamics.enter(body, static_cast<Role>(control));
    // By `BodyControl`.
    constexpr std::array kActivations{ISLAND_SLEEPING, ACTIVE_TAG, DISABLE_DEACTIVATION};
    body.forceActivationState(kActivations[std::to_underlying(control)]);
    body.setDeactivationTime(0);
}

void BodyWorld::setVelocity(Slot slot, Vec3 velocity, std::optional<Vec3> spin, bool carried)
{
    btRigidBody& body = *m_state->members[slot].body;
    assert(roleOf(body) != Role::Remote);
    if (const Role role = carried ? Role::Carried : Role::Simulated; roleOf(body) != role)
        m_state->dynamics.enter(body, role);
    body.activate();
    body.setLinearVelocity(toBullet(velocity));
    if (spin)
        body.setAngularVelocity(toBullet(*spin));
}

bool BodyWorld::supported(Slot slot) const
{
    constexpr float kGap = 0.08F;
    const BodySlot& member = m_state->members[slot];
    btVector3 low;
    btVector3 high;
    member.body->getAabb(low, high);
    const btVector3 from = member.body->getWorldTransform().getOrigin();
    RayPast ray(from, {from.x(), low.y() - kGap, from.z()});
    ray.own = &*member.body;
    m_state->dynamics->rayTest(from, ray.m_rayToWorld, ray);
    const float submerged = member.submergedIn(m_state->waterRound(member));
    return member.rules->floats && submerged > 0.4F ? submerged < 0.7F : ray.hasHit();
}

BodyWorld::Recoil BodyWorld::step(const Surroundings& around, float seconds)
{
    State& state = *m_state;
    state.keepOriginNear(around.focus);
    state.standIns.follow(around, seconds);
    const float travel =
        around.vehicle ? glm::distance(around.from.position, around.to.position) : 0;
    const auto inTheWay = [&](const BodySlot* member) {
        return state.standIns.nearRam(fromBullet(member->body->getWorldTransform().getOrigin()) +
                                          state.origin,
                                      travel + member->rules->radius() * member->scale);
    };
    const int parts = travel > kLongestRamming && std::ranges::any_of(state.present, inTheWay)
                          ? std::min(1 + static_cast<int>(travel / kLongestRamming), 8)
                          : 1;
    for (int part = 0; part < parts; ++part)
        state.advance(seconds / static_cast<float>(parts));
    for (BodySlot* member : state.present) {
        if (roleOf(*member->body) == Role::Simulated && !member->body->isActive())
            member->body->setUserIndex(std::to_underlying(Role::Resting));
    }
    return state.standIns.recoilOf(around, seconds);
}

bool BodyWorld::awake(Slot slot) const
{
    return m_state->members[slot].body->isActive();
}

BodyPose BodyWorld::poseOf(Slot slot) const
{
    const btRigidBody& body = *m_state->members[slot].body;
    return {fromBullet(body.getWorldTransform().getOrigin()) + m_state->origin,
            fromBullet(body.getOrientation()), fromBullet(body.getLinearVelocity())};
}

} // namespace sf
