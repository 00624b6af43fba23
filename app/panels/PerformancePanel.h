#pragma once

#include "panels/Panel.h"
#include "runtime/Runtime.h"

class QLabel;
class QToolButton;

namespace sf {

class Graph;
class Table;

/// Graphs of the last ten seconds of frames, and the figures of the last second or of one frame.
class PerformancePanel : public Panel {
    Q_OBJECT

public:
    explicit PerformancePanel(const Runtime& runtime);

protected:
    void refresh() override;

private:
    QLayout* makeGraphs();
    void pointAt(std::optional<Seconds> age);
    std::span<const FrameRecord> chosenFrames() const;
    void showFigures();

    const Runtime& m_runtime;
    std::vector<FrameRecord> m_frames;
    std::optional<Seconds> m_cursorAge;

    QLabel* m_verdict;
    QToolButton* m_pause;
    std::array<Graph*, 4> m_graphs{};
    Table* m_totals;
    Table* m_phases;
};

} // namespace sf
