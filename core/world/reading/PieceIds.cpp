#include "world/reading/PieceIds.h"
#include "world/PieceId.h"

#include <charconv>

namespace sf::reading {
namespace {

std::string quotedId(Seed id)
{
    return '"' + textOfPieceId(id) + '"';
}

} // namespace

Seed PieceIds::ofPiece(const TomlTable& table, const Prefab& prefab, const std::string& name,
                       Vec2 at)
{
    // Counted even if it has an id, so that giving it one changes no other.
    const Seed counted = nextOf(mixed(mixed(mixed(regionSeed(), prefab.name), 0), name));
    if (table.has("id"))
        return idFrom(table.text("id"));
    const Seed id = m_files.formatOf(table) == 1 ? byPosition(prefab, at) : counted;
    if (prefab.variesInColour() && !m_files.inherited(table))
        m_files.loader().planUpgrade(
            [&] { return table.insertingBefore("prefab", "id = " + quotedId(id)); });
    return id;
}

PieceIds::Row PieceIds::ofRow(const TomlTable& row, Vec2 start)
{
    Row ids{.id = nextOf(mixed(mixed(regionSeed(), 1), row.texts("prefab").front())),
            .byPosition = m_files.formatOf(row) == 1 && !row.has("id")};
    if (row.has("ids") && !row.has("id"))
        row.refuse("ids", "a row with 'ids' needs an 'id' too, for the pieces beyond them");
    if (row.has("id"))
        ids.id = idFrom(row.text("id"));
    else if (ids.byPosition)
        ids.id = mixed(m_world.seed, cellOf(start, 0.1F));
    for (const std::string& text : row.has("ids") ? row.texts("ids") : std::vector<std::string>())
        ids.listed.push_back(idFrom(text));
    return ids;
}

Seed PieceIds::inRow(const Row& row, std::size_t index, const Prefab& prefab, Vec2 at) const
{
    if (index < row.listed.size())
        return row.listed[index];
    return row.byPosition ? byPosition(prefab, at) : mixed(mixed(row.id, "piece"), index);
}

void PieceIds::pinRow(const TomlTable& table, const Row& row, std::span<const Piece> pieces) const
{
    if (table.has("id") || m_files.inherited(table))
        return;
    AssetLoader& loader = m_files.loader();
    const bool varies = std::ranges::any_of(
        pieces, [&](const Piece& piece) { return m_world.prefabs[piece.prefab].variesInColour(); });
    if (varies || table.has("jitter"))
        loader.planUpgrade(
            [&] { return table.insertingBefore("prefab", "id = " + quotedId(row.id)); });
    if (!varies || !row.byPosition)
        return;
    loader.planUpgrade([&] {
        const std::string all =
            listed(pieces, [](const Piece& piece) { return quotedId(piece.id); });
        return table.insertingBefore("prefab", "ids = [" + all + "]");
    });
}

Seed PieceIds::idFrom(const std::string& text) const
{
    return pieceIdFrom(text, m_world.seed);
}

Seed PieceIds::byPosition(const Prefab& prefab, Vec2 at) const
{
    const Placement& frame = m_world.regions.back().frame;
    return mixed(mixed(regionSeed(), prefab.name),
                 cellOf(turned(at - flat(frame.position), -frame.turn) + 0.005F, 0.01F));
}

} // namespace sf::reading
