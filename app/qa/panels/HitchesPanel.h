#pragma once

#include "qa/QaWorkspace.h"
#include "widgets/Panel.h"

namespace sf {

/// Hitches and markers, newest first, and on request the other events. A click explains one and
/// shows it in the graphs; a double click goes there.
class HitchesPanel : public Panel {
    Q_OBJECT

public:
    /// Of each kind, the newest are listed.
    static constexpr std::size_t kMostRows = 500;

    explicit HitchesPanel(QaWorkspace& qa);

private:
    struct Entry {
        Seconds time{};
        QColor colour;
        QString title;
        QString detail;
        std::optional<float> frameMs;
        bool marker = false;

        bool operator==(const Entry&) const = default;
    };

    void refresh() override;
    std::vector<Entry> gather() const;
    void choose(int row);
    void showRows();
    void showDetail();

    QaWorkspace& m_qa;
    std::vector<Entry> m_entries;
    std::optional<Entry> m_chosen;

    QLabel* m_summary = makeCaption("Hitch summary");
    QToolButton* m_events;
    Table* m_table;
    QLabel* m_picture = new QLabel;
    QLabel* m_detail = makeCaption("Hitch detail");
};

} // namespace sf
