#include "qa/panels/HitchesPanel.h"

#include "report/Report.h"

namespace sf {
namespace {

enum HitchColumn : int { HitchTime, HitchLength, HitchCause };

QString titleOf(const Hitch& hitch)
{
    if (!hitch.zone || !(hitch.cause == Cause::Phase || hitch.ofAnotherThread()) ||
        !hitch.zone->saysMore())
        return stringOf(hitch.title);
    // The evidence names the phase or the thread.
    return nameIn(kZoneLabels, hitch.zone->path.leaf());
}

} // namespace

HitchesPanel::HitchesPanel(QaWorkspace& qa)
    : Panel(430ms),
      m_qa(qa),
      m_table(new Table(
          "Hitches",
          {Table::figures(tr("Time"), "00:00.0",
                          tr("Since the game started; of a group, how many there were")),
           Table::figures(tr("ms"), "0000",
                          tr("How long the frame or the stall took; of a group, all of them")),
           Table::text(tr("Cause"))}))
{
    m_summary->setToolTip(tr("A hitch is a frame that took much longer than those round it. Live "
                             "play keeps five minutes"));
    setNames(m_filter, "Hitch filter", tr("Filter"),
             tr("Lists only those whose cause, evidence or place holds this"));
    m_filter->setPlaceholderText(tr("Filter"));
    m_filter->setClearButtonEnabled(true);
    m_detail->setWordWrap(true);
    m_detail->setAlignment(Qt::AlignTop);
    m_detail->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_detail->setFocusPolicy(Qt::NoFocus);
    m_table->setSortable(HitchTime);

    for (QToolButton* button : {m_group, m_events}) {
        button->setCheckable(true);
        connect(button, &QToolButton::toggled, this, &HitchesPanel::rebuild);
    }
    connect(m_filter, &QLineEdit::textChanged, this, &HitchesPanel::rebuild);
    connect(m_report, &QToolButton::clicked, &qa, &QaWorkspace::reportHitch);
    connect(m_table, &Table::sortChanged, this, &HitchesPanel::rebuild);
    connect(m_table, &Table::clicked, this, [this](const QModelIndex& at) { choose(at.row()); });
    connect(m_table, &Table::rowEntered, this, [this](int row) {
        m_chosen && m_chosen->time == m_entries[row].time ? m_qa.revisit(m_chosen->time)
                                                          : choose(row);
    });
    // The first of the two clicks has chosen the row, which may have moved down since.
    connect(m_table, &Table::doubleClicked, this, [this] {
        if (m_chosen)
            m_qa.revisit(m_chosen->time);
    });
    connect(&qa, &QaWorkspace::opened, this, &HitchesPanel::rebuild);
    connect(&qa.captures(), &CaptureStore::changed, this, &HitchesPanel::rebuild);
    connect(&qa.playhead(), &Playhead::changed, this, &HitchesPanel::followPlayhead);

    setColumn({makeRow({{m_summary, 1}, m_report}),
               makeRow({{m_filter, 1}, m_group, m_events}),
               {m_table, 1},
               m_picture,
               m_detail},
              4);
    showDetail();
}

std::vector<HitchesPanel::Entry> HitchesPanel::gather() const
{
    using enum Entry::Kind;
    const Timeline timeline = m_qa.timeline();
    const QString filter = m_filter->text().trimmed();
    std::vector<Entry> entries;
    const auto add = [&](Entry entry) {
        const auto place = [&] {
            return stringOf(timeline.header->placeNear(
                flat(timeline.frames[timeline.frameAt(entry.time)].standpoint.feet())));
        };
        if (entry.title.contains(filter, Qt::CaseInsensitive) ||
            entry.cause.contains(filter, Qt::CaseInsensitive) ||
            entry.detail.contains(filter, Qt::CaseInsensitive) ||
            place().contains(filter, Qt::CaseInsensitive))
            entries.push_back(std::move(entry));
    };
    if (timeline.frames.empty())
        return entries;

    for (const sf::Hitch& hitch : m_qa.hitches())
        add({Hitch, hitch.frame.time,
             hitch.cause == Cause::Upload ? tr("Upload") : stringOf(hitch.title), titleOf(hitch),
             stringOf(hitch.evidence), hitch.ms()});
    for (const sf::Marker& marker : timeline.markers) {
        const QString note = stringOf(marker.note);
        add({Marker, marker.time, tr("Marker"),
             note.isEmpty() ? tr("Marker") : tr("Marker: %1").arg(note), note});
    }
    for (const FrameEvent& event :
         m_events->isChecked() ? timeline.events : SplitSpan<FrameEvent>()) {
        const QString text = stringOf(event.text.view());
        add({Event, event.time,
             tr("Event of %1").arg(nameIn(FrameEvent::kSourceNames, event.source)), text, text});
    }
    return entries;
}

std::vector<HitchesPanel::Entry> HitchesPanel::grouped(const std::vector<Entry>& entries)
{
    std::map<QString, Entry> groups;
    for (const Entry& entry : entries) {
        Entry& group =
            groups
                .try_emplace(entry.cause,
                             Entry{Entry::Kind::Group, {}, entry.cause, entry.cause, {}, 0, 0})
                .first->second;
        group.ms += entry.ms;
        ++group.count;
    }
    return groups | std::views::values | std::ranges::to<std::vector>();
}

void HitchesPanel::refresh()
{
    const std::vector<Hitch>& hitches = m_qa.hitches();
    const SplitSpan<FrameEvent> events = m_qa.timeline().events;
    const std::tuple now(hitches.size(), m_qa.timeline().markers.size(),
                         hitches.empty() ? Seconds() : hitches.back().frame.time,
                         events.empty() || !m_events->isChecked() ? Seconds() : events.back().time);
    if (std::exchange(m_listed, now) != now || m_entries.empty())
        rebuild();
}

void HitchesPanel::rebuild()
{
    const std::size_t count = m_qa.hitches().size();
    const QString hitches = count == 0   ? tr("No hitches")
                            : count == 1 ? tr("1 hitch")
                                         : tr("%1 hitches").arg(count);
    m_entries = gather();
    const std::size_t passed = std::ranges::count(m_entries, Entry::Kind::Hitch, &Entry::kind);
    m_summary->setText(!m_qa.whole()    ? tr("Reading…")
                       : passed < count ? tr("%1 of %2").arg(passed).arg(hitches)
                                        : hitches);
    m_table->setTitle(HitchTime, m_group->isChecked() ? tr("Count") : tr("Time"));
    m_report->setEnabled(count > 0);
    if (!m_filter->text().trimmed().isEmpty())
        m_table->setPlaceholder(tr("Nothing passes the filter."));
    else
        m_table->setPlaceholder(m_qa.live()
                                    ? tr("Play on: a slow frame will show here, with its cause.")
                                    : tr("No frame stands out from those round it."));

    if (m_group->isChecked())
        m_entries = grouped(m_entries);
    m_table->sort(m_entries, [](const Entry& entry, int column) {
        const double figure = column == HitchLength              ? entry.ms
                              : entry.kind == Entry::Kind::Group ? entry.count
                                                                 : entry.time.count();
        return column == HitchCause ? std::pair(entry.title, 0.0) : std::pair(QString(), figure);
    });
    m_entries.resize(std::min(m_entries.size(), kMostRows));
    showRows();
}

void HitchesPanel::choose(int row)
{
    const Entry entry = m_entries[row];
    if (entry.kind == Entry::Kind::Group) {
        m_filter->setText(entry.cause);
        return m_group->setChecked(false);
    }
    m_qa.playhead().seek(entry.time);
    m_chosen = entry;
    showRows();
    showDetail();
}

void HitchesPanel::followPlayhead()
{
    const std::optional<Seconds> time = m_qa.playhead().time();
    const std::vector<Hitch>& hitches = m_qa.hitches();
    const auto found =
        std::ranges::lower_bound(hitches, time.value_or(Seconds(kInfinity)), {},
                                 [](const Hitch& hitch) { return hitch.frame.time; });
    std::optional<Entry> next;
    if (found != hitches.end() && found->frame.time == time)
        next = {Entry::Kind::Hitch, *time, {}, titleOf(*found), stringOf(found->evidence)};
    if (m_qa.playhead().playing() || (m_chosen ? m_chosen->time == time : !next))
        return;
    m_chosen = next;
    showRows();
    showDetail();
}

void HitchesPanel::showRows()
{
    using enum TableModel::Emphasis;
    const std::array colours{theme().budget, theme().lamp, theme().faint, theme().budget};
    std::vector<TableModel::Row> rows;
    rows.reserve(m_entries.size());
    for (const Entry& entry : m_entries) {
        const bool chosen =
            m_chosen && entry.time == m_chosen->time && entry.title == m_chosen->title;
        rows.push_back({{{entry.kind == Entry::Kind::Group ? QString("%1 ×").arg(entry.count)
                                                           : stringOf(formatMoment(entry.time))},
                         {entry.ms > 0 ? QString::number(qRound(entry.ms)) : QString()},
                         {entry.title, colours[std::to_underlying(entry.kind)]}},
                        chosen                             ? Current
                        : entry.kind == Entry::Kind::Event ? Faint
                                                           : Plain});
    }
    m_table->setRows(std::move(rows));
}

void HitchesPanel::showDetail()
{
    const Timeline timeline = m_qa.timeline();
    m_picture->hide();
    m_detail->setEnabled(m_chosen.has_value());
    if (!m_chosen || timeline.frames.empty()) {
        m_detail->setText(
            tr("Click a row to see that moment. Double-click to stand there in the live game."));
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
        if (m_chosen->kind != Entry::Kind::Marker || marker.time != m_chosen->time)
            continue;
        const QImage picture = QImage::fromData(marker.picture, "JPEG");
        if (picture.isNull())
            continue;
        QImage small =
            picture.scaled(QSize(m_table->width(), 7 * fontMetrics().height()) * devicePixelRatio(),
                           Qt::KeepAspectRatio, Qt::SmoothTransformation);
        small.setDevicePixelRatio(devicePixelRatio());
        m_picture->setPixmap(QPixmap::fromImage(small));
        m_picture->show();
    }
}

} // namespace sf
