#pragma once

#include "author/AuthorWorkspace.h"
#include "widgets/Panel.h"

class QLabel;

namespace sf {

class StreamingMap;
class Table;

/// What is built where, and what it costs.
class StreamingPanel : public Panel {
    Q_OBJECT

public:
    explicit StreamingPanel(AuthorWorkspace& author);

    /// Without the table of totals, the map has the whole panel.
    void showTotals(bool shown);

protected:
    void refresh() override;

private:
    const Runtime& m_runtime;
    StreamingMap* m_map;
    QLabel* m_key;
    Table* m_totals;
};

} // namespace sf
