#pragma once

#include "profiling/Profiler.h"
#include "widgets/Boxes.h"
#include "widgets/Controls.h"
#include "widgets/Table.h"

namespace sf {

class FrameLoop;

/// The Performance panel's experiments, and the heaviest meshes in view. Hiding it stops a run.
class ExperimentsView : public QWidget {
    Q_OBJECT

public:
    explicit ExperimentsView(FrameLoop& game);

    void refresh();

    /// A line on what it is doing.
    QString status() const;

protected:
    void hideEvent(QHideEvent*) override { stop(); }

private:
    void start(FeatureSet features);
    void observe();
    void stop();
    void showResults();

    FrameLoop& m_loop;
    std::optional<Profiler> m_profiler;
    Quality m_startedAt;
    std::array<Experiment, kFeatureNames.size()> m_results{};

    QToolButton* m_runAll;
    QToolButton* m_runOne = makeButton(tr("Run selected"));
    QToolButton* m_stop = makeButton(tr("Stop"));
    Table* m_experiments;
    Table* m_meshes;
};

} // namespace sf
