#pragma once

#include "qa/QaWorkspace.h"
#include "widgets/Panel.h"

class QTextBrowser;
class QToolButton;

namespace sf {

/// The workspace's last analysis or comparison, as `report` and `compare` would write it.
class AnalysisPanel : public Panel {
    Q_OBJECT

public:
    explicit AnalysisPanel(QaWorkspace& qa);

    QSize sizeHint() const override { return {760, 620}; }

protected:
    void refresh() override;
    void changeEvent(QEvent* event) override;

private:
    void setPage();

    QaWorkspace& m_qa;
    QTextBrowser* m_browser;
    QToolButton* m_save;
    int m_setForWidth = 0; ///< 0 when the page must be set again.
};

} // namespace sf
