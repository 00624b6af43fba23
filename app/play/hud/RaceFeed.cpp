#include "play/hud/RaceFeed.h"

#include "text/Format.h"
#include "text/PlainText.h"

namespace sf {

const message::RaceResult* ownResultIn(const Runtime& runtime)
{
    const RingBuffer<message::RaceResult>& results = runtime.races().results();
    for (std::size_t index = 0; index < results.size(); ++index) {
        if (runtime.client().welcome() &&
            results[index].player == runtime.client().welcome()->player)
            return &results[index];
    }
    return nullptr;
}

RaceFeed::RaceFeed(Hud& hud, const Runtime& runtime) : m_hud(hud), m_runtime(runtime)
{
    connect(&m_refresh, &QTimer::timeout, this, &RaceFeed::refresh);
    m_refresh.start(std::chrono::milliseconds(100));
}

void RaceFeed::refresh()
{
    constexpr Seconds kGoShownFor{0.9};
    constexpr Seconds kResultsShownFor{12};
    const RaceClient& races = m_runtime.races();
    const bool racing = races.racing() && m_runtime.journal().isRace(races.race()->goal);
    if (racing && races.countingDown())
        m_hud.countdown = QString::number(std::ceil(-races.clock().count()));
    else
        m_hud.countdown = racing && races.clock() < kGoShownFor ? tr("Go!") : QString();
    m_hud.raceClock = racing ? formatRaceTime(races.clock()) : QString();
    m_hud.raceNote = racing ? progressIn(races.race()->goal) : QString();
    if (std::exchange(m_resultsSeen, races.results().pushed()) != races.results().pushed())
        m_resultAt = m_runtime.realTime();
    m_hud.raceResults =
        !racing && m_runtime.realTime() - m_resultAt < kResultsShownFor ? results() : QStringList();
}

QString RaceFeed::progressIn(std::size_t goal) const
{
    const Journal::Entry& entry = m_runtime.journal().entries()[goal];
    const std::size_t rings = m_runtime.world().goals[goal].points.size() - 1;
    QString note =
        tr("Ring %1 of %2").arg(std::clamp<std::size_t>(entry.next, 1, rings)).arg(rings);
    if (entry.best)
        note += "  ·  " + tr("best %1").arg(formatRaceTime(*entry.best));
    return note;
}

QStringList RaceFeed::results() const
{
    constexpr std::size_t kMostRows = 6;
    const RingBuffer<message::RaceResult>& all = m_runtime.races().results();
    QStringList cells;
    for (std::size_t index = 0; index < all.size(); ++index) {
        const message::RaceResult& result = all[index];
        const bool own = &result == ownResultIn(m_runtime);
        if (index >= kMostRows && !own)
            continue;
        const RemotePlayers::Member* member = m_runtime.remotePlayers().member(result.player);
        const QString other =
            member ? plainLine(member->identity.name, kLongestName) : tr("Someone");
        cells << (result.rank > 0 ? QString::number(result.rank) : "–") << (own ? tr("You") : other)
              << (result.rank > 0 ? formatRaceTime(Course::kTimeUnit * result.tenths) : tr("Out"));
    }
    return cells;
}

} // namespace sf
