#include "profiling/StatePacker.h"

#include "playback/StateLayout.h"

namespace sf {

using layout::code;

StatePacker::StatePacker(const Runtime& runtime) : m_runtime(runtime)
{
    m_parts.reserve(FrameDetail::kParts);
    for (std::size_t part = 0; part < FrameDetail::kParts; ++part)
        m_parts.emplace_back(DetailBlock::kMostBytes / 4);
    m_lights.nearMisses.reserve(LightPool::kNearMisses);
    m_governor.decisions.reserve(layout::kMostDecisions);
}

ArchiveWriter& StatePacker::begin(FrameDetail::Part part)
{
    m_parts[part].clear();
    return m_parts[part];
}

void StatePacker::pack()
{
    const Frame& frame = m_runtime.frame();
    packView();
    m_runtime.lights().fill(m_lights);
    code(begin(FrameDetail::Lights), std::as_const(m_lights));
    m_runtime.governor().fill(m_governor, layout::kMostDecisions);
    code(begin(FrameDetail::Governor), std::as_const(m_governor));
    const NetworkStatus network = m_runtime.networkStatus();
    code(begin(FrameDetail::Traffic), network);
    code(begin(FrameDetail::Combat), *frame.combatView);

    ArchiveWriter& draws = begin(FrameDetail::Draws);
    for (const Draw& draw :
         m_runtime.lists() | std::views::join | std::views::take(layout::kMostDraws)) {
        const DrawRecord record = DrawRecord::of(draw);
        code(draws, record);
    }
    ArchiveWriter& others = begin(FrameDetail::Others);
    for (const RemotePlayer& other : frame.others)
        code(others, other);

    if (const Streamer& streamer = m_runtime.streamer(); changed(
            FrameDetail::Units, 2 * streamer.counters().changes + streamer.batchIndex().merged())) {
        ArchiveWriter& units = begin(FrameDetail::Units);
        for (const Unit& unit : streamer.units() | std::views::take(layout::kMostUnits))
            layout::codeUnit(units, unit);
    }
    if (changed(FrameDetail::Roster, m_runtime.remotePlayers().revision()))
        packRoster();
    if (changed(FrameDetail::Flags, m_runtime.story().revision())) {
        const FlagView flags = m_runtime.story().flags();
        layout::codeFlags(begin(FrameDetail::Flags), flags.shared, flags.own);
    }

    const Bodies& bodies = m_runtime.entities().bodies();
    packBodies(FrameDetail::MovingBodies, bodies.moving());
    if (changed(FrameDetail::RestingBodies,
                std::int64_t{bodies.revision()} << 20 | std::ssize(bodies.moving())))
        packBodies(FrameDetail::RestingBodies, bodies.stirred());
}

void StatePacker::packView()
{
    const Frame& frame = m_runtime.frame();
    const Streamer& streamer = m_runtime.streamer();
    const FrameState::View view{
        m_runtime.world().fingerprint, frame.camera, frame.focus, frame.time, frame.moment,
        m_runtime.without(),           frame.player, frame.look,  frame.arms, frame.rings};
    const StreamingStatus streaming{streamer.way(), streamer.ranges().build, streamer.ranges().drop,
                                    streamer.batchIndex().batches()};
    code(begin(FrameDetail::View), view);
    code(m_parts[FrameDetail::View], streaming);
}

void StatePacker::packRoster()
{
    const RemotePlayers& players = m_runtime.remotePlayers();
    ArchiveWriter& roster = begin(FrameDetail::Roster);
    for (const auto& [id, member] : players.members()) {
        const struct {
            PlayerId id;
            std::string_view name;
            Look look;
            bool muted;
        } entry{id, member.identity.name, member.identity.look, players.muted(member.account)};
        if (id != players.self())
            layout::codeMember(roster, entry);
    }
}

/// Of more than can be kept, the latest.
void StatePacker::packBodies(FrameDetail::Part part, std::span<const std::uint32_t> indices)
{
    ArchiveWriter& archive = begin(part);
    for (const std::uint32_t index : indices.last(std::min(indices.size(), layout::kMostBodies))) {
        const StrayBody stray{index, m_runtime.entities().bodies()[index].pose};
        code(archive, stray);
    }
}

} // namespace sf
