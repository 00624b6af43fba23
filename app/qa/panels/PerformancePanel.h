#pragma once

#include "qa/QaWorkspace.h"
#include "qa/panels/ExperimentsView.h"
#include "qa/panels/Graph.h"
#include "qa/panels/PlotView.h"
#include "widgets/Panel.h"

namespace sf {

/// Graphs that zoom and pan through the workspace's frames, and the figures of the last second, of
/// the frame under the pointer or the playhead, or of a range. The experiments can take their
/// place.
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
    bool following() const;
    void start();
    void moveTo(Seconds end, Seconds span);
    void zoom(double factor, Seconds about);
    void drag(std::optional<Graph::Range> range, bool finished);
    void followPlayhead();
    void chooseColumn();
    void showProcesses();
    void showSelection();
    void showGraphs();
    void showFigures();

    QaWorkspace& m_qa;
    Seconds m_end{};
    Seconds m_span = kUsualSpan;
    bool m_zoomed = false;
    std::optional<Seconds> m_cursor;
    std::optional<Graph::Range> m_dragging;

    QLabel* m_verdict = makeCaption("Verdict");
    QComboBox* m_process;
    QComboBox* m_column = makeComboBox("Column", tr("Lower graph"),
                                       tr("Which of a frame's figures the lower graph plots"));
    QToolButton* m_pause = makeButton(tr("Hold"), tr("Hold the graphs still; the game goes on"));
    std::array<Graph*, 2> m_graphs{};
    PlotView* m_histogram = new PlotView;
    Table* m_totals = new Table("Totals", {Table::text(), {{}, "000.0 fps"}});
    Table* m_parts = new Table("Parts", {Table::text(), {{}, "−00.00 ms"}});
    QWidget* m_frames = new QWidget;
    ExperimentsView* m_experiments = new ExperimentsView(m_qa.game());
};

} // namespace sf
