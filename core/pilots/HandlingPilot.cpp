#include "pilots/HandlingPilot.h"

namespace sf {

MoveInput HandlingPilot::steer(LocalPlayer& player)
{
    constexpr int kStepsToAnAction = 15;
    constexpr int kMostStepsToAThing = 240;
    constexpr float kNear = 2;
    const Vec3 feet = player.pose().avatar.feet;
    const Entity* thing = nearestUntried(feet);
    const Vec2 way = thing ? flat(thing->transform.position - feet) : Vec2();
    const bool near = glm::length(way) < kNear;
    const bool busy = m_runtime.story().conversation() || m_runtime.entities().bodies().carried();
    const bool handled =
        ++m_steps % kStepsToAnAction == 0 && (near || busy) && handleWhatIsOffered();
    if (thing && ((handled && !busy) || m_steps > kMostStepsToAThing)) {
        m_tried.insert(thing->source);
        m_steps = 0;
    }
    if (way == Vec2())
        return {};
    m_heading = turnedTowards(m_heading, headingOf(way), 0.05F);
    return {glm::normalize(way), !near};
}

const Entity* HandlingPilot::nearestUntried(Vec3 feet) const
{
    const World& world = m_runtime.world();
    const Entity* nearest = nullptr;
    float least = EntitySystem::kSolidWithin;
    for (const Entity& entity : m_runtime.entities().pool().all()) {
        const float distance = glm::distance(entity.transform.position, feet);
        if (!entity.ofPiece() || distance >= least || m_tried.contains(entity.source))
            continue;
        const Piece& piece = world.pieces[entity.source];
        if (piece.body || (piece.thing && !world.story.things[*piece.thing].uses.empty())) {
            nearest = &entity;
            least = distance;
        }
    }
    return nearest;
}

bool HandlingPilot::handleWhatIsOffered()
{
    using enum Interaction;
    m_commands.closeShop();
    const Interaction offer = m_runtime.offer().kind;
    if (offer == Use || offer == Answer || (offer == PickUp && m_tried.size() % 2 == 0))
        m_commands.perform(Action::Use);
    else if (offer == PickUp || offer == PutDown)
        m_commands.perform(Action::Strike);
    else
        return false;
    return true;
}

} // namespace sf
