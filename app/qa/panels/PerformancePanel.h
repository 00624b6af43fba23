#pragma once

#include "qa/QaWorkspace.h"
#include "qa/panels/ExperimentsView.h"
#include "qa/panels/Graph.h"
#include "qa/panels/PlotView.h"
#include "widgets/Panel.h"

namespace sf {

/// Graphs that zoom and pan through the workspace's frames, and the figures of the last second, of
/// the frame under the pointer, or of a range. The experiments can take their place.
class PerformancePanel : public Panel {
    Q_OBJECT

public:
    static constexpr Seconds kUsualSpan{10};

    explicit PerformancePanel(QaWorkspace& qa);

    /// The stretch of time that the graphs cover.
    Graph::Range view() const { return {m_end - m_span, m_end}; }

private:
    void refresh() override;
    QLayout* makeHeading();
    QLayout* makeGraphs();
    bool following() const { return m_qa.live() && !m_pause->isChecked(); }
    void start();
    void moveTo(Seconds end, Seconds span);
    void zoom(double factor, Seconds about);
    void drag(std::optional<Graph::Range> range, bool finished);
    void pointOut(Seconds time);
    void showProcesses();
    void showSelection();
    void showGraphs();
    void showFigures();

    QaWorkspace& m_qa;
    Seconds m_end{};
    Seconds m_span = kUsualSpan;
    std::optional<Seconds> m_cursor;
    std::optional<Graph::Range> m_dragging;

    QLabel* m_verdict = makeCaption("Verdict");
    QComboBox* m_process;
    QToolButton* m_live = makeButton(tr("Back to live"));
    QToolButton* m_entities =
        makeButton(tr("Entities"),
                   tr("Graph what is awake and what moves, in place of draw calls and triangles"));
    QToolButton* m_pause = makeButton(tr("Pause"), tr("Hold the graphs still; the game goes on"));
    std::array<Graph*, 6> m_graphs{};
    PlotView* m_histogram = new PlotView;
    Table* m_totals = new Table("Totals", {Table::text(), {{}, "000.0 fps"}});
    Table* m_phases = new Table("Phases", {Table::text(), {{}, "unknown"}});
    QWidget* m_frames = new QWidget;
    ExperimentsView* m_experiments = new ExperimentsView(m_qa.game());
};

} // namespace sf
