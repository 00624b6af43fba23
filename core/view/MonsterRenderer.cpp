#include "view/MonsterRenderer.h"
#include "art/FigureMeshes.h"

namespace sf {
namespace {

constexpr float kFarthestMonster = 78;
constexpr float kFarthestBar = 28;
constexpr float kFarthestDrop = 45;
constexpr float kDyingSeconds = 0.45F;
constexpr float kTallerThanAPlayer = 1.6F;
constexpr Vec3 kAcross{1, 0, 0};

/// From -1, as far back as it rears in a wind-up, to 1, as far as it lunges.
float lungeOf(const BreedRules& rules, const MonsterView& monster)
{
    if (!monster.state.aim)
        return 0;
    if (monster.state.mood == Mood::WindingUp)
        return -ramp(0, rules.assaults[monster.state.assault].windUp * 0.7F, monster.inMood);
    return glm::mix(-1.0F, 1.0F, ramp(0, 0.1F, monster.inMood)) * ramp(0.8F, 0.25F, monster.inMood);
}

/// Whether its model has a clip for a state, which then takes the place of the usual lurch.
bool plays(const Entity& entity, State state)
{
    return entity.armature() && entity.armature()->playbacks[std::to_underlying(state)];
}

/// One with a clip for it lies there a while before it shrinks away.
float shareDead(const Entity& entity, const MonsterView& monster)
{
    constexpr float kLyingSeconds = 2;
    return monster.state.mood == Mood::Dead
               ? std::max(monster.inMood - (plays(entity, State::Dying) ? kLyingSeconds : 0),
                          0.0F) /
                     kDyingSeconds
               : 0;
}

Mat4 rootOf(const BreedRules& rules, const Entity& entity, float size, float seconds)
{
    const auto& monster = std::get<MonsterView>(entity.detail);
    const MonsterState& state = monster.state;
    const float lunge = plays(entity, State::Attacking) ? 0 : lungeOf(rules, monster);
    const float moving = plays(entity, State::Walking) ? 0 : ramp(0, 0.6F, monster.speed);
    const float flinch = ramp(0.25F, 0.07F, monster.sinceStruck) * (rules.boss ? 0.2F : 1);
    const bool hops = entity.prefab ? !plays(entity, State::Walking) : rules.legs.length == 0;
    const float bounce =
        std::abs(std::sin(monster.stride)) * moving * (hops ? 0.35F : 0.04F * rules.height);
    const float breath = 0.025F * std::sin(2 * kPi * (seconds / 2.5F + 0.37F * monster.id));
    const float squash = breath + (hops ? 0.25F : 0.06F) * lunge - 0.22F * flinch;
    const float dying = shareDead(entity, monster);

    Mat4 root =
        Placement{state.feet + kUp * bounce, state.heading, size * (1 - dying * dying)}.matrix();
    root = glm::translate(root, {0, 0, -0.3F * rules.radius * lunge});
    root = glm::rotate(root, -0.28F * lunge + 0.25F * flinch + 0.9F * dying, kAcross);
    if (state.offBalance)
        root = glm::rotate(root, 0.09F * std::sin(2 * kPi * seconds), {0, 0, 1});
    return glm::scale(root, {1 - squash / 2, 1 + squash, 1 - squash / 2});
}

/// It flashes white when struck, and reddens as it winds up.
Vec4 tintOf(const BreedRules& rules, const MonsterView& monster)
{
    const float anger = monster.state.mood == Mood::WindingUp ? -lungeOf(rules, monster) : 0;
    return {glm::mix(Colour(1), Colour(1.35F, 0.85F, 0.75F), anger) +
                ramp(0.16F, 0.05F, monster.sinceStruck) * (rules.boss ? 0.5F : 1.2F),
            1};
}

void addHealthBar(QuadBatch& quads, const BreedRules& rules, const MonsterState& state,
                  float distance)
{
    const Vec3 at = state.feet + kUp * (rules.height + 0.45F);
    // It shrinks as it nears the camera, where it would cover the fight.
    const Vec2 half =
        Vec2(rules.radius * 0.5F + 0.2F, 0.035F) * std::min(1 + distance / 25, distance / 7);
    const float end =
        glm::mix(-half.x, half.x, static_cast<float>(state.health) / state.mostHealth);
    quads.addBar(at, Rect{-half, half}.grown(half.y * 0.6F), {rgb(0x161B24), 0.8F});
    quads.addBar(at, {-half, {end, half.y}}, {rgb(0xF0564A)});
}

/// Four brackets that turn round its feet.
void addLockMark(QuadBatch& quads, const BreedRules& rules, const MonsterState& state,
                 float seconds)
{
    const float radius = rules.radius + 0.55F;
    for (int quarter = 0; quarter < 4; ++quarter)
        quads.addArc(flat(state.feet), {radius, radius + 0.16F}, {rgb(0xFFF4D0), 0.95F}, Vec2(1),
                     kPi * (0.5F * quarter + 0.2F * seconds), 48);
}

/// They circle the head of one that is off balance.
void addStars(QuadBatch& quads, const BreedRules& rules, const MonsterState& state, float seconds)
{
    constexpr int kStars = 6;
    for (int star = 0; star < kStars; ++star) {
        const Vec2 out =
            directionOf(2 * kPi * (1.0F * star / kStars + 0.5F * seconds)) * rules.radius * 0.7F;
        const Vec3 at = state.feet + lifted(out, rules.height * 0.95F);
        const Tint gold{rgb(0xFFD84A), 2};
        quads.addGlow(at, 0.12F, gold, 3.5F);
        quads.addGlow(at, 0.42F, gold, 0.29F);
    }
}

} // namespace

MonsterRenderer::MonsterRenderer(MeshStore& meshes) : m_paws{meshes.add(pawMesh())} {}

void MonsterRenderer::replaceContent(const Content& content, MeshStore& meshes)
{
    for (const auto& [index, breed] : std::views::enumerate(content.breeds))
        m_bodies.assign(meshes, index, breed.body);
    for (const auto& [index, item] : std::views::enumerate(content.items)) {
        if (!item.name.empty())
            m_items.assign(meshes, index, item.mesh);
    }
}

void MonsterRenderer::hold(Item weapon, const Mat4& grip)
{
    m_items[std::to_underlying(weapon)].seen.table.add(Instance::of(grip));
    m_bounds.include(Box::around(Vec3(grip[3]), 1));
}

void MonsterRenderer::addTo(DrawListBuilder& builder, QuadBatch& quads)
{

    for (const Drop& drop : builder.frame.combatView->drops)
        addDrop(builder, quads, drop);
    const Shading shading = builder.shadingOf(std::exchange(m_bounds, {}));
    for (InstancedSet::Entry& body : m_bodies) {
        builder.add(body.seen, shading, Layer::Figures);
        builder.addCaster(body.casting);
        builder.add(body.faint, Shading::Distant, Layer::Panes);
    }
    builder.add(m_paws, shading, Layer::Figures);
    builder.add(m_faintPaws, Shading::Distant, Layer::Panes);
    for (InstancedSet::Entry& item : m_items)
        builder.add(item.seen, shading, Layer::Figures);
}

/// Returns whether it shows.
bool MonsterRenderer::addOwnBody(DrawListBuilder& builder, const MonsterView& monster,
                                 const Instance& row, const Mat4& root, bool near)
{
    const BreedRules& rules = builder.content[monster.state.breed];
    const Vec3 centre = monster.state.feet + kUp * rules.height / 2.0F;
    const float radius = std::max(rules.height, 2 * rules.radius);
    InstancedSet::Entry& body = m_bodies[std::to_underlying(monster.state.breed)];
    if (near && builder.sun && builder.sun->sees(centre, radius))
        body.casting.table.add(row);
    if (!builder.shows(centre, radius) ||
        monster.state.distanceTo(builder.content, builder.frame.camera.position) <= 0.3F)
        return false;
    ++builder.counts().animated;
    (row.colour.a < 1 ? body.faint : body.seen).table.add(row);
    m_bounds.include(Box::around(centre, radius));
    if (near || rules.upright)
        addLimbs(rules, monster, root, row.colour);
    return true;
}

void MonsterRenderer::add(DrawListBuilder& builder, QuadBatch& quads, LimbRenderer& limbs,
                          const Entity& entity)
{
    const Frame& frame = builder.frame;
    const auto& monster = std::get<MonsterView>(entity.detail);
    const MonsterState& state = monster.state;
    const BreedRules& rules = builder.content[state.breed];
    const float distance = frame.distanceTo(entity.bounds.centre());
    const float usualRange = std::min(kFarthestMonster, 1.6F * frame.quality.detailDistance);
    const float range = rules.boss ? kFarthestMonster : usualRange;
    if (distance > range || shareDead(entity, monster) >= 1)
        return;

    const bool near = distance < frame.quality.detailDistance * 0.5F + 12 * rules.radius;
    const float size = ramp(range, range * 0.9F, distance) * ramp(0, 0.6F, monster.sinceRisen);
    const Mat4 root = rootOf(rules, entity, std::max(size, 0.01F), frame.seconds());
    Instance row = Instance::of(root, tintOf(rules, monster));
    // A body is wider than the capsule that is struck.
    if (rules.height > kTallerThanAPlayer && builder.sightline.near(entity.bounds))
        row.colour.a = builder.sightline.opacityOf([&](Vec3 point) {
            return state.distanceTo(builder.content, point) - 0.15F * rules.radius;
        });
    // A prefab's front faces +z, and a monster's heading counts from -z.
    if (!(entity.prefab ? limbs.add(builder, entity, glm::rotate(root, kPi, kUp), row.colour)
                        : addOwnBody(builder, monster, row, root, near)))
        return;
    ++builder.counts().monsters;
    if (near && !frame.quality.pixelLighting) {
        const Vec2 at = flat(state.feet);
        const Triangle ground{
            {quads.onGround(at), quads.onGround(at + Vec2(0, 1)), quads.onGround(at + Vec2(1, 0))}};
        builder.addBlob(state.feet, ground.normal(), 1.4F * rules.radius * size, 0.4F);
    }
    if (state.health > 0 && distance < kFarthestBar &&
        (state.health < state.mostHealth || state.mood > Mood::Wandering))
        addHealthBar(quads, rules, state, distance);
    if (frame.combatView->locked == monster.id)
        addLockMark(quads, rules, state, frame.seconds());
    if (state.offBalance)
        addStars(quads, rules, state, frame.seconds());
}

void MonsterRenderer::addLimbs(const BreedRules& rules, const MonsterView& monster,
                               const Mat4& root, Vec4 tint)
{
    const float step = 0.7F * std::sin(monster.stride) * ramp(0, 0.6F, monster.speed);
    const float lunge = lungeOf(rules, monster);
    const auto addPair = [&](const LimbPair& pair, float swing, float raised) {
        if (pair.length == 0 || pair.girth == 0)
            return;
        for (const float side : {-1.0F, 1.0F}) {
            const Mat4 joint = glm::rotate(glm::translate(root, pair.joint * Vec3(side, 1, 1)),
                                           swing * side + raised, kAcross);
            Instance row =
                Instance::of(glm::scale(joint, {pair.girth, pair.length, pair.girth}), tint);
            row.data.y = static_cast<float>(dyeOf(rules.limbColour));
            (tint.a < 1 ? m_faintPaws : m_paws).table.add(row);
        }
    };
    addPair(rules.legs, step, 0.28F * lunge);
    addPair(rules.forelimbs, -step,
            rules.upright ? std::max(-2.8F * lunge, 0.9F * lunge) : 0.7F * std::abs(lunge));
}

void MonsterRenderer::addDrop(const DrawListBuilder& builder, QuadBatch& quads, const Drop& drop)
{
    const Frame& frame = builder.frame;
    if (frame.distanceTo(drop.at) > kFarthestDrop || !builder.shows(drop.at + kUp, 3))
        return;
    const float phase = 2 * kPi * frame.seconds() / 4;
    const Vec3 at = drop.at + kUp * (0.6F + 0.08F * std::sin(2 * phase));
    const bool weapon = isWeapon(drop.item);
    m_items[std::to_underlying(drop.item)].seen.table.add(
        Instance::of(glm::rotate(Placement{at, phase}.matrix(), weapon ? 0.45F : 0, kAcross)));
    m_bounds.include(Box::around(at, 1));
    const Tint tint{builder.content[drop.item].halo, 0.55F, 0.3F};
    quads.addGlow(at + kUp * (weapon ? 0.4F : 0.1F), weapon ? 0.9F : 0.5F, tint);
    if (weapon)
        quads.addStreak(drop.at, drop.at + kUp * 5.0F, 0.45F, tint);
}

} // namespace sf
