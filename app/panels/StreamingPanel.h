#pragma once

#include "panels/Panel.h"
#include "runtime/Runtime.h"

class QLabel;

namespace sf {

class StreamingMap;
class Table;

/// What is built where, and what it costs.
class StreamingPanel : public Panel {
    Q_OBJECT

public:
    explicit StreamingPanel(const Runtime& runtime);

protected:
    void refresh() override;

private:
    const Runtime& m_runtime;
    StreamingMap* m_map;
    QLabel* m_key;
    QLabel* m_overflows;
    Table* m_totals;
};

} // namespace sf
