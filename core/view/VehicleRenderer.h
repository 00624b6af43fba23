#pragma once

#include "view/DrawListBuilder.h"

namespace sf {

/// Fills the instance tables of vehicles: for each kind a body, a wheel or propeller, and a flame.
class VehicleRenderer {
public:
    static constexpr std::size_t kMostDraws = 3 * kMostVehicleKinds;

    void replaceContent(const Content& content, MeshStore& meshes);
    /// Returns the bounds of what shows of it.
    Box add(DrawListBuilder& builder, const World& world, const VehicleState& vehicle);

    /// Of a ball that holds the vehicle and its shadow, round the point 1 m above its origin.
    float radiusOf(VehicleKind kind) const { return m_radii[std::to_underlying(kind)]; }
    InstancedSet& tables() { return m_tables; }

private:
    enum Part { Body, Rotor, Flame };

    InstancedSet::Entry& of(VehicleKind kind, Part part)
    {
        return m_tables[3UZ * std::to_underlying(kind) + part];
    }
    void addCarFittings(VehicleKind kind, const CarHandling& car, const VehiclePose& pose,
                        float seconds);

    InstancedSet m_tables;
    std::array<float, kMostVehicleKinds> m_radii{};
};

} // namespace sf
