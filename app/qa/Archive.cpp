#include "qa/Archive.h"

#include "qa/Facts.h"
#include "text/PlainText.h"

#include <QBuffer>
#include <QDateTime>
#include <QDir>

namespace sf {
namespace {

constexpr std::chrono::milliseconds kReviewEvery{310};
constexpr qsizetype kLongestNote = 500;

std::string jpegOf(const QImage& picture)
{
    constexpr int kWidest = 1280;
    constexpr int kQuality = 85;
    QBuffer buffer;
    picture.scaledToWidth(std::min(picture.width(), kWidest), Qt::SmoothTransformation)
        .save(&buffer, "JPEG", kQuality);
    return buffer.data().toStdString();
}

} // namespace

Archive::Archive(Game& game, QString folder) : m_game(game), m_folder(std::move(folder))
{
    connect(&m_review, &QTimer::timeout, this, &Archive::review);
    m_review.setTimerType(Qt::PreciseTimer);
    m_review.start(kReviewEvery);
}

Archive::~Archive()
{
    blockSignals(true);
    finish();
}

Timeline Archive::timeline() const
{
    Timeline timeline = m_game.recorder().timeline();
    timeline.markers = m_markers;
    return timeline;
}

Recording Archive::snapshot(Seconds from, Seconds to) const
{
    Recording recording = timeline().between(from, to).copy();
    recording.preface = prefaceOf(m_game);
    return recording;
}

void Archive::review()
{
    const Timeline live = timeline();
    if (live.frames.empty())
        return;
    m_now = live.frames.back().time;
    const Seconds oldest = live.frames.front().time;
    std::erase_if(m_hitches, [&](const Hitch& hitch) { return hitch.frame.time < oldest; });
    std::erase_if(m_markers, [&](const Marker& marker) { return marker.time < oldest; });

    // A frame is judged once the neighbours after it have come.
    const std::size_t from = live.frames.size() - live.between(m_reviewedTo).frames.size();
    const std::size_t to =
        live.frames.size() - std::min(live.frames.size(), HitchRules().neighbours);
    if (from < to) {
        std::vector<Hitch> found = findHitches(live, from, to);
        watchSpikes(found);
        std::ranges::move(found, std::back_inserter(m_hitches));
        m_reviewedTo = live.frames[to - 1].time;
    }
    if (m_now - m_historyTo >= History::kRowEvery)
        addHistory();
}

void Archive::watchSpikes(std::span<const Hitch> found)
{
    for (const Hitch& hitch : found) {
        if (savingSpikes() && !m_spikeAt && hitch.frame.frameMs >= kSpikeMs &&
            hitch.frame.time > m_spikesSavedTo)
            m_spikeAt = hitch.frame.time;
    }
    if (!m_spikeAt || m_now < *m_spikeAt + kAfterSpike)
        return;
    save(snapshot(*m_spikeAt - kBeforeSpike), "spike");
    m_spikeAt.reset();
    m_spikesSavedTo = m_now;
    if (--m_spikesLeft == 0) {
        emit announced(
            tr("%1 spikes are saved, so saving on a spike is now off.").arg(kMostSpikesSaved));
        emit changed();
    }
}

void Archive::setSavingSpikes(bool on)
{
    m_spikesLeft = on ? kMostSpikesSaved : 0;
    m_spikeAt.reset();
    emit changed();
}

Result<History*> Archive::history()
{
    if (m_history)
        return &*m_history;
    QDir().mkpath(m_folder);
    return History::open((m_folder + "/history.sqlite").toStdString())
        .transform([this](History&& opened) { return &m_history.emplace(std::move(opened)); });
}

void Archive::addHistory()
{
    // What came before a rest belongs to no row with what comes after it.
    const Seconds from =
        std::max(std::exchange(m_historyTo, m_now), m_now - 2 * History::kRowEvery);
    if (!m_keepsHistory)
        return;
    const auto when = std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now());
    m_background.run(
        [this, stretch = snapshot(from), when] {
            return history().and_then(
                [&](History* all) { return all->add(stretch.timeline(), when); });
        },
        [this](const Result<>& result) {
            if (!result && !std::exchange(m_historyFailed, true))
                emit announced(tr("The history in %1 cannot be kept: %2.")
                                   .arg(m_folder, QString::fromStdString(result.error())));
        });
}

void Archive::askHistory(std::size_t figure, int builds, std::optional<int> rung,
                         const std::function<void(const Result<Means>&)>& then)
{
    m_background.run(
        [=, this, world = m_game.world()->name] {
            return history().and_then(
                [&](History* all) { return all->means(figure, world, builds, rung); });
        },
        then);
}

QString Archive::newPath(const QString& kind)
{
    QDir().mkpath(capturesFolder());
    const QString stem =
        QString("%1/%2-%3")
            .arg(capturesFolder(), QDateTime::currentDateTime().toString("yyyyMMdd-HHmmss"), kind);
    QString path = stem + ".sqlite";
    for (int copy = 2; m_namesTaken.contains(path) || QFile::exists(path); ++copy)
        path = stem + QString("-%1.sqlite").arg(copy);
    return m_namesTaken.emplace_back(path);
}

void Archive::setRecording(bool on)
{
    if (!on && m_take)
        m_take->stop();
    if (!on || m_take)
        return;
    m_take = std::make_unique<Take>(newPath("recording"), prefaceOf(m_game),
                                    [this] { return timeline(); });
    connect(m_take.get(), &Take::ended, this, [this](const QString& trouble) {
        const QString path = m_take->path();
        m_take.release()->deleteLater();
        emit changed();
        if (trouble.isEmpty())
            emit saved(path);
        else
            emit announced(tr("Recording has stopped: %1.").arg(trouble));
    });
    emit changed();
}

void Archive::saveLastMinute()
{
    if (!timeline().frames.empty())
        save(snapshot(m_game.recorder().playedTo() - kLastMinute), "last-minute");
}

void Archive::save(Recording recording, const QString& kind)
{
    const QString path = newPath(kind);
    m_background.run(
        [path, recording = std::move(recording)] {
            const Result<> result = writeCapture(path.toStdString(), recording.timeline());
            if (!result)
                QFile::remove(path);
            return result;
        },
        [this, path](const Result<>& result) {
            if (result)
                emit saved(path);
            else
                emit announced(tr("%1 could not be saved: %2.")
                                   .arg(path, QString::fromStdString(result.error())));
        });
}

std::optional<Seconds> Archive::dropMarker()
{
    const Timeline live = timeline();
    if (live.frames.empty())
        return std::nullopt;
    const Seconds time = live.frames.back().time;
    if (m_markers.size() == kMostMarkers)
        m_markers.erase(m_markers.begin());
    if (m_markers.empty() || m_markers.back().time != time)
        m_markers.push_back({time});
    m_background.run([picture = m_game.photograph()] { return jpegOf(picture); },
                     [this, time](const std::string& jpeg) {
                         changeMarker(time, [&](Marker& marker) { marker.picture = jpeg; });
                     });
    return time;
}

void Archive::annotate(Seconds time, const QString& note)
{
    changeMarker(
        time, [&](Marker& marker) { marker.note = plainLine(note, kLongestNote).toStdString(); });
}

void Archive::changeMarker(Seconds time, const std::function<void(Marker&)>& change)
{
    const auto marker = std::ranges::find(m_markers, time, &Marker::time);
    if (marker == m_markers.end())
        return;
    change(*marker);
    if (m_take)
        m_take->mark(*marker);
    emit changed();
}

void Archive::finish()
{
    m_background.finish();
    if (m_take)
        std::ignore = m_take->finish();
}

} // namespace sf
