#pragma once

#include "view/Patches.h"

namespace sf {

/// Lists the monsters, with their health bars, and the items that lie about or are held.
class Menagerie {
public:
    static constexpr std::size_t kMostDraws = kBreedCount + kItemCount + 1;

    explicit Menagerie(MeshStore& meshes);

    /// Before `addTo`.
    void hold(Weapon weapon, const Mat4& grip);

    void addTo(Listing& listing, Patches& patches);

private:
    void addFoe(Listing& listing, Patches& patches, const Foe& foe);
    void addLimbs(const Foe& foe, const Mat4& root, Vec4 tint);
    void addDrop(const Listing& listing, Patches& patches, const Drop& drop);

    std::array<Instanced, kBreedCount> m_bodies;
    std::array<Instanced, kBreedCount> m_casters;
    Instanced m_paws;
    std::array<Instanced, kItemCount> m_items;
    Box m_bounds; ///< Of all that this frame shows of them.
};

} // namespace sf
