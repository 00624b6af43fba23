#pragma once

#include "capture/History.h"
#include "perf/Hitch.h"
#include "qa/CaptureWriter.h"
#include "viewport/FrameLoop.h"

namespace sf {

/// Watches live play: lists its hitches and markers, and stores captures and the history.
class CaptureStore : public QObject {
    Q_OBJECT

public:
    static constexpr Seconds kLastMinute{60};
    static constexpr std::size_t kMostMarkers = 200;

    /// A hitch this long saves the play round it, when that is switched on.
    static constexpr float kSpikeMs = 100;
    static constexpr Seconds kBeforeSpike{20};
    static constexpr Seconds kAfterSpike{2};
    static constexpr int kMostSpikesSaved = 20; ///< Each time that it is switched on.

    /// `folder` holds the history and a folder of captures.
    CaptureStore(FrameLoop& game, QString folder);
    ~CaptureStore() override;

    /// Only ordinary play adds to the history; commands that borrow the window do not.
    void keepHistory() { m_keepsHistory = true; }

    /// Valid until the next frame.
    Timeline timeline() const;
    /// With the stalls of other threads.
    const std::vector<Hitch>& hitches() const { return m_hitches; }

    /// A copy of a stretch, with the facts as they now stand.
    Recording snapshot(Seconds from = Seconds(-1), Seconds to = Seconds(kInfinity)) const;

    void setRecording(bool on);
    const CaptureWriter* writer() const { return m_writer.get(); }

    void saveLastMinute();

    /// Saves it under a new name in the folder of captures.
    void save(Recording recording, const QString& kind);
    void setSavingSpikes(bool on);
    bool savingSpikes() const { return m_spikesLeft > 0; }

    /// Marks the newest frame, and gives its time, by which a note can follow.
    std::optional<Seconds> dropMarker();
    void annotate(Seconds time, const QString& note);

    using Means = std::vector<History::Mean>;
    void askHistory(std::size_t figure, int builds, std::optional<int> rung,
                    const std::function<void(const Result<Means>&)>& then);

    QString capturesFolder() const { return m_folder + "/captures"; }

    /// In that folder. It begins with the date and the time, and is not given twice.
    QString newPath(const QString& kind, const QString& suffix = ".sqlite");

    /// Waits until all that was asked for is on disk.
    void finish();

signals:
    void announced(const QString& notice);
    void saved(const QString& path);

    /// Recording or the saving of spikes has started or stopped, or a marker has changed.
    void changed();

private:
    void review();
    void watchSpikes(std::span<const Hitch> found);
    void addHistory();

    Result<History*> history();
    void changeMarker(Seconds time, const std::function<void(Marker&)>& change);

    FrameLoop& m_loop;
    QString m_folder;
    QTimer m_review;
    Seconds m_now{};
    Seconds m_reviewedTo{-1};
    Seconds m_historyTo{};
    bool m_keepsHistory = false;
    bool m_historyFailed = false;
    std::vector<Hitch> m_hitches;
    std::vector<Marker> m_markers;
    std::unique_ptr<CaptureWriter> m_writer;
    QStringList m_namesTaken;

    int m_spikesLeft = 0;
    std::optional<Seconds> m_spikeAt; ///< The time of a spike that is yet to be saved.
    Seconds m_spikesSavedTo{};

    std::optional<History> m_history; ///< Belongs to the background thread.
    TaskQueue m_tasks;
};

} // namespace sf
