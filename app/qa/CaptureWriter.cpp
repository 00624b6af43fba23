#include "qa/CaptureWriter.h"

#include "text/Strings.h"

namespace sf {

CaptureWriter::CaptureWriter(QString path, RecordingHeader header, Source source)
    : m_path(std::move(path)), m_header(std::move(header)), m_source(std::move(source))
{
    if (const Timeline timeline = m_source(); !timeline.frames.empty())
        m_startedAt = m_writtenTo = timeline.frames.back().time;
    connect(&m_timer, &QTimer::timeout, this, &CaptureWriter::write);
    m_timer.setTimerType(Qt::PreciseTimer);
    m_timer.start(kWriteEvery);

    m_writing = true;
    m_tasks.run(
        [this] {
            return CaptureFile::create(m_path.toStdString(), m_header)
                .transform([this](CaptureFile&& file) { m_file = std::move(file); });
        },
        [this](const Result<>& result) { wrote(result); });
}

void CaptureWriter::mark(const Marker& marker)
{
    if (marker.time >= m_startedAt)
        m_markers.push_back(marker);
}

void CaptureWriter::stop()
{
    m_timer.stop();
    m_stopping = true;
    write();
}

Result<> CaptureWriter::finish()
{
    stop();
    while (!m_outcome)
        m_tasks.finish();
    return *m_outcome;
}

void CaptureWriter::write()
{
    if (m_writing || m_outcome)
        return;
    const ZoneScope zone(Zone::Record, "a capture");
    Timeline news = m_source().between(m_writtenTo);
    // The newest frames do not have their GPU times yet.
    if (const std::size_t count = news.frames.size(); !m_stopping) {
        news = news.between(m_writtenTo, count > kGpuTimerDelay
                                             ? news.frames[count - 1 - kGpuTimerDelay].time
                                             : m_writtenTo);
    }
    if (news.frames.empty() && m_markers.empty() && !m_stopping)
        return;
    // An edit to the world may have added subjects.
    Recording batch = news.copy();
    batch.markers = std::exchange(m_markers, {});
    if (!news.frames.empty())
        m_writtenTo = news.frames.back().time;
    m_writing = true;
    m_tasks.run([this, batch = std::move(batch)] { return m_file->append(batch.timeline()); },
                [this, last = m_stopping](const Result<>& result) {
                    if (!last || !result)
                        return wrote(result);
                    m_outcome = result;
                    emit ended({});
                });
}

void CaptureWriter::wrote(const Result<>& result)
{
    m_writing = false;
    if (!result) {
        m_timer.stop();
        m_outcome =
            std::unexpected(formatted("cannot write {}: {}", m_path.toStdString(), result.error()));
        emit ended(stringOf(m_outcome->error()));
    } else if (m_stopping) {
        write();
    }
}

} // namespace sf
