#pragma once

#include "view/Listing.h"

namespace sf {

/// Lists the sea: one disc that follows the camera, left out while no wet ground is in view.
class Sea {
public:
    /// Call before the first frame, and whenever the world is replaced.
    void fitTo(const World& world, MeshStore& meshes);

    /// Call for each terrain tile that is chosen for the frame, whether or not it is in view.
    void noteTile(const Listing& listing, const Unit& tile);
    void addTo(Listing& listing);

private:
    Instanced m_disc;
    float m_fieldWidth = 0;
    float m_nearestWater = kInfinity;
};

} // namespace sf
