#include "entities/Entity.h"

namespace sf {

void EntityPool::reserve(std::size_t count)
{
    m_entities.reserve(count);
    m_places.reserve(count);
    m_spare.reserve(count);
}

Entity& EntityPool::add(const Entity& entity)
{
    if (m_spare.empty()) {
        m_spare.push_back(m_places.size());
        m_places.emplace_back();
        m_spare.reserve(m_places.capacity());
    }
    m_places[m_spare.back()] = m_entities.size();
    Entity& added = m_entities.emplace_back(entity);
    added.handle = {m_spare.back(), ++m_generation};
    m_spare.pop_back();
    return added;
}

void EntityPool::remove(EntityHandle handle)
{
    Entity* entity = find(handle);
    if (!entity)
        return;
    *entity = m_entities.back();
    m_places[entity->handle.slot] = m_places[handle.slot];
    m_entities.pop_back();
    m_spare.push_back(handle.slot);
}

const Entity* EntityPool::find(EntityHandle handle) const
{
    if (handle.slot >= m_places.size() || m_places[handle.slot] >= m_entities.size())
        return nullptr;
    const Entity& entity = m_entities[m_places[handle.slot]];
    return entity.handle == handle ? &entity : nullptr;
}

} // namespace sf
