#pragma once

#include "runtime/Runtime.h"
#include "widgets/Panel.h"

class QLabel;

namespace sf {

class LightsMap;
class Table;

/// Who holds the eight slots, and who nearly does.
class LightsPanel : public Panel {
    Q_OBJECT

public:
    explicit LightsPanel(const Runtime& runtime);

protected:
    void refresh() override;

private:
    /// As many as fit on the line.
    QString describeMisses() const;
    QString nameOf(std::size_t lamp) const;

    const Runtime& m_runtime;
    Table* m_slots;
    QLabel* m_missed;
    LightsMap* m_map;
};

} // namespace sf
