#pragma once

#include "qa/CaptureStore.h"
#include "widgets/Panel.h"

class QComboBox;
class QLabel;

namespace sf {

class PlotView;

/// One figure of ordinary play, by place, for the last few builds.
class HistoryPanel : public Panel {
    Q_OBJECT

public:
    explicit HistoryPanel(CaptureStore& captures);

protected:
    void refresh() override;

private:
    void show(const Result<CaptureStore::Means>& means);

    CaptureStore& m_captures;
    QComboBox* m_figure;
    QComboBox* m_rung;
    QLabel* m_summary;
    PlotView* m_plot;
};

} // namespace sf
