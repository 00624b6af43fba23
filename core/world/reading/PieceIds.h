#pragma once

#include "world/reading/WorldFiles.h"

namespace sf::reading {

/// Gives pieces the ids that pick their colours, and rows the ids that drive their jitter. One that
/// has no "id" is known by its region, prefab and name, and by how many like it come before. In
/// format 1 it is known by its position.
class PieceIds {
public:
    /// What a row's pieces take their ids from.
    struct Row {
        Seed id = 0;
        bool byPosition = false;
        std::vector<Seed> listed;
    };

    /// Both must outlive this. Pieces belong to the world's newest region.
    PieceIds(const WorldFiles& files, const World& world) : m_files(files), m_world(world) {}

    /// For a [[piece]], or an object of a scene.
    Seed ofPiece(const TomlTable& table, const Prefab& prefab, const std::string& name, Vec2 at);

    /// `start` is the row's first point on its line, plus its offset on both axes.
    Row ofRow(const TomlTable& row, Vec2 start);
    Seed inRow(const Row& row, std::size_t index, const Prefab& prefab, Vec2 at) const;

    /// Plans the upgrade that writes down a row's ids, once its pieces have been placed.
    void pinRow(const TomlTable& table, const Row& row, std::span<const Piece> pieces) const;

private:
    Seed idFrom(const std::string& text) const;
    Seed byPosition(const Prefab& prefab, Vec2 at) const;
    Seed nextOf(Seed kind) { return mixed(kind, m_counts[kind]++); }
    Seed regionSeed() const { return mixed(m_world.seed, m_world.regions.back().name); }

    const WorldFiles& m_files;
    const World& m_world;
    std::unordered_map<Seed, std::size_t> m_counts;
};

} // namespace sf::reading
