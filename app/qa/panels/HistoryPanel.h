#pragma once

#include "qa/CaptureStore.h"
#include "qa/panels/PlotView.h"
#include "widgets/Panel.h"

namespace sf {

/// One figure of ordinary play, by place, for the last few builds.
class HistoryPanel : public Panel {
    Q_OBJECT

public:
    explicit HistoryPanel(CaptureStore& captures);

private:
    void refresh() override;
    void show(const Result<CaptureStore::Means>& means);

    CaptureStore& m_captures;
    QComboBox* m_figure = makeComboBox({}, tr("Figure"));
    QComboBox* m_rung = makeComboBox({}, tr("Rung"));
    QLabel* m_summary = makeCaption("History summary");
    PlotView* m_plot = new PlotView;
};

} // namespace sf
