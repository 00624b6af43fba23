#pragma once

#include "qa/QaWorkspace.h"
#include "widgets/Panel.h"

#include <QLineEdit>

namespace sf {

/// Hitches, stalls and markers, and on request the other events. They can be sorted, filtered and
/// grouped by cause. A click explains one and moves the playhead there; a double click goes there
/// in the live game.
class HitchesPanel : public Panel {
    Q_OBJECT

public:
    /// Of those that pass the filter, the first so many are listed.
    static constexpr std::size_t kMostRows = 500;

    explicit HitchesPanel(QaWorkspace& qa);

private:
    struct Entry {
        enum class Kind { Hitch, Marker, Event, Group };

        Kind kind{};
        Seconds time{};
        QString cause;
        QString title; ///< With its zone.
        QString detail;
        float ms = 0;
        int count = 1; ///< Of a group, whose `ms` is their sum.

        bool operator==(const Entry&) const = default;
    };

    void refresh() override;
    void rebuild();
    std::vector<Entry> gather() const;
    static std::vector<Entry> grouped(const std::vector<Entry>& entries);
    void choose(int row);
    void followPlayhead();
    void showRows();
    void showDetail();

    QaWorkspace& m_qa;
    std::vector<Entry> m_entries;
    std::optional<Entry> m_chosen;
    /// Changes when there is something new to list.
    std::tuple<std::size_t, std::size_t, Seconds, Seconds> m_listed;

    QLabel* m_summary = makeCaption("Hitch summary");
    QLineEdit* m_filter = new QLineEdit;
    QToolButton* m_group =
        makeButton(tr("Group"), tr("One row for each cause. Click one to list its hitches"));
    QToolButton* m_events =
        makeButton(tr("Events"), tr("Also list what streaming, lights, governor and network did"));
    QToolButton* m_report =
        makeButton(tr("Bug report"), tr("Write this hitch's picture, evidence and seconds to a "
                                        "folder, with a command that reproduces it (Ctrl+B)"));
    Table* m_table;
    QLabel* m_picture = new QLabel;
    QLabel* m_detail = makeCaption("Hitch detail");
};

} // namespace sf
