#include "room/InterestManager.h"
#include "base/Zone.h"

namespace sf {

/// Someone in sight counts as this much nearer, so that nobody flickers at the edge.
constexpr float kHysteresis = 0.92F;

/// Where moves reach the room just as a viewer's turn comes, some turns find none and others two.
/// The older of two is still sent if it is this fresh, and the newer waits for the next turn.
constexpr Seconds kStillFresh{0.135};

void InterestManager::put(const Snapshot& snapshot, Seconds now)
{
    const PlayerId player = snapshot.player;
    if (player >= m_subjects.size()) {
        m_subjects.resize(player + 1);
        m_views.resize(player + 1);
        m_toldOf.resize(player + 1);
    }
    Subject& subject = m_subjects[player];
    const Vec3 feet = snapshot.posture.feet;
    ++subject.revision;
    if (!subject.present)
        subject.arrivedAt = subject.revision;
    if (!subject.present || subject.oddEpoch != snapshot.oddEpoch) {
        m_views[player].ticksToRanking = 0;
        subject.movedAt = Seconds(-kInfinity);
    }
    m_gridIsStale = m_gridIsStale || !subject.present ||
                    cellOf(flat(feet), kNearRange) != cellOf(flat(subject.feet), kNearRange);
    subject.present = true;
    subject.oddEpoch = snapshot.oddEpoch;
    subject.feet = feet;
    if (isAboard(snapshot.posture.stance))
        subject.ownKind = snapshot.posture.ownKind;
    subject.previous = std::exchange(subject.record, snapshot.packed());
    subject.previousAt = std::exchange(subject.movedAt, now);
}

void InterestManager::remove(PlayerId player)
{
    m_subjects[player].present = false;
    m_subjects[player].weapon.reset();
    m_subjects[player].ownKind.reset();
    m_subjects[player].appearance = {};
    m_subjects[player].appearanceRevision = 0;
    m_views[player] = {};
    m_gridIsStale = true;
}

void InterestManager::setAppearance(const message::Appearance& appearance)
{
    Subject& subject = m_subjects[appearance.player];
    if (appearanceOf(appearance.player) == appearance)
        return;
    subject.appearance = appearance;
    subject.appearanceRevision = subject.appearanceRevision % UINT16_MAX + 1;
}

void InterestManager::updateGrid()
{

    if (!std::exchange(m_gridIsStale, false))
        return;
    const ZoneScope zone(Zone::Interest);
    m_grid.clear();
    for (std::size_t player = 0; player < m_subjects.size(); ++player) {
        if (m_subjects[player].present)
            m_grid.push_back({keyOf(cellOf(flat(m_subjects[player].feet), kNearRange)),
                              static_cast<PlayerId>(player)});
    }
    std::ranges::sort(m_grid, {}, &Filed::key);
}

void InterestManager::report(PlayerId viewer, Packet& packet, Seconds now)
{
    View& view = m_views[viewer];
    const Vec3 eye = m_subjects[viewer].feet;
    std::erase_if(view.watched, [&](const Watched& watched) {
        const Subject& subject = m_subjects[watched.player];
        const bool gone = !subject.present || watched.told < subject.arrivedAt ||
                          glm::distance(subject.feet, eye) * kHysteresis > kSight;
        if (gone)
            packet.add(message::Unseen{watched.player});
        return gone;
    });
    const bool ranking = --view.ticksToRanking <= 0;
    if (ranking) {
        view.ticksToRanking = kFarEvery;
        rank(viewer, packet);
    }

    m_records.clear();
    for (Watched& watched : view.watched) {
        const Subject& subject = m_subjects[watched.player];
        const bool near = glm::distance(subject.feet, eye) <= kNearRange;
        if (watched.told == subject.revision || (!near && !ranking))
            continue;
        const bool older =
            near && watched.told + 2 == subject.revision && now - subject.previousAt < kStillFresh;
        const Snapshot::Record& record = older ? subject.previous : subject.record;
        m_records.append_range(std::span(record.bytes).first(record.size));
        watched.told = older ? subject.revision - 1 : subject.revision;
    }
    if (!m_records.empty())
        packet.add(message::Moves{eye, m_records});
    // After the records, since a client keeps nothing for someone whom it does not yet see.
    for (Watched& watched : view.watched) {
        const Subject& subject = m_subjects[watched.player];
        if (std::exchange(watched.toldAppearance, subject.appearanceRevision) !=
            subject.appearanceRevision)
            packet.add(subject.appearance);
        if (watched.toldKind == subject.ownKind &&
            (!ranking || watched.toldWeapon == subject.weapon))
            continue;
        watched.toldWeapon = subject.weapon;
        watched.toldKind = subject.ownKind;
        packet.add(message::Brandished{watched.player, subject.weapon, {}, subject.ownKind});
    }
}

void InterestManager::rank(PlayerId viewer, Packet& packet)
{
    std::vector<Watched>& watched = m_views[viewer].watched;
    const Vec3 eye = m_subjects[viewer].feet;
    m_candidates.clear();
    for (const Watched& old : watched) {
        m_toldOf[old.player] = old.told;
        m_candidates.emplace_back(glm::distance(m_subjects[old.player].feet, eye) * kHysteresis,
                                  old);
    }
    forEachNear(eye, kSight, [&](PlayerId player, Vec3 feet) {
        if (player != viewer && m_toldOf[player] == 0)
            m_candidates.emplace_back(glm::distance(feet, eye), Watched{player});
    });
    const std::size_t kept = std::min(m_candidates.size(), kMostOthers);
    std::ranges::nth_element(m_candidates, m_candidates.begin() + kept, {},
                             &std::pair<float, Watched>::first);
    watched.clear();
    for (const auto& [distance, candidate] : m_candidates) {
        m_toldOf[candidate.player] = 0;
        if (watched.size() < kept)
            watched.push_back(candidate);
        else if (candidate.told != 0)
            packet.add(message::Unseen{candidate.player});
    }
}

} // namespace sf
