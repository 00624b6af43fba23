#pragma once

#include "viewport/FrameLoop.h"
#include "widgets/Panel.h"

class QComboBox;
class QPlainTextEdit;
class QToolButton;

namespace sf {

class Table;

/// The ladder, what the governor is counting, and each decision with its reason.
class GovernorPanel : public Panel {
    Q_OBJECT

public:
    explicit GovernorPanel(FrameLoop& game);

protected:
    void refresh() override;

private:
    QLayout* makeControls();
    void offerCap(int cap);
    void showLadder();
    void showCounts();
    void showLog();

    FrameLoop& m_loop;
    const Governor& m_governor;
    QComboBox* m_preset;
    QComboBox* m_cap;
    QToolButton* m_pin;
    Table* m_ladder;
    Table* m_counts;
    QPlainTextEdit* m_log;
    std::size_t m_logged = 0;
};

} // namespace sf
