#pragma once

#include "geometry/Mesh.h"

namespace sf {

/// A body's first dye is its paint and its second is its trim. Fronts face north.
enum class VehiclePart : std::uint8_t { CarBody, Wheel, Flame, PlaneBody, Propeller };
constexpr std::array kVehicleParts{VehiclePart::CarBody, VehiclePart::Wheel, VehiclePart::Flame,
                                   VehiclePart::PlaneBody, VehiclePart::Propeller};

// Where things are fixed to the bodies.
constexpr Vec3 kCarSeat{-0.38F, 0.66F, 0.3F};
constexpr Vec3 kCarExhaust{0.45F, 0.5F, 2};
constexpr Vec3 kPlaneSeat{0, 1.32F, 0.1F};
constexpr Vec3 kPlaneNose{0, 1.4F, -2.72F};

Mesh vehicleMesh(VehiclePart part);

} // namespace sf
