#pragma once

#include "qa/QaWorkspace.h"
#include "qa/panels/FlameView.h"
#include "widgets/Panel.h"

namespace sf {

/// The zones of the selected range or of the playhead's frame, beside a usual frame's, and a table
/// of them by self time. In the present it shows the longest frame of the last second.
class ZonesPanel : public Panel {
    Q_OBJECT

public:
    explicit ZonesPanel(QaWorkspace& qa);

private:
    struct Study {
        FlameView::Contents flame;
        FlameView::Contents usualFlame;
        ZoneProfile profile;
        ZoneProfile usual;
    };

    static Study studyFrame(const Timeline& timeline, std::size_t index);
    static Study studyRange(const Timeline& range);
    static void addUsual(Study& study, const Timeline& timeline, std::size_t index);

    void refresh() override;
    void present(Study study);
    void showRows();

    QaWorkspace& m_qa;
    std::optional<QaWorkspace::Range> m_shown;
    ZoneProfile m_profile;
    ZoneProfile m_usual;
    std::vector<ZoneProfile::Key> m_keys; ///< Of the rows.

    FlameView* m_flame = new FlameView(tr("Zones"), true);
    FlameView* m_usualFlame = new FlameView(tr("Zones of a usual frame"), false);
    Table* m_table;
    TaskQueue m_tasks;
};

} // namespace sf
