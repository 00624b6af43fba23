#include "pilots/SoakTour.h"

#include "pilots/CombatPilot.h"
#include "pilots/HandlingPilot.h"
#include "pilots/RoutePilot.h"

namespace sf {

using namespace std::chrono_literals;

SoakTour::SoakTour(Commands commands) : m_commands(commands)
{
    const World& world = m_runtime.world();
    const auto handling = [commands] { return std::make_unique<HandlingPilot>(commands); };
    for (const Place& place : world.places)
        m_legs.push_back({place, 5s, handling});
    std::set<std::size_t> regions;
    for (const std::size_t body : world.bodies) {
        constexpr std::size_t kMostRegions = 3;
        const Piece& piece = world.pieces[body];
        if (regions.size() < kMostRegions && regions.insert(piece.region).second)
            m_legs.push_back(
                {{.at = world.bounds().nearestTo(piece.anchor() + Vec2(0, piece.radius + 1))},
                 8s,
                 handling});
    }
    for (const Route& route : world.routes) {
        m_legs.push_back({RoutePilot::startOf(route), route.by ? 30s : 8s,
                          [route] { return std::make_unique<RoutePilot>(route); }});
    }
    for (const Wilds& wilds : world.wilds) {
        m_legs.push_back(
            {wilds.gate, 50s, [commands] { return std::make_unique<CombatPilot>(commands); }});
    }
}

void SoakTour::advance()
{
    // The room's answer to a travel must have come before a pilot sets off.
    constexpr Seconds kAnswerWithin = 1s;
    if (!m_runtime.placed() || m_runtime.loading())
        return;
    const Seconds spent = m_runtime.realTime() - m_beganAt;
    if (!m_leg || spent >= m_leg->length) {
        m_leg = &m_legs[m_travels++ % m_legs.size()];
        m_beganAt = m_runtime.realTime();
        m_commands.setPilot(nullptr);
        m_pilot.reset();
        m_commands.travelTo(m_leg->start);
    } else if (spent >= kAnswerWithin && !m_pilot) {
        m_pilot = m_leg->makePilot();
        m_commands.setPilot(m_pilot.get());
    }
}

} // namespace sf
