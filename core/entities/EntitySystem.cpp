#include "entities/EntitySystem.h"
#include "base/Zone.h"

namespace sf {

namespace {

constexpr std::size_t kUsualEntities = 4096;
constexpr std::size_t kUsualSolids = 256;
constexpr int kGatherEvery = 10;
constexpr float kGatherAfter = 8; ///< Metres, as after a travel.

/// The states that no flag sets.
constexpr States kGameStates = (States{1} << kGameStateNames.size()) - 1;

States statesOfMonster(const MonsterView& monster, const BreedRules& rules)
{
    constexpr float kFlinchSeconds = 0.4F;
    const bool moves = monster.speed > 0.15F;
    States states = bitOf(State::Idle);
    states |= moves ? bitOf(State::Walking) : 0;
    states |= moves && monster.speed > 0.6F * rules.speed ? bitOf(State::Running) : 0;
    states |= monster.state.aim ? bitOf(State::Attacking) : 0;
    states |= monster.sinceStruck < kFlinchSeconds && !monster.state.aim ? bitOf(State::Hurt) : 0;
    return states | (monster.state.mood == Mood::Dead ? bitOf(State::Dying) : 0);
}

} // namespace

EntitySystem::EntitySystem(const WorldPtr& world) : m_world(world), m_vehicles(kMostVehicleKinds)
{
    constexpr std::size_t kTilesForAnimals = 256;
    constexpr std::size_t kMostTold = Wilds::kMostDens + kMostVehicleKinds + 2 * kMostOthers;
    m_pool.reserve(std::min(m_waker.size(), kUsualEntities) + kMostTold);
    m_near.reserve(std::min(m_waker.size(), kUsualEntities));
    m_told.reserve(2 * kMostTold);
    m_vehicles.reserve(kMostVehicleKinds + kUsualEntities);
    m_solids.reserve(kUsualSolids);
    m_lastSolids.reserve(kUsualSolids);
    if (std::ranges::any_of(world->prefabs, [](const Prefab& prefab) {
            return prefab.walker && prefab.walker->animal && !prefab.walker->flies;
        }))
        m_ways.emplace(world, kTilesForAnimals);
}

void EntitySystem::wake(Vec3 player, Vec2 camera, float range, const FlagView& flags)
{

    const auto woken = [this, &flags](Entity& entity) {
        if (entity.kind == Entity::Kind::Body)
            m_bodies.bind(entity);
        if (!entity.ofPiece())
            return;
        const Piece& piece = m_world->pieces[entity.source];
        if (entity.armature())
            entity.animator = {*entity.armature(), m_world->statesOf(piece, flags), piece.id};
        entity.enter(m_world->statesOf(piece, flags), {});
    };
    if (m_waker.update(m_pool, flat(player), camera, range, woken))
        m_stepsSinceGathering = kGatherEvery;
}

void EntitySystem::applyFlags(const FlagView& flags, Seconds now, bool atOnce)
{
    if (m_ways)
        m_ways->setFlags(flags);
    for (Entity& entity : m_pool.all()) {
        const Piece* piece = entity.ofPiece() ? &m_world->pieces[entity.source] : nullptr;
        if (!piece || !piece->thing)
            continue;
        const States states =
            m_world->statesOf(*piece, flags) | (entity.animator.states() & kGameStates);
        if (atOnce && entity.armature())
            entity.animator = {*entity.armature(), states, piece->id};
        entity.enter(states, now);
    }
}

void EntitySystem::gather(Vec3 player)
{
    m_gatheredAt = player;
    m_stepsSinceGathering = 0;
    m_bodies.gather(player);
    m_near.clear();
    for (const Entity& entity : m_pool.all()) {
        if (entity.kind != Entity::Kind::Body && entity.kind <= Entity::Kind::Villager &&
            entity.bounds.distanceTo(player) < kSolidWithin)
            m_near.push_back(entity.handle);
    }
    std::ranges::sort(m_near, {}, &EntityHandle::generation);
}

void EntitySystem::step(const Street& street, bool onFoot)
{
    // A step is too short for anyone farther away to come into it.
    constexpr float kWalkersWithin = 12;
    const Vec3 player = street.player.feet;
    if (++m_stepsSinceGathering > kGatherEvery ||
        glm::distance(player, m_gatheredAt) > kGatherAfter)
        gather(player);
    std::erase_if(m_solids, [](const MovingSolid& solid) { return solid.loose; });
    m_lastSolids.assign_range(m_solids);
    m_solids.clear();
    for (const EntityHandle handle : m_near) {
        Entity* entity = m_pool.find(handle);
        if (entity && !entity->walks())
            addLimbs(*entity, street.moment);
        else if (entity && entity->bounds.distanceTo(player) < kWalkersWithin &&
                 !(onFoot && entity->kind == Entity::Kind::Villager))
            placeWalker(*m_world, *entity, street, m_ways ? &*m_ways : nullptr);
    }
    if (onFoot)
        m_bodies.addSolids(m_solids);
}

void EntitySystem::addLimbs(const Entity& entity, const Moment& moment)
{
    const Armature* armature = entity.armature();
    if (!armature)
        return;
    // A skin collides as a post, which its clips do not move.
    const auto solid = [&](const Limb& limb) {
        return !m_world->prefabs[limb.prefab].colliders.empty();
    };
    const bool stands =
        std::ranges::none_of(armature->limbs,
                             [&](const Limb& limb) { return solid(limb) && limb.node != 0; }) &&
        !std::ranges::contains(armature->motions, 0UZ, &Motion::node);
    const std::span<const Mat4> pose =
        stands ? std::span<const Mat4>() : m_poser.pose(*armature, entity.animator, moment);
    const Mat4 placed = entity.transform.matrix();
    for (const auto& [index, limb] : std::views::enumerate(armature->limbs)) {
        if (!solid(limb))
            continue;
        const Mat4 matrix = stands ? placed : placed * pose[limb.node] * limb.unrest;
        if (!keepsVolume(matrix))
            continue;
        const Prefab& shape = m_world->prefabs[limb.prefab];
        const std::uint64_t key =
            std::uint64_t{entity.handle.generation} << 32 | static_cast<std::uint64_t>(index);
        const auto last = std::ranges::lower_bound(m_lastSolids, key, {}, &MovingSolid::key);
        m_solids.push_back({&shape, matrix,
                            last != m_lastSolids.end() && last->key == key ? last->matrix : matrix,
                            boundsWhenMoved(shape.bounds, matrix), key});
    }
}

void EntitySystem::addObstacles(std::vector<Obstacle>& obstacles, bool villagersToo) const
{
    for (const EntityHandle handle : m_near) {
        const Entity* entity = m_pool.find(handle);
        if (!entity || !entity->walks() || !entity->placed || entity->hidden() ||
            (entity->prefab && entity->prefab->walker->flies) ||
            (entity->kind == Entity::Kind::Villager && !villagersToo))
            continue;
        if (glm::distance(entity->transform.position, m_gatheredAt) < 2 * kGatherAfter)
            obstacles.push_back({entity->transform.position, 0, 0, kPersonRadius});
    }
}

void EntitySystem::present(const Street& street, float stepShare,
                           const std::function<bool(const Box&)>& mayShow)
{
    const ZoneScope zone(Zone::Walkers);
    m_bodies.present(stepShare);
    for (Entity& entity : m_pool.all()) {
        if (!entity.walks())
            continue;
        entity.placed = mayShow(entity.bounds) || (street.chessSeat && entity.ofPiece() &&
                                                   m_world->story.chess.opponent == entity.source);
        if (entity.placed)
            placeWalker(*m_world, entity, street, m_ways ? &*m_ways : nullptr);
    }
}

/// The entity that `handle` names, which is made if there is none.
Entity& EntitySystem::told(Entity::Kind kind, std::size_t source, EntityHandle& handle)
{
    if (!m_pool.find(handle))
        m_told.push_back(handle = m_pool.add({.kind = kind, .source = source}).handle);
    Entity& entity = *m_pool.find(handle);
    entity.told = true;
    return entity;
}

void EntitySystem::dropUntold(Entity::Kind kind)
{
    std::erase_if(m_told, [&](EntityHandle handle) {
        Entity& entity = *m_pool.find(handle);
        const bool gone = entity.kind == kind && !std::exchange(entity.told, false);
        if (gone)
            m_pool.remove(handle);
        return gone;
    });
}

void EntitySystem::present(std::span<const MonsterView> monsters, Seconds now)
{
    for (const MonsterView& monster : monsters) {
        const BreedRules& rules = (*m_world->content)[monster.state.breed];
        Entity& entity = told(Entity::Kind::Monster, monster.id, m_monsters[monster.id]);
        entity.detail = monster;
        entity.transform = Transform::of({monster.state.feet, monster.state.heading});
        entity.bounds = Box::around(monster.state.feet + kUp * rules.height / 2.0F,
                                    std::max(rules.height, 2 * rules.radius));
        const Prefab* prefab = rules.prefab ? &m_world->prefabs[*rules.prefab] : nullptr;
        if (std::exchange(entity.prefab, prefab) != prefab)
            entity.animator =
                entity.armature()
                    ? Animator(*entity.armature(), statesOfMonster(monster, rules), monster.id)
                    : Animator();
        entity.enter(statesOfMonster(monster, rules), now);
    }
    dropUntold(Entity::Kind::Monster);
}

void EntitySystem::present(const PlayerPose& player, const Outfit& outfit,
                           std::span<const RemotePlayer> others)
{
    const auto tell = [&](std::size_t index, VehicleKind kind, const VehiclePose& pose,
                          const Outfit& owner) {
        m_vehicles.resize(std::max(m_vehicles.size(), index + 1));
        Entity& entity = told(Entity::Kind::Vehicle, index, m_vehicles[index]);
        entity.detail = VehicleState{kind, pose, owner[WearSlot::Paint]};
        entity.transform = {pose.position, glm::quat_cast(pose.matrix())};
        entity.bounds = Box::around(pose.position + kUp, (*m_world->content)[kind].shadowRadius);
    };
    for (const VehicleKind kind : m_world->content->allVehicles()) {
        if (const std::optional<VehiclePose>& pose = player.vehicles[std::to_underlying(kind)])
            tell(std::to_underlying(kind), kind, *pose, outfit);
    }
    for (const RemotePlayer& other : others) {
        if (other.aboard)
            tell(kMostVehicleKinds + 2UZ * other.id, *other.aboard, other.vehicle, other.outfit);
        if (other.parked)
            tell(kMostVehicleKinds + 2UZ * other.id + 1, other.parked->kind, other.parked->pose(),
                 other.outfit);
    }
    dropUntold(Entity::Kind::Vehicle);
}

} // namespace sf
