#pragma once

#include "viewport/FrameLoop.h"
#include "widgets/Panel.h"

#include <QPlainTextEdit>

namespace sf {

/// The ladder, what the governor is counting, and each decision with its reason.
class GovernorPanel : public Panel {
    Q_OBJECT

public:
    explicit GovernorPanel(FrameLoop& game);

private:
    void refresh() override;
    QLayout* makeControls();
    void offerCap(int cap);

    void showLadder(const Governor::Status& status);
    void showCounts(const Governor::Status& status);
    void showLog(const Governor::Status& status);

    FrameLoop& m_loop;
    const Governor& m_governor = m_loop.runtime().governor();
    QComboBox* m_preset;
    QComboBox* m_cap;
    QToolButton* m_pin = makeButton(tr("Pin"), tr("Stay on this rung"));
    Table* m_ladder;
    Table* m_counts = new Table("Counts", {Table::text(), {{}, tr("judging, down only")}});
    QPlainTextEdit* m_log = new QPlainTextEdit;
    std::vector<Decision> m_logged;
};

} // namespace sf
