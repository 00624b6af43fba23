#pragma once

#include "game/Figure.h"
#include "game/Skeleton.h"
#include "game/VehicleMeshes.h"
#include "view/Menagerie.h"
#include "view/Sea.h"

namespace sf {

/// Lists what moves: the player, others, villagers, monsters, vehicles and the rings of a course.
class Actors {
public:
    static constexpr std::size_t kMostDraws =
        2 * (kFigureParts.size() + kVehicleParts.size()) + Menagerie::kMostDraws + 1;

    Actors(WorldPtr world, MeshStore& meshes);

    void replaceWorld(WorldPtr world);
    void addTo(Listing& listing, const Sea& sea, Patches& patches);

private:
    struct Tables {
        Instanced seen;
        Instanced casting;
    };

    void addPlayer(Listing& listing, Patches& patches);
    void addOthers(Listing& listing, Patches& patches);
    void addVillagers(Listing& listing);

    /// Near detail is for a figure that is close, and then only if `mayBeNear`.
    void addFigure(Listing& listing, const AvatarPose& pose, const Mat4& root, const Look& look,
                   const Arms& arms = {}, bool mayBeNear = true);
    void addNear(const Skeleton& skeleton, const Mat4& root, const Look& look);
    void addFar(const Skeleton& skeleton, const Mat4& root, const Look& look,
                Instanced Tables::* pass);
    void addVehicle(Listing& listing, VehicleKind kind, const VehiclePose& pose);
    void addCarFittings(const VehiclePose& pose, float seconds);
    void addRings(Listing& listing);

    Tables& of(FigurePart part) { return m_figure[std::to_underlying(part)]; }
    Tables& of(VehiclePart part) { return m_vehicles[std::to_underlying(part)]; }

    WorldPtr m_world;
    SpatialGrid m_crowds{kCellSize};
    std::array<Tables, kFigureParts.size()> m_figure;
    std::array<Tables, kVehicleParts.size()> m_vehicles;
    Instanced m_rings;
    Menagerie m_menagerie;
    std::vector<std::pair<float, const Other*>> m_others; ///< Scratch, with distances.
    Box m_bounds;                                         ///< Of all that this frame shows of them.
};

} // namespace sf
