#include "profiling/StatePacker.h"

#include "playback/StateLayout.h"

namespace sf {

using layout::code;

StatePacker::StatePacker(const Runtime& runtime) : m_runtime(runtime)
{
    constexpr std::size_t kLargestPart = DetailBlock::kMostBytes / 4;
    for (const FrameDetail::Part part :
         {FrameDetail::Units, FrameDetail::Roster, FrameDetail::Flags, FrameDetail::RestingBodies})
        m_large.try_emplace(part, kLargestPart, kLargestPart);
    m_lights.nearMisses.reserve(LightPool::kNearMisses);
    m_governor.decisions.reserve(layout::kMostDecisions);
}

void StatePacker::packSmall(FrameDetail::Part part, const auto& write)
{
    const std::size_t start = m_small.bytes().size();
    write(m_small);
    m_packed.detail.parts[part] = m_small.bytes().substr(std::min(start, m_small.bytes().size()));
    ++m_packed.versions[part];
}

void StatePacker::packLarge(FrameDetail::Part part, std::int64_t revision, const auto& write)
{
    if (std::exchange(m_revisions[part], revision) == revision)
        return;
    auto& [latest, earlier] = m_large.at(part);
    std::swap(latest, earlier);
    latest.clear();
    write(latest);
    m_packed.detail.parts[part] = latest.bytes();
    ++m_packed.versions[part];
}

void StatePacker::pack()
{
    const Frame& frame = m_runtime.frame();
    const Streamer& streamer = m_runtime.streamer();
    const Bodies& bodies = m_runtime.entities().bodies();
    const auto whole = [](const auto& value) {
        return [&value](ArchiveWriter& archive) { code(archive, value); };
    };
    std::swap(m_small, m_earlierSmall);
    m_small.clear();
    m_runtime.lights().fill(m_lights);
    m_runtime.governor().fill(m_governor, layout::kMostDecisions);

    packSmall(FrameDetail::View, [&](ArchiveWriter& archive) { packView(archive); });
    packSmall(FrameDetail::Lights, whole(m_lights));
    packSmall(FrameDetail::Governor, whole(m_governor));
    packSmall(FrameDetail::Traffic, whole(m_runtime.networkStatus()));
    packSmall(FrameDetail::Combat, whole(*frame.combatView));
    packSmall(FrameDetail::Draws, [&](ArchiveWriter& archive) {
        for (const Draw& draw :
             m_runtime.lists() | std::views::join | std::views::take(layout::kMostDraws))
            whole(DrawRecord::of(draw))(archive);
    });
    packSmall(FrameDetail::Others, [&](ArchiveWriter& archive) {
        for (const RemotePlayer& other : frame.others)
            code(archive, other);
    });
    packSmall(FrameDetail::MovingBodies,
              [&](ArchiveWriter& archive) { packBodies(archive, bodies.moving()); });

    packLarge(FrameDetail::Units, 2 * streamer.counters().changes + streamer.batchIndex().merged(),
              [&](ArchiveWriter& archive) {
                  for (const Unit& unit : streamer.units() | std::views::take(layout::kMostUnits))
                      layout::codeUnit(archive, unit);
              });
    packLarge(FrameDetail::Roster, m_runtime.remotePlayers().revision(),
              [&](ArchiveWriter& archive) { packRoster(archive); });
    packLarge(FrameDetail::Flags, m_runtime.story().revision(), [&](ArchiveWriter& archive) {
        const FlagView flags = m_runtime.story().flags();
        layout::codeFlags(archive, flags.shared, flags.own);
    });
    packLarge(FrameDetail::RestingBodies,
              std::int64_t{bodies.revision()} << 20 | std::ssize(bodies.moving()),
              [&](ArchiveWriter& archive) { packBodies(archive, bodies.stirred()); });
}

void StatePacker::packView(ArchiveWriter& archive) const
{
    const Frame& frame = m_runtime.frame();
    const Streamer& streamer = m_runtime.streamer();
    const FrameState::View view{m_runtime.world().fingerprint,
                                frame.camera,
                                frame.focus,
                                frame.time,
                                frame.moment,
                                m_runtime.without(),
                                frame.player,
                                frame.look,
                                frame.arms,
                                frame.rings,
                                frame.outfit,
                                frame.weather};
    const StreamingStatus streaming{streamer.way(), streamer.ranges().build, streamer.ranges().drop,
                                    streamer.batchIndex().batches()};
    code(archive, view);
    code(archive, streaming);
    layout::codeAppearance(archive, view);
    for (const RemotePlayer& other : frame.others)
        layout::codeAppearance(archive, other);
}

void StatePacker::packRoster(ArchiveWriter& archive) const
{
    const RemotePlayers& players = m_runtime.remotePlayers();

    for (const auto& [id, member] : players.members()) {
        const struct {
            PlayerId id;
            std::string_view name;
            Look look;
            bool muted;
        } entry{id, member.identity.name, member.identity.look, players.muted(member.account)};
        if (id != players.self())
            layout::codeMember(archive, entry);
    }
}

/// Of more than can be kept, the latest.
void StatePacker::packBodies(ArchiveWriter& archive, std::span<const std::uint32_t> indices) const
{
    for (const std::uint32_t index : indices.last(std::min(indices.size(), layout::kMostBodies))) {
        const StrayBody stray{index, m_runtime.entities().bodies()[index].pose};
        code(archive, stray);
    }
}

} // namespace sf
