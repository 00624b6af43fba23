#pragma once

#include "author/AuthorWorkspace.h"
#include "widgets/Panel.h"

namespace sf {

class StreamingMap;

/// What is built where, and what it costs.
class StreamingPanel : public Panel {
    Q_OBJECT

public:
    explicit StreamingPanel(AuthorWorkspace& author);

    /// Without the table of totals, the map has the whole panel.
    void showTotals(bool shown) { m_totals->setVisible(shown); }

private:
    void refresh() override;

    const Runtime& m_runtime;
    StreamingMap* m_map;
    QLabel* m_key = new QLabel;
    Table* m_totals;
};

} // namespace sf
