#pragma once

#include "world/reading/PrefabReader.h"

namespace sf::reading {

/// Fills a world's prefabs: its own, those of the island that it uses, and its scenes' objects.
class PrefabLibrary {
public:
    /// Both must outlive the library.
    PrefabLibrary(const WorldFiles& files, World& world);

    const Palette& palette() const { return m_own.palette(); }

    /// The indices of the prefabs that the table's "prefab" names.
    std::vector<std::size_t> namedIn(const TomlTable& table);

    /// The index of the prefab for an object of the scene in `table`. Its one part is the
    /// model, moved if need be so that the prefab's origin is under it.
    std::size_t forObject(const TomlTable& table, const gltf::Imported::Object& object);

    /// Makes the prefab that the table names the look of a breed, and sizes the breed to it.
    void lendTo(BreedRules& breed, const TomlTable& table);

    /// Where a prefab is written. It must not be a limb or an object of a scene.
    TomlTable tableOf(const Prefab& prefab) const { return m_own.tableOf(prefab.name); }

    /// Once all pieces are placed: packs the textures, and chooses what to instance.
    void finish();

private:
    std::size_t indexOf(const Prefab& design);
    PrefabReader* islandPrefabs();
    void findParticles();
    void findWear();
    void findIcons();
    void packTextures();
    void chooseInstanced();
    void refuseWhatCannotBeHeld() const;

    const WorldFiles& m_files;
    World& m_world;
    PrefabReader m_own;
    std::optional<WorldFiles> m_islandFiles;
    std::optional<PrefabReader> m_island;
    std::map<const Prefab*, std::size_t> m_indices;
    std::map<std::pair<ModelPtr, bool>, std::size_t> m_objects; ///< By model, and by whether solid.
};

} // namespace sf::reading
