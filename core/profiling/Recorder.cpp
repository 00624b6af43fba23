#include "profiling/Recorder.h"

namespace sf {
namespace {

/// Names a batch by its heaviest piece.
void describe(FixedString& text, const World& world, const Batch& batch)
{
    const Piece& piece = world.pieces[batch.heaviestPiece(world)];
    text.append("{} in {}", piece.name, world.regions[piece.region].name);
    if (batch.pieces.size() > 1)
        text.append(" and {} smaller", batch.pieces.size() - 1);
}

} // namespace

Recorder::Recorder(const Runtime& runtime, ZoneLog::Clock::time_point start)
    : m_runtime(runtime), m_zones(start)
{
    m_inFlight.reserve(1 + LightPool::kSlots);
    followWorld();
}

void Recorder::followWorld()
{
    m_state.forget();
    const World& world = m_runtime.world();
    if (m_now > Seconds::zero())
        note(Source::Streaming, FixedString("The world was read again"));
    m_header.places.clear();
    for (const Place& place : world.places)
        m_header.places.push_back({place.name, place.at});
    SubjectIndex subjects(m_header.subjects);
    m_subjects.clear();
    for (const Prefab& prefab : world.prefabs)
        m_subjects.push_back(subjects.of({Subject::Kind::Prefab, prefab.name}));
    for (const Region& region : world.regions)
        m_subjects.push_back(subjects.of({Subject::Kind::Region, region.name}));
    m_triangles.resize(m_subjects.size());
    m_lamps = {};
}

void Recorder::notePresented()
{
    const ZoneScope zone(Zone::Record);
    m_state.pack();
}

void Recorder::noteHandedOver()
{
    m_inFlight.clear();
    noteUploads();
    noteLights();

    m_stateInFlight = m_state.packed();
    m_zones.clear();
    takeZones(ZoneThread::Gui);
}

std::optional<float> Recorder::takeZones(ZoneThread thread)
{
    const std::shared_ptr<ZoneLog>& log = m_logs[std::to_underlying(thread)];
    return log ? std::optional(m_zones.add(thread, *log)) : std::nullopt;
}

void Recorder::discardZones()
{
    for (const std::shared_ptr<ZoneLog>& log : m_logs) {
        if (log)
            log->drain([](const ZoneLog::Entry&) {});
    }
}

void Recorder::noteShown(FrameRecord& record)
{
    takeZones(ZoneThread::Render);
    takeZones(ZoneThread::Gpu);
    record.workerMs = takeZones(ZoneThread::Worker).value_or(0);
    record.roomMs = takeZones(ZoneThread::Room);
}

void Recorder::observe()
{
    const ZoneScope zone(Zone::Record);
    const FrameRecord& frame = m_runtime.history().newest();
    m_now = frame.time;
    keepDetail();
    if (frame.judged()) {
        constexpr Seconds kShortestPause{1};
        const Seconds began = m_now - Seconds(frame.frameMs / 1000);
        if (const Seconds pause = began - std::exchange(m_playedTo, m_now); pause > kShortestPause)
            m_pauses.push({began, pause});
    }
    for (const FrameEvent& event : m_inFlight)
        note(event.source, event.text);
    m_inFlight.clear();
    noteNetwork();
    const Governor& governor = m_runtime.governor();
    for (const Decision& decision : governor.log().unseen(m_decisionsSeen))
        note(Source::Governor, FixedString(governor.describe(decision)));
    if (frame.judged() && m_now - m_sightedAt >= kSightEvery)
        takeSights();
}

void Recorder::keepDetail()
{
    auto& [detail, versions] = m_stateInFlight;
    detail.time = m_now;
    detail.parts[FrameDetail::Zones] = m_zones.bytes();
    FrameDetail::PartSet same;
    for (std::size_t part = 0; part < FrameDetail::kParts; ++part)
        same[part] = part != FrameDetail::Zones && versions[part] == m_versionsKept[part];
    if (m_details.add(detail, same))
        m_versionsKept = versions;
}

Seconds Recorder::startOfLast(Seconds play) const
{
    Seconds start = m_playedTo - play;
    for (std::size_t index = m_pauses.size(); index > 0 && m_pauses[index - 1].first > start;
         --index)
        start -= m_pauses[index - 1].second;
    return start;
}

Timeline Recorder::timeline() const
{
    const Timeline all{&m_header, m_runtime.history().all(), m_events.all(), {}, m_sights.all(),
                       &m_details};
    return all.between(startOfLast(kKept));
}

void Recorder::noteUploads()
{
    const Streamer& streamer = m_runtime.streamer();
    const Streamer::Counters& counters = streamer.counters();
    if (counters.arrived == 0)
        return;
    const UnitKey key = counters.largestArrival;
    FixedString text("Upload of ");
    if (key.kind == UnitKey::Kind::Pieces) {
        describe(text, m_runtime.world(), streamer.batchOf(key));
    } else {
        const Vec2 centre = key.area().centre();
        text.append("{} at {:.0f}, {:.0f}",
                    key.kind == UnitKey::Kind::Terrain ? "ground" : "plants", centre.x, centre.y);
    }
    if (counters.arrived > 1)
        text.append(", with {} more", counters.arrived - 1);
    m_inFlight.push_back({{}, Source::Streaming, text});
}

void Recorder::noteLights()
{
    const World& world = m_runtime.world();
    for (std::size_t slot = 0; slot < m_lamps.size(); ++slot) {
        const std::optional<std::size_t> lamp = m_runtime.lights().lightSlots()[slot].lamp;
        if (std::exchange(m_lamps[slot], lamp) != lamp && lamp) {
            m_inFlight.push_back(
                {{},
                 Source::Lights,
                 FixedString().append("Slot {} went to {}", slot + 1,
                                      world.pieces[world.lamps[*lamp].piece].name)});
        }
    }
}

void Recorder::noteNetwork()
{
    const bool joined = m_runtime.client().shared() && m_runtime.client().joined();
    if (std::exchange(m_joined, joined) != joined)
        note(Source::Network, FixedString(joined ? "Joined the room" : "Left or lost the room"));
    const std::size_t members = m_runtime.remotePlayers().members().size();
    if (std::exchange(m_members, members) != members && joined)
        note(Source::Network, FixedString().append("Players in the room: {}", members));
}

void Recorder::takeSights()
{
    m_sightedAt = m_now;
    std::ranges::fill(m_triangles, 0);
    const std::size_t prefabs = m_runtime.world().prefabs.size();
    m_runtime.culler().tally(m_runtime.streamer(), std::span(m_triangles).first(prefabs),
                             std::span(m_triangles).subspan(prefabs));
    for (std::uint32_t subject = 0; subject < m_triangles.size(); ++subject) {
        if (m_triangles[subject] > 0)
            m_sights.push({m_now, m_subjects[subject], m_triangles[subject]});
    }
}

} // namespace sf
