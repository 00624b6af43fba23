#pragma once

#include "runtime/CameraDirector.h"
#include "view/SunShadow.h"

namespace sf {

/// Lights a frame: the daylight, the lamps and effects in the eight slots, and the sun's shadow.
class Lighting {
public:
    explicit Lighting(WorldPtr world) : pool(std::move(world)) {}

    /// Needs the frame's camera and hour.
    void present(Frame& frame, const Simulation& game, const CameraDirector& director,
                 Seconds elapsed);

    /// The part of that which follows from the slots and the atmosphere.
    void shine(Frame& frame, const World& world, std::span<const LightPool::Slot> held);

    LightPool pool;
    SunShadow shadow;

private:
    void lendSlots(const Frame& frame, const Simulation& game, const CameraDirector& director);

    std::array<std::optional<std::size_t>, LightPool::kMostBorrowed> m_loans; ///< Slots.
};

} // namespace sf
