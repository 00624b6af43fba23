#include "entities/Waker.h"

#include "base/Zone.h"
#include "entities/Villagers.h"

namespace sf {

namespace {

Entity::Kind kindOf(const Prefab& prefab)
{
    if (prefab.walker)
        return prefab.walker->animal ? Entity::Kind::Animal : Entity::Kind::Person;
    return prefab.body ? Entity::Kind::Body : Entity::Kind::Fixture;
}

/// Over an area, at any height.
Box columnOver(const Rect& area)
{
    constexpr float kAnyHeight = 5000;
    return {lifted(area.min, -kAnyHeight), lifted(area.max, kAnyHeight)};
}

Box rangeOf(const World& world, const Piece& piece)
{
    const Prefab& prefab = world.prefabs[piece.prefab];
    Box own = prefab.bounds;
    if (prefab.armature)
        own.include(prefab.armature->reach);
    for (const Emitter& emitter : prefab.emitters)
        own.include(Box::around(emitter.at, world.content->particles[emitter.particles].reach() *
                                                emitter.size));
    const Box bounds = boundsWhenPlaced(own, piece.placement);
    if (!prefab.walker)
        return bounds;
    const float girth = glm::length(flat(bounds.size()));
    const std::optional<Round>& round = world.story.things[*piece.thing].round;
    return columnOver(round ? round->bounds().footprint().grown(girth + kVillagerStray)
                            : Rect::around(piece.anchor(), prefab.walker->farthest() + girth));
}

} // namespace

Waker::Waker(const World& world) : m_world(&world)
{
    for (const auto& [index, piece] : std::views::enumerate(world.pieces)) {
        const Prefab& prefab = world.prefabs[piece.prefab];
        if (piece.thing || prefab.lively())
            add({kindOf(prefab), static_cast<std::uint32_t>(index), 0,
                 prefab.landmark && !prefab.roams(), rangeOf(world, piece)});
    }
    for (const auto& [index, crowd] : std::views::enumerate(world.crowds)) {
        for (int member = 0; member < crowd.count; ++member)
            add({Entity::Kind::Villager, static_cast<std::uint32_t>(index), member, false,
                 columnOver(crowd.bounds.grown(kVillagerStray))});
    }
    m_awake.reserve(m_spawns.size());
}

void Waker::add(const Spawn& spawn)
{
    (spawn.landmark ? m_landmarks : m_ordinary).insert(m_spawns.size(), spawn.bounds.footprint());
    m_spawns.push_back(spawn);
}

Entity Waker::entityOf(const Spawn& spawn) const
{
    Entity entity{.kind = spawn.kind, .bounds = spawn.bounds, .source = spawn.source};
    if (entity.walks()) {
        entity.detail = Walker{.index = spawn.index};
        entity.placed = false;
    }
    if (entity.ofPiece()) {
        const Piece& piece = m_world->pieces[spawn.source];
        entity.prefab = &m_world->prefabs[piece.prefab];
        entity.transform = Transform::of(piece.placement);
    }
    return entity;
}

bool Waker::update(EntityPool& pool, Vec2 player, Vec2 camera, float range,
                   const std::function<void(Entity&)>& woken)
{
    const std::array cells{cellOf(player, kCell), cellOf(camera, kCell)};
    if (const std::tuple from(cells[0], cells[1], range); std::exchange(m_lookedFrom, from) == from)
        return false;
    const ZoneScope zone(Zone::Wake);
    const auto within = [&](const Spawn& spawn, float margin) {
        return std::ranges::any_of(cells, [&](Cell cell) {
            return spawn.bounds.footprint().grown(kCell / 2).distanceTo(
                       Rect::ofCell(cell, kCell).centre()) <=
                   (spawn.landmark ? kLandmarkRange : range) + margin;
        });
    };
    std::erase_if(m_awake, [&](std::uint32_t index) {
        const bool sleeps = !within(m_spawns[index], kMargin);
        if (sleeps)
            pool.remove(std::exchange(m_spawns[index].handle, {}));
        return sleeps;
    });
    const auto wake = [&](std::size_t index) {
        Spawn& spawn = m_spawns[index];
        if (spawn.handle != EntityHandle() || !within(spawn, 0))
            return;
        Entity& entity = pool.add(entityOf(spawn));
        spawn.handle = entity.handle;
        m_awake.push_back(index);
        woken(entity);
    };
    for (const Cell cell : std::span(cells).first(cells[0] == cells[1] ? 1 : 2)) {
        m_ordinary.forEachIn(Rect::ofCell(cell, kCell).grown(range), wake);
        m_landmarks.forEachIn(Rect::ofCell(cell, kCell).grown(kLandmarkRange), wake);
    }
    return true;
}

EntityHandle Waker::handleOf(std::size_t piece) const
{
    const auto order = [](const Spawn& spawn) {
        return spawn.kind == Entity::Kind::Villager ? SIZE_MAX : std::size_t{spawn.source};
    };
    const auto found = std::ranges::lower_bound(m_spawns, piece, {}, order);
    return found != m_spawns.end() && order(*found) == piece ? found->handle : EntityHandle();
}

} // namespace sf
