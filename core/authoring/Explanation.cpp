#include "authoring/Explanation.h"

namespace sf {
namespace {

constexpr std::size_t kMostLampsExplained = 4;

std::string ordinal(std::size_t number)
{
    constexpr std::array kEndings{"th", "st", "nd", "rd"};
    const bool regular = number % 10 > 3 || number / 10 % 10 == 1;
    return formatted("{}{}", number, kEndings[regular ? 0 : number % 10]);
}

std::string whyQueued(const Streamer& streamer, const Unit& waiting)
{
    std::size_t tiles = 0;
    std::size_t cells = 0;
    std::array<std::size_t, kPriorities.size()> pieces{};
    for (const Unit& unit : streamer.units()) {
        if (unit.state == UnitState::Built ||
            (unit.state == UnitState::Queued && unit.turn() >= waiting.turn()))
            continue;
        if (unit.key.kind == UnitKey::Kind::Pieces)
            pieces[unit.urgency] += streamer.batchOf(unit.key).pieces.size();
        else
            ++(unit.key.kind == UnitKey::Kind::Terrain ? tiles : cells);
    }
    std::vector<std::string> ahead;
    const auto mention = [&](std::size_t count, std::string_view noun) {
        if (count > 0)
            ahead.push_back(counted(count, noun));
    };
    mention(tiles, "ground tile");
    for (const auto [count, name] : std::views::zip(pieces, kPriorityNames))
        mention(count, formatted("{} piece", name));
    mention(cells, "scatter cell");
    return ahead.empty() ? "queued, and next in line" : "queued behind " + listed(ahead);
}

std::string whyBuilt(const Streamer& streamer, UnitKey key, float distance)
{
    const Unit* unit = streamer.find(key);
    const float builds = streamer.buildDistance(key);
    const float drops = streamer.dropDistance(key);
    const float batchDistance = streamer.distanceTo(key);
    if (!unit)
        return formatted("not built: {:.0f} m away, builds at {:.0f}", distance, builds);
    if (unit->state == UnitState::Queued)
        return whyQueued(streamer, *unit);
    if (unit->state == UnitState::Building)
        return "building now, or waiting for its turn to be handed to the renderer";
    if (unit->rebuild != Rebuild::None)
        return "built, and being rebuilt after an edit";
    if (distance > builds && batchDistance <= builds)
        return formatted("built with a nearer piece of its cell, though {:.0f} m away", distance);
    return formatted("{}: {:.0f} m away, drops at {:.0f}", distance > builds ? "kept" : "built",
                     distance, drops);
}

std::string whyDrawn(const Frame& frame, const Prefab& prefab, const Piece& piece, const Unit& unit,
                     float range)
{
    const float fromFocus = glm::distance(piece.anchor(), frame.focus) - piece.radius;
    if (!prefab.landmark && fromFocus >= range)
        return formatted("not drawn: it has faded away by {:.0f} m", range);
    if (prefab.triangles[unit.detail] == 0)
        return "not drawn: it has nothing at this detail level";
    if (!Frustum(frame.camera.viewProjection()).sees(piece.bounds))
        return unit.drawn && !prefab.instanced
                   ? "out of view, but drawn with a piece of its cell that is in view"
                   : "not drawn: out of view";
    return formatted("drawn at {} detail, {}: its batch is {} {:.0f} m of the camera",
                     unit.detail == Detail::Near ? "near" : "far",
                     counted(prefab.triangles[unit.detail], "triangle"),
                     unit.detail == Detail::Near ? "within" : "not within",
                     frame.quality.detailDistance);
}

std::string whyLit(const Runtime& runtime, std::size_t lamp)
{
    const auto& held = runtime.lights().lightSlots();
    const auto slot = std::ranges::find(held, std::optional(lamp), &LightPool::Slot::next);
    if (slot != held.end())
        return formatted("holds slot {}", slot - held.begin() + 1);
    const LightPool::Standing standing = runtime.lights().standingOf(lamp);
    const float distance = glm::length(flat(standing.offset));
    if (standing.rank == 0)
        return formatted("no slot: {:.0f} m away, competes within {:.0f}", distance,
                         LightPoolRules().searchRadius);
    // Lamps hang a little above the eye as a rule, which explains nothing.
    constexpr float kSameLevel = 2;
    std::string text =
        formatted("no slot: ranked {}, {:.0f} m away", ordinal(standing.rank), distance);
    if (std::abs(standing.offset.y) > kSameLevel)
        text += formatted(", {:.0f} m {}", std::abs(standing.offset.y),
                          standing.offset.y < 0 ? "below" : "above");
    return text + (standing.walled ? ", behind a wall" : "");
}

} // namespace

std::size_t bytesOf(const World& world, const Piece& piece)
{
    const Prefab& prefab = world.prefabs[piece.prefab];
    return prefab.instanced ? sizeof(Instance) : prefab.bytes;
}

PieceFigures figuresOf(const Streamer& streamer, std::size_t index)
{
    const World& world = streamer.world();
    const Piece& piece = world.pieces[index];
    const std::size_t batch = streamer.batchIndex().batchOf(index);
    const Streamer::BatchRecord& record = streamer.recordOf(batch);
    PieceFigures figures{streamer.stateOf(UnitKey::pieces(batch)),
                         std::max(streamer.way().distanceTo(piece.anchor()) - piece.radius, 0.0F),
                         world.trianglesOf(world.prefabs[piece.prefab]), bytesOf(world, piece)};
    if (record.builds > 0) {
        figures.buildMs =
            record.buildMs * std::min(1.0F * figures.bytes / std::max(record.bytes, 1UZ), 1.0F);
        figures.rebuilds = record.builds - 1;
    }
    return figures;
}

float RegionLoad::shareOf(const Region::Budget& budget) const
{
    return std::max(1.0F * triangles / std::max<std::int64_t>(budget.triangles, 1),
                    bytes / std::max(budget.mebibytes * (1 << 20), 1.0F));
}

std::vector<RegionLoad> regionLoads(const World& world)
{
    std::vector<RegionLoad> loads(world.regions.size());
    for (const Piece& piece : world.pieces) {
        loads[piece.region].triangles += world.trianglesOf(world.prefabs[piece.prefab]);
        loads[piece.region].bytes += bytesOf(world, piece);
    }
    return loads;
}

std::vector<std::string> explain(const Runtime& runtime, std::size_t index)
{
    const Streamer& streamer = runtime.streamer();
    const World& world = runtime.world();
    const Piece& piece = world.pieces[index];
    const UnitKey key = UnitKey::pieces(streamer.batchIndex().batchOf(index));
    std::vector reasons = explainEntity(runtime, index);
    const bool anyStands = reasons.empty() || world.prefabs[piece.prefab].triangles.near > 0;
    if (anyStands)
        reasons.push_back(whyBuilt(streamer, key, figuresOf(streamer, index).distance));
    if (anyStands && streamer.stateOf(key) == UnitState::Built)
        reasons.push_back(whyDrawn(runtime.frame(), world.prefabs[piece.prefab], piece,
                                   *streamer.find(key), streamer.buildDistance(key)));
    const auto lamps = std::ranges::equal_range(world.lamps, index, {}, &Lamp::piece);
    for (const Lamp& lamp : lamps | std::views::take(kMostLampsExplained)) {
        const auto number = static_cast<std::size_t>(&lamp - world.lamps.data());
        reasons.push_back(formatted("lamp #{}, {}", number + 1, whyLit(runtime, number)));
    }
    if (lamps.size() > kMostLampsExplained)
        reasons.push_back("and " + counted(lamps.size() - kMostLampsExplained, "more lamp"));
    return reasons;
}

} // namespace sf
