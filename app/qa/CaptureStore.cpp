#include "qa/CaptureStore.h"

#include "qa/Facts.h"
#include "text/PlainText.h"

#include <QBuffer>
#include <QDateTime>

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

CaptureStore::CaptureStore(FrameLoop& game, QString folder)
    : m_loop(game), m_folder(std::move(folder))
{
    connect(&m_review, &QTimer::timeout, this, &CaptureStore::review);
    m_review.setTimerType(Qt::PreciseTimer);
    m_review.start(kReviewEvery);
}

CaptureStore::~CaptureStore()
{
    blockSignals(true);
    finish();
}

Timeline CaptureStore::timeline() const
{
    Timeline timeline = m_loop.recorder().timeline();
    timeline.markers = m_markers;
    return timeline;
}

Recording CaptureStore::snapshot(Seconds from, Seconds to) const
{
    Recording recording = timeline().between(from, to).copy();
    recording.header = headerOf(m_loop);
    return recording;
}

void CaptureStore::review()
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
        std::vector<Hitch> found = findHitchesAndStalls(live, from, to);
        watchSpikes(found);
        std::ranges::move(found, std::back_inserter(m_hitches));
        m_reviewedTo = live.frames[to - 1].time;
    }
    if (m_now - m_historyTo >= History::kRowEvery)
        addHistory();
}

void CaptureStore::watchSpikes(std::span<const Hitch> found)
{
    for (const Hitch& hitch : found) {
        if (savingSpikes() && !m_spikeAt && !hitch.ofAnotherThread() &&
            hitch.frame.frameMs >= kSpikeMs && hitch.frame.time > m_spikesSavedTo)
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

void CaptureStore::setSavingSpikes(bool on)
{
    m_spikesLeft = on ? kMostSpikesSaved : 0;
    m_spikeAt.reset();
    emit changed();
}

Result<History*> CaptureStore::history()
{
    if (m_history)
        return &*m_history;
    QDir().mkpath(m_folder);
    return History::open((m_folder + "/history.sqlite").toStdString())
        .transform([this](History&& opened) { return &m_history.emplace(std::move(opened)); });
}

void CaptureStore::addHistory()
{
    // A row must not mix frames from before and after a long pause.
    const Seconds from =
        std::max(std::exchange(m_historyTo, m_now), m_now - 2 * History::kRowEvery);
    if (!m_keepsHistory)
        return;
    const auto when = std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now());
    Recording figures{headerOf(m_loop), timeline().between(from).frames.copy()};
    m_tasks.run(
        [this, stretch = std::move(figures), when] {
            return history().and_then(
                [&](History* all) { return all->add(stretch.timeline(), when); });
        },
        [this](const Result<>& result) {
            if (!result && !std::exchange(m_historyFailed, true))
                emit announced(
                    tr("The history in %1 cannot be kept: %2.").arg(m_folder, result.error()));
        });
}

void CaptureStore::askHistory(std::size_t figure, int builds, std::optional<int> rung,
                              const std::function<void(const Result<Means>&)>& then)
{
    m_tasks.run(
        [=, this, world = m_loop.world()->name] {
            return history().and_then(
                [&](History* all) { return all->means(figure, world, builds, rung); });
        },
        then);
}

QString CaptureStore::newPath(const QString& kind, const QString& suffix)
{
    QDir().mkpath(capturesFolder());
    const QString stem =
        QString("%1/%2-%3")
            .arg(capturesFolder(), QDateTime::currentDateTime().toString("yyyyMMdd-HHmmss"), kind);
    QString path = stem + suffix;
    for (int copy = 2; m_namesTaken.contains(path) || QFile::exists(path); ++copy)
        path = stem + QString("-%1").arg(copy) + suffix;
    return m_namesTaken.emplace_back(path);
}

void CaptureStore::setRecording(bool on)
{
    if (!on && m_writer)
        m_writer->stop();
    if (!on || m_writer)
        return;
    m_writer = std::make_unique<CaptureWriter>(newPath("recording"), headerOf(m_loop),
                                               [this] { return timeline(); });
    connect(m_writer.get(), &CaptureWriter::ended, this, [this](const QString& error) {
        const QString path = m_writer->path();
        m_writer.release()->deleteLater();
        emit changed();
        if (error.isEmpty())
            emit saved(path);
        else
            emit announced(tr("Recording has stopped: %1.").arg(error));
    });
    emit changed();
}

void CaptureStore::saveLastMinute()
{
    if (!timeline().frames.empty())
        save(snapshot(m_loop.recorder().startOfLast(kLastMinute)), "last-minute");
}

void CaptureStore::save(Recording recording, const QString& kind)
{
    const QString path = newPath(kind);
    m_tasks.run(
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
                emit announced(tr("%1 could not be saved: %2.").arg(path, result.error()));
        });
}

std::optional<Seconds> CaptureStore::dropMarker()
{
    const Timeline live = timeline();
    if (live.frames.empty())
        return std::nullopt;
    const Seconds time = live.frames.back().time;
    if (m_markers.size() == kMostMarkers)
        m_markers.erase(m_markers.begin());
    if (m_markers.empty() || m_markers.back().time != time)
        m_markers.push_back({time});
    m_tasks.run([picture = m_loop.screenshot()] { return jpegOf(picture); },
                [this, time](const std::string& jpeg) {
                    changeMarker(time, [&](Marker& marker) { marker.picture = jpeg; });
                });
    return time;
}

void CaptureStore::annotate(Seconds time, const QString& note)
{
    changeMarker(
        time, [&](Marker& marker) { marker.note = plainLine(note, kLongestNote).toStdString(); });
}

void CaptureStore::changeMarker(Seconds time, const std::function<void(Marker&)>& change)
{
    const auto marker = std::ranges::find(m_markers, time, &Marker::time);
    if (marker == m_markers.end())
        return;
    change(*marker);
    if (m_writer)
        m_writer->mark(*marker);
    emit changed();
}

void CaptureStore::finish()
{
    m_tasks.finish();
    if (m_writer)
        std::ignore = m_writer->finish();
}

} // namespace sf
