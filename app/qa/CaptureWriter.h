#pragma once

#include "capture/CaptureFile.h"
#include "platform/TaskQueue.h"

#include <QTimer>

namespace sf {

/// Writes a live timeline to a capture as it grows, on a thread of its own. While the disk is slow
/// the frames wait in their ring, so nothing piles up.
class CaptureWriter : public QObject {
    Q_OBJECT

public:
    /// A kill loses this much, and the time that one write takes.
    static constexpr std::chrono::milliseconds kWriteEvery{400};

    using Source = std::function<Timeline()>;

    /// Records what `source` gains from now on.
    CaptureWriter(QString path, RecordingHeader header, Source source);

    /// Stores a marker, or its new note.
    void mark(const Marker& marker);

    /// Writes the rest, and then emits `ended`.
    void stop();

    /// The same, and waits for it.
    Result<> finish();

    bool over() const { return m_outcome.has_value(); }
    const QString& path() const { return m_path; }
    Seconds length() const { return m_writtenTo - m_startedAt; }

signals:
    /// `error` is empty unless a write failed. What was written before that is safe.
    void ended(const QString& error);

private:
    void write();
    void wrote(const Result<>& result);

    QString m_path;
    RecordingHeader m_header;
    Source m_source;
    Seconds m_startedAt{};
    Seconds m_writtenTo{};
    std::vector<Marker> m_markers; ///< Still to be written.
    QTimer m_timer;
    bool m_writing = false;
    bool m_stopping = false;
    std::optional<Result<>> m_outcome;

    std::optional<CaptureFile> m_file; ///< Belongs to the background thread.
    TaskQueue m_tasks;
};

} // namespace sf
