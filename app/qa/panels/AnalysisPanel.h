#pragma once

#include "qa/QaWorkspace.h"
#include "widgets/Panel.h"

#include <QTextBrowser>

namespace sf {

/// The workspace's last analysis or comparison, as `report` and `compare` would write it.
class AnalysisPanel : public Panel {
    Q_OBJECT

public:
    explicit AnalysisPanel(QaWorkspace& qa);

    QSize sizeHint() const override { return {760, 620}; }

private:
    void refresh() override;
    void changeEvent(QEvent* event) override;
    void setPage();

    QaWorkspace& m_qa;
    QTextBrowser* m_browser = new QTextBrowser;
    QToolButton* m_save = makeButton(tr("Save as HTML…"), tr("One page that needs no other file"));
    int m_setForWidth = 0; ///< 0 when the page must be set again.
};

} // namespace sf
