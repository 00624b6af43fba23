#include "qa/panels/HitchesPanel.h"

#include "report/Report.h"

namespace sf {
namespace {

template <typename T>
SplitSpan<T> newestOf(const SplitSpan<T>& items)
{
    return items.slice(items.size() - std::min(items.size(), HitchesPanel::kMostRows),
                       items.size());
}

} // namespace

HitchesPanel::HitchesPanel(QaWorkspace& qa)
    : Panel(430ms),
      m_qa(qa),
      m_events(makeButton(tr("Events"),
                          tr("Also list what streaming, lights, governor and network did"))),
      m_table(
          new Table("Hitches", {Table::figures(tr("Time"), "00:00.0", tr("Since the game started")),
                                Table::figures(tr("ms"), "0000", tr("How long the frame took")),
                                Table::text(tr("Cause"))}))
{
    m_events->setCheckable(true);
    m_summary->setToolTip(tr("A hitch is a frame that took much longer than those round it"));
    m_detail->setWordWrap(true);
    m_detail->setAlignment(Qt::AlignTop);
    m_detail->setFixedHeight(3 * fontMetrics().lineSpacing() + 2);
    connect(m_events, &QToolButton::toggled, this, &HitchesPanel::refresh);
    connect(m_table, &Table::clicked, this, [this](const QModelIndex& at) { choose(at.row()); });
    // The first of the two clicks has chosen the row, which may have moved down since.
    connect(m_table, &Table::doubleClicked, this, [this] {
        if (m_chosen)
            m_qa.revisit(m_chosen->time);
    });
    connect(m_table, &Table::rowEntered, this, [this](int row) {
        choose(row);
        m_qa.revisit(m_chosen->time);
    });
    connect(&qa, &QaWorkspace::opened, this, [this] {
        m_chosen.reset();
        refresh();
        showDetail();
    });

    QLayout* heading = makeRow({{m_summary, 1}, m_events});
    setColumn({heading, {m_table, 1}, makeRow({m_picture, {m_detail, 1}})}, 4);
    showDetail();
}

std::vector<HitchesPanel::Entry> HitchesPanel::gather() const
{
    const Timeline timeline = m_qa.timeline();
    std::vector<Entry> entries;
    for (const Hitch& hitch : newestOf<Hitch>(m_qa.hitches())) {
        entries.push_back({hitch.frame.time, theme().budget, stringOf(hitch.title),
                           stringOf(hitch.evidence), hitch.frame.frameMs});
    }
    for (const Marker& marker : newestOf(timeline.markers)) {
        const QString note = stringOf(marker.note);
        const QString title = note.isEmpty() ? tr("Marker") : tr("Marker: %1").arg(note);
        entries.push_back({marker.time, theme().lamp, title, note, {}, true});
    }
    for (const FrameEvent& event :
         m_events->isChecked() ? newestOf(timeline.events) : SplitSpan<FrameEvent>()) {
        const QString text = QString::fromUtf8(event.text.view());
        entries.push_back({event.time, theme().faint, text, text});
    }
    std::ranges::stable_sort(entries, std::greater(), &Entry::time);
    return entries;
}

void HitchesPanel::refresh()
{
    const std::size_t count = m_qa.hitches().size();
    const QString hitches = count == 0   ? tr("No hitches")
                            : count == 1 ? tr("1 hitch")
                                         : tr("%1 hitches").arg(count);
    m_summary->setText(m_qa.live() ? tr("%1 in the last 5 minutes").arg(hitches)
                                   : tr("%1 in %2").arg(hitches, m_qa.name()));
    m_table->setPlaceholder(m_qa.live()
                                ? tr("Play on: a slow frame will show here, with its cause.")
                                : tr("No frame stands out from those round it."));
    if (std::vector<Entry> entries = gather(); entries != m_entries) {
        m_entries = std::move(entries);
        showRows();
    }
}

void HitchesPanel::choose(int row)
{
    m_chosen = m_entries[row];
    showRows();
    showDetail();
    emit m_qa.pointedOut(m_chosen->time);
}

void HitchesPanel::showRows()
{
    using enum TableModel::Emphasis;
    std::vector<TableModel::Row> rows;
    rows.reserve(m_entries.size());
    for (const Entry& entry : m_entries) {
        rows.push_back({{{stringOf(formatMoment(entry.time))},
                         {entry.frameMs ? QString::number(qRound(*entry.frameMs)) : QString()},
                         {entry.title, entry.colour}},
                        entry == m_chosen               ? Current
                        : entry.frameMs || entry.marker ? Plain
                                                        : Faint});
    }
    m_table->setRows(std::move(rows));
}

void HitchesPanel::showDetail()
{
    const Timeline timeline = m_qa.timeline();
    m_picture->hide();
    m_detail->setEnabled(m_chosen.has_value());
    if (!m_chosen || timeline.frames.empty()) {
        m_detail->setText(tr("Click a row for its evidence. Double-click to return to its place, "
                             "view and hour. F6 drops a marker."));
        return;
    }
    const Standpoint& where = timeline.frames[timeline.frameAt(m_chosen->time)].standpoint;
    QString detail = m_chosen->detail;
    if (const std::string place = timeline.header->placeNear(flat(where.feet())); !place.empty()) {
        const std::string hour = formatHour(where.hourOfDay());
        detail.prepend(tr("Near %1, at %2. ").arg(place, hour));
    }
    m_detail->setText(detail.trimmed());
    for (const Marker& marker : timeline.markers) {
        if (!m_chosen->marker || marker.time != m_chosen->time)
            continue;
        const QImage picture = QImage::fromData(marker.picture, "JPEG");
        if (picture.isNull())
            continue;
        QImage small = picture.scaled(QSize(2, 1) * m_detail->height() * devicePixelRatio(),
                                      Qt::KeepAspectRatio, Qt::SmoothTransformation);
        small.setDevicePixelRatio(devicePixelRatio());
        m_picture->setPixmap(QPixmap::fromImage(small));
        m_picture->show();
    }
}

} // namespace sf
