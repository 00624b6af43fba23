#include "playback/FrameState.h"

#include "playback/StateLayout.h"

namespace sf {

FrameState FrameState::unpack(const FrameDetail& detail)
{
    using namespace layout;
    FrameState state;
    const auto read = [&](FrameDetail::Part part, auto& value) {
        ArchiveReader archive(detail.parts[part]);
        code(archive, value);
        return archive;
    };
    const auto readList = [&]<typename T>(FrameDetail::Part part, std::size_t most,
                                          const auto& codeOne, std::vector<T>& items) {
        for (ArchiveReader archive(detail.parts[part]); !archive.atEnd(); --most) {
            ArchiveReader::require(most > 0);
            codeOne(archive, items.emplace_back());
        }
    };
    const auto plain = [](ArchiveReader& archive, auto& item) { code(archive, item); };

    ArchiveReader view = read(FrameDetail::View, state.view);
    code(view, state.streaming);
    read(FrameDetail::Lights, state.lights);
    read(FrameDetail::Governor, state.governor);
    read(FrameDetail::Traffic, state.network);
    read(FrameDetail::Combat, state.combat);
    readList(FrameDetail::Draws, kMostDraws, plain, state.draws);
    readList(
        FrameDetail::Units, kMostUnits,
        [](auto& archive, UnitStatus& unit) { codeUnit(archive, unit); }, state.streaming.units);
    readList(
        FrameDetail::Roster, kMostPlayers,
        [](auto& archive, RosterEntry& member) { codeMember(archive, member); }, state.roster);
    readList(FrameDetail::Others, kMostOthers, plain, state.others);
    if (!view.atEnd()) {
        codeAppearance(view, state.view);
        for (RemotePlayer& other : state.others)
            codeAppearance(view, other);
    }
    readList(FrameDetail::RestingBodies, kMostBodies, plain, state.bodies);
    readList(FrameDetail::MovingBodies, kMostBodies, plain, state.bodies);
    ArchiveReader flags(detail.parts[FrameDetail::Flags]);
    codeFlags(flags, state.sharedFlags, state.ownFlags);

    constexpr int kFarthestCell = 4096;
    const auto inReach = [](int x, int z) {
        return x > -kFarthestCell && x < kFarthestCell && z > -kFarthestCell && z < kFarthestCell;
    };
    for (const auto& [key, status, bytes] : state.streaming.units)
        ArchiveReader::require(key.kind == UnitKey::Kind::Pieces
                                   ? key.batch() < state.streaming.batches
                                   : inReach(key.x, key.z));
    for (const DrawRecord& draw : state.draws)
        ArchiveReader::require(draw.source.kind != DrawSource::Kind::Ground ||
                               inReach(draw.source.x, draw.source.z));
    ArchiveReader::require(state.governor.targetMs >= 1 &&
                           std::ranges::is_sorted(state.streaming.units, {}, &UnitStatus::key));
    return state;
}

std::optional<std::size_t> DrawRecord::heaviestPiece(const BatchIndex& batchIndex) const
{
    if (source.kind != DrawSource::Kind::Batch || source.index() >= batchIndex.batches())
        return std::nullopt;
    return batchIndex.batch(source.index()).heaviestPiece(batchIndex.world());
}

namespace {

std::string_view nameOfEffect(Layer layer)
{
    switch (layer) {
    case Layer::Sky:
        return "The sky";
    case Layer::Sea:
        return "The sea";
    case Layer::Blobs:
        return "Blob shadows";
    case Layer::Panes:
        return "Translucent triangles";
    case Layer::Halos:
        return "Lamp halos";
    case Layer::Quads:
        return "Sparks, bars and marks";
    default:
        return "An effect";
    }
}

} // namespace

std::string DrawRecord::name(const BatchIndex* batchIndex) const
{
    using enum DrawSource::Kind;
    if (source.kind == Ground)
        return formatted("{:g} m of ground at {:g}, {:g}", source.tile().size(),
                         source.tile().area().centre().x, source.tile().area().centre().y);
    if (source.kind == Batch) {
        const std::optional<std::size_t> heaviest =
            batchIndex ? heaviestPiece(*batchIndex) : std::nullopt;
        if (!heaviest)
            return formatted("Batch {}", source.x);
        const Piece& piece = batchIndex->world().pieces[*heaviest];
        const std::size_t others = batchIndex->batch(source.index()).pieces.size() - 1;
        return formatted("{}{} at {:.0f}, {:.0f}", piece.name,
                         others > 0 ? formatted(" and {} more", others) : "", piece.anchor().x,
                         piece.anchor().y);
    }
    if (source.kind == Prefab) {
        const bool known = batchIndex && source.index() < batchIndex->world().prefabs.size();
        const std::string_view how = layer == Layer::Distant      ? ", fading"
                                     : layer == Layer::FarScatter ? ", far"
                                                                  : "";
        return formatted("{}{}",
                         known ? batchIndex->world().prefabs[source.index()].name
                               : formatted("Prefab {}", source.x),
                         how);
    }
    constexpr std::array kNames{"A part of the figures", "A part of the vehicles",
                                "The course's rings",    "Monsters and drops",
                                "The chessmen",          "Inspection lines"};
    return std::string(source.kind == Effect
                           ? nameOfEffect(layer)
                           : kNames[std::to_underlying(source.kind) - std::to_underlying(Figures)]);
}

} // namespace sf
