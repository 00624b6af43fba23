#pragma once

#include "qa/panels/LightsMap.h"
#include "widgets/Panel.h"

namespace sf {

/// Who holds the eight slots, and who nearly does.
class LightsPanel : public Panel {
    Q_OBJECT

public:
    explicit LightsPanel(const Runtime& runtime);

private:
    void refresh() override;
    /// As many as fit on the line.
    QString describeMisses(const LightPool::Status& status) const;
    QString whyOf(const LightPool::Slot& slot, Vec3 eye) const;
    bool lampsKnown() const { return !m_runtime.past() || m_runtime.past()->whole(); }
    QString nameOf(std::size_t lamp) const;

    const Runtime& m_runtime;
    Table* m_slots;
    QLabel* m_missed = new QLabel;
    LightsMap* m_map = new LightsMap(m_runtime);
};

} // namespace sf
