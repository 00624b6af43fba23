#include "profiling/Recorder.h"

namespace sf {
namespace {

/// Names a batch by its heaviest piece.
void describe(FixedString& text, const World& world, const Batch& batch)
{
    const Piece& piece = world.pieces[std::ranges::max(batch.pieces, {}, [&](std::size_t index) {
        return world.prefabs[world.pieces[index].prefab].triangles.near;
    })];
    text.append("{} in {}", piece.name, world.regions[piece.region].name);
    if (batch.pieces.size() > 1)
        text.append(" and {} smaller", batch.pieces.size() - 1);
}

} // namespace

void Recorder::followWorld()
{
    const World& world = m_runtime.world();
    if (m_now > Seconds::zero())
        note(Source::Streaming, FixedString("The world was read again"));
    m_header.places.clear();
    for (const Place& place : world.places)
        m_header.places.push_back({place.name, place.at});
    std::map<Subject, std::uint32_t> known;
    for (const Subject& subject : m_header.subjects)
        known.emplace(subject, known.size());
    m_subjects.clear();
    const auto add = [&](const Subject& subject) {
        const auto [entry, isNew] = known.try_emplace(subject, known.size());
        if (isNew)
            m_header.subjects.push_back(subject);
        m_subjects.push_back(entry->second);
    };
    for (const Prefab& prefab : world.prefabs)
        add({Subject::Kind::Prefab, prefab.name});
    for (const Region& region : world.regions)
        add({Subject::Kind::Region, region.name});
    m_triangles.resize(m_subjects.size());
    m_lamps = {};
}

void Recorder::notePresented()
{
    m_inFlight.clear();
    noteUploads();
    noteLights();
}

void Recorder::observe()
{
    const FrameRecord& frame = m_runtime.history().newest();
    m_now = frame.time;
    m_playedTo = frame.judged() ? m_now : m_playedTo;
    for (const FrameEvent& event : m_inFlight)
        note(event.source, event.text);
    m_inFlight.clear();
    noteNetwork();
    const Governor& governor = m_runtime.governor();
    const RingBuffer<Decision>& log = governor.log();
    for (std::size_t index = log.indexAfter(m_decisionsSeen); index < log.size(); ++index)
        note(Source::Governor, FixedString(governor.describe(log[index])));
    m_decisionsSeen = log.pushed();
    if (frame.judged() && m_now - m_sightedAt >= kSightEvery)
        takeSights();
}

Timeline Recorder::timeline() const
{
    const Timeline all{&m_header, m_runtime.history().all(), m_events.all(), {}, m_sights.all()};
    return all.between(m_playedTo - kKept);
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
