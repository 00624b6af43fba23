#pragma once

#include "capture/CaptureReader.h"
#include "files/WorldFile.h"
#include "perf/Hitch.h"
#include "platform/TaskQueue.h"

#include <QDeadlineTimer>
#include <QTimer>

namespace sf {

/// The capture or log that has been opened. A long capture shows a stretch of its frames at once,
/// and the rest when they have been read. One that another process is writing is followed.
class OpenedFile : public QObject {
    Q_OBJECT

public:
    using Range = std::pair<Seconds, Seconds>;

    static constexpr std::chrono::milliseconds kLookEvery{400};

    OpenedFile();

    /// `process` is as --process names it. With `await`, a file that cannot be read yet is tried
    /// again whenever it changes. If it fails, the one before stays open.
    void open(const QString& path, const std::string& process, bool await);

    bool isOpen() const { return !m_contents.path.isEmpty(); }
    const QString& path() const { return m_contents.path; }
    const Recording& recording() const { return m_contents.recording; }
    /// With the stalls of other threads.
    const std::vector<Hitch>& hitches() const { return m_contents.hitches; }

    /// Whether the recording has all of the file, and not only a stretch.
    bool whole() const { return !m_contents.extent; }
    /// The times of the file's first and last frames.
    Range extent() const;
    /// Makes the stretch hold a time.
    void reach(Seconds time);

    /// Whether it has grown in the last few seconds.
    bool growing() const { return m_growsUntil.has_value(); }

    void finish() { m_tasks.finish(); }

signals:
    void opened();
    /// The recording has other frames than it had, or has stopped growing.
    void changed();
    void failed(const std::string& message);

private:
    struct Contents {
        QString path;
        Recording recording;
        std::vector<Hitch> hitches;
        std::optional<Range> extent;
        std::shared_ptr<CaptureReader>
            reader; ///< Null for a log. It belongs to the background thread.
        FileStamp stamp{};
    };

    static Result<Contents> begin(const QString& path, const std::string& process);
    void tryToOpen(const QString& path, const std::string& process, bool quietly);
    void look();
    void readOn();
    void take(Contents more, bool inPlace);

    Contents m_contents;
    std::optional<std::pair<QString, FileStamp>> m_awaited;
    std::string m_process; ///< To take from the awaited log.
    bool m_reading = false;
    QTimer m_timer;
    std::optional<QDeadlineTimer> m_growsUntil;
    TaskQueue m_tasks;
};

} // namespace sf
