#pragma once

#include "pilots/ReplayPilot.h"
#include "qa/CaptureStore.h"
#include "qa/OpenedFile.h"
#include "qa/Playhead.h"
#include "report/Page.h"

namespace sf {

/// What the QA panels look at, which is live play or an opened file, and what can be done with it.
class QaWorkspace : public QObject {
    Q_OBJECT

public:
    /// From just after the first time up to the second.
    using Range = std::pair<Seconds, Seconds>;

    /// `folder` is where the `CaptureStore` keeps its files.
    QaWorkspace(FrameLoop& game, const QString& folder);
    ~QaWorkspace() override { m_loop.commands().setPilot(nullptr); }

    /// Valid until the next frame, or the next `opened`.
    Timeline timeline() const;
    const std::vector<Hitch>& hitches() const;

    /// Whether the timeline is this game's own history, and not a file's.
    bool live() const { return !m_showsFile; }
    QString name() const { return live() ? tr("Live play") : fileName(); }
    /// Of the file that was opened last, which stays at hand. Empty if there is none.
    QString fileName() const;

    /// The times of the first and last frames. Unless it is `whole`, the timeline has only a
    /// stretch of them, which `reach` moves.
    Range extent() const;
    bool whole() const { return live() || m_file.whole(); }
    void reach(Seconds time);
    bool growing() const { return !live() && m_file.growing(); }

    Playhead& playhead() { return m_playhead; }

    void open(const QString& path) { m_file.open(path, {}, false); }

    /// The same, with one of a log's processes, as `--process` names it, and at a time. It waits
    /// for a file that is not there yet.
    void load(const QString& path, const std::string& process, std::optional<Seconds> time = {});

    /// The processes of the opened log. Picking one reads the file again.
    std::span<const Recording::Process> processes() const;
    void pickProcess(std::size_t index)
    {
        m_file.open(m_file.path(), processes()[index].selector, false);
    }

    /// To the present.
    void backToLive();
    /// Where it was left.
    void backToFile();

    void select(std::optional<Range> range);
    const std::optional<Range>& selection() const { return m_selection; }

    // These work on the selection, or with none on everything.
    void analyse();
    void exportTo(const QString& path);
    void replay();

    /// Compares an earlier file with the selection, or with everything.
    void compareWith(const QString& path);

    /// Saves the last analysis or comparison as HTML.
    void savePage(const QString& path);
    const std::optional<Page>& page() const { return m_page; }

    /// Writes a bug report of the hitch at the playhead, or else of the one before it, once it has
    /// been drawn.
    void reportHitch();
    /// Gives the open world as --world takes it.
    std::function<QString()> worldPath = [] { return QString(); };

    void stopReplay();
    bool replaying() const { return m_pilot.has_value(); }

    /// Returns the player to the place, view and hour of the frame at `time`.
    void revisit(Seconds time);

    CaptureStore& captures() { return m_captures; }
    const CaptureStore& captures() const { return m_captures; }
    FrameLoop& game() { return m_loop; }
    const Runtime& runtime() const { return m_loop.runtime(); }

    /// Waits for the work in hand.
    void finish();

signals:
    void announced(const QString& notice);

    /// Another timeline has been opened.
    void opened();
    void selected();
    void pageChanged();
    void replayChanged();

    /// The opened file has other frames than it had.
    void framesChanged();
    void reported(const QString& folder);

private:
    std::shared_ptr<const Recording> chosen();
    std::string chosenName() const;
    bool happenedHere(const RecordingHeader& header);
    void show(bool file);
    void writeBugReport(const Hitch& hitch);

    void makePage(const std::function<Result<Page>()>& make);
    void tell(const Result<>& result, const QString& path);

    FrameLoop& m_loop;
    CaptureStore m_captures;
    OpenedFile m_file;
    bool m_showsFile = false;
    std::optional<Seconds> m_openAt;
    std::optional<Seconds> m_leftFileAt;
    Playhead m_playhead{*this, m_loop};
    std::optional<Hitch> m_reporting;
    std::optional<Range> m_selection;
    std::optional<Page> m_page;
    std::optional<ReplayPilot> m_pilot;
    TaskQueue m_tasks;
};

} // namespace sf
