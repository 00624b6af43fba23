#pragma once

#include "qa/QaWorkspace.h"
#include "qa/panels/Graph.h"
#include "widgets/Panel.h"

class QComboBox;
class QLabel;
class QToolButton;

namespace sf {

class ExperimentsView;
class PlotView;
class Table;

/// Graphs that zoom and pan through the workspace's frames, and the figures of the last second, of
/// the frame under the pointer, or of a range. The experiments can take their place.
class PerformancePanel : public Panel {
    Q_OBJECT

public:
    static constexpr Seconds kUsualSpan{10};

    explicit PerformancePanel(QaWorkspace& qa);

    /// The stretch of time that the graphs cover.
    Graph::Range view() const { return {m_end - m_span, m_end}; }

protected:
    void refresh() override;

private:
    QLayout* makeHeading();
    QLayout* makeGraphs();
    bool following() const;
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

    QLabel* m_verdict;
    QComboBox* m_process;
    QToolButton* m_live;
    QToolButton* m_pause;
    std::array<Graph*, 4> m_graphs{};
    PlotView* m_histogram;
    Table* m_totals;
    Table* m_phases;
    QWidget* m_frames;
    ExperimentsView* m_experiments;
};

} // namespace sf
