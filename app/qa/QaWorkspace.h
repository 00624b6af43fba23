#pragma once

#include "pilots/ReplayPilot.h"
#include "qa/CaptureStore.h"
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

    bool live() const { return !m_file; }
    QString name() const { return m_file ? m_file->name : tr("Live play"); }

    void open(const QString& path) { load(path, {}); }

    /// The same, with one of a log's processes, as `--process` names it.
    void load(const QString& path, const std::string& process);

    /// The processes of the opened log. Picking one reads the file again.
    std::span<const Recording::Process> processes() const;
    void pickProcess(std::size_t index) { load(m_file->path, processes()[index].selector); }

    void backToLive() { show(nullptr); }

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

    /// The graphs should show this moment.
    void pointedOut(sf::Seconds time);

private:
    struct File {
        QString path;
        QString name;
        Recording recording;
        std::vector<Hitch> hitches;
    };

    std::shared_ptr<const Recording> chosen() const;
    std::string chosenName() const;
    bool happenedHere(const RecordingHeader& header);
    void show(std::shared_ptr<const File> file);
    void makePage(const std::function<Result<Page>()>& make);
    void tell(const Result<>& result, const QString& path);

    FrameLoop& m_loop;
    CaptureStore m_captures;
    std::shared_ptr<const File> m_file;
    std::optional<Range> m_selection;
    std::optional<Page> m_page;
    std::optional<ReplayPilot> m_pilot;
    TaskQueue m_tasks;
};

} // namespace sf
