#include "qa/panels/PerformancePanel.h"

#include "qa/panels/FrameFigures.h"
#include "report/Report.h"

#include <QAbstractItemView>
#include <QGridLayout>

namespace sf {
namespace {

constexpr Seconds kShortestSpan{0.25};
constexpr Seconds kMoment{1e-7};
constexpr int kProcessLetters = 17;
constexpr int kColumnLetters = 11;
constexpr int kMostColumnsInSight = 18;

Seconds middleOf(const FrameRecord& frame)
{
    return frame.time - Seconds(frame.frameMs / 2000);
}

QString momentOf(Seconds time)
{
    return stringOf(formatMoment(time));
}

} // namespace

PerformancePanel::PerformancePanel(QaWorkspace& qa)
    : Panel(200ms),
      m_qa(qa),
      m_process(makeComboBox("Process", tr("Process"),
                             tr("Which of the log's processes and swap chains to show")))
{
    m_experiments->hide();
    m_histogram->hide();
    m_histogram->setFixedWidth(13 * fontMetrics().height());
    for (Table* table : {m_totals, m_parts})
        table->setFixedWidth(table->sizeHint().width() +
                             style()->pixelMetric(QStyle::PM_ScrollBarExtent));
    makeRow({{makeGraphs(), 1}, m_parts, m_totals}, m_frames);
    setColumn({makeHeading(), {m_frames, 1}, {m_experiments, 1}}, 4);

    connect(&qa, &QaWorkspace::opened, this, &PerformancePanel::start);
    connect(&qa, &QaWorkspace::selected, this, &PerformancePanel::showSelection);
    connect(&qa.playhead(), &Playhead::changed, this, &PerformancePanel::followPlayhead);
    connect(&qa, &QaWorkspace::framesChanged, this, [this] {
        // All of a file is in view until a frame of it is chosen.
        if (!following())
            m_qa.playhead().moved() ? moveTo(m_end, m_span)
                                    : moveTo(Seconds(kInfinity), Seconds(kInfinity));
    });
}

bool PerformancePanel::following() const
{
    return !m_pause->isChecked() && (!m_qa.playhead().time() || m_qa.playhead().following());
}

QLayout* PerformancePanel::makeHeading()
{
    QToolButton* all = makeButton(
        tr("Show all"), tr("Scroll to zoom, drag with the right button to pan, and drag with the "
                           "left to select a range"));
    connect(all, &QToolButton::clicked, this, [this] {
        m_zoomed = true;
        moveTo(Seconds(kInfinity), Seconds(kInfinity));
    });

    QToolButton* analyse = makeButton(tr("Analyse"), tr("The selection, or everything (F9)"));
    connect(analyse, &QToolButton::clicked, &m_qa, &QaWorkspace::analyse);

    m_pause->setCheckable(true);
    connect(m_pause, &QToolButton::clicked, this, [this](bool paused) {
        if (paused)
            return;
        m_cursor.reset();
        m_qa.select({});
    });

    auto plottable = columns() | std::views::drop(1) | std::ranges::to<std::vector>();
    m_column->setStyleSheet("combobox-popup: 0");
    m_column->setMaxVisibleItems(kMostColumnsInSight);
    std::ranges::sort(plottable, {}, &Column::label);
    for (const Column& column : plottable)
        m_column->addItem(stringOf(titleOf(column)), stringOf(column.key));
    m_column->setCurrentIndex(m_column->findData("draw_calls"));
    m_column->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_column->setMinimumContentsLength(kColumnLetters);
    m_column->view()->setMinimumWidth(m_column->view()->sizeHintForColumn(0) + 20);
    connect(m_column, &QComboBox::currentIndexChanged, this, &PerformancePanel::chooseColumn);
    QToolButton* experiments =
        makeButton(tr("Experiments"), tr("Find what each pass and technique costs in this view"));
    experiments->setCheckable(true);
    connect(experiments, &QToolButton::toggled, this, [=, this](bool shown) {
        m_frames->setVisible(!shown);
        if (shown)
            m_qa.backToLive();
        m_experiments->setVisible(shown);
        for (QWidget* control : std::initializer_list<QWidget*>{m_column, all, analyse, m_pause})
            control->setEnabled(!shown);
        refresh();
        showFigures();
    });
    connect(&m_qa.playhead(), &Playhead::changed, experiments, [=, this] {
        if (m_qa.playhead().time())
            experiments->setChecked(false);
    });

    m_process->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_process->setMinimumContentsLength(kProcessLetters);
    m_process->hide();
    connect(m_process, &QComboBox::activated, &m_qa, &QaWorkspace::pickProcess);

    m_verdict->setWordWrap(true);
    m_verdict->setFixedHeight(2 * fontMetrics().lineSpacing());
    return makeRow({{m_verdict, 1}, m_process, m_column, all, analyse, experiments, m_pause});
}

QLayout* PerformancePanel::makeGraphs()
{
    m_graphs = {new Graph(stackOfParts()),
                new Graph(Graph::Contents::of(columnNamed("draw_calls")))};
    m_graphs[1]->showTimeAxis();
    m_graphs[1]->setPlaceholder(tr("This was not measured"));
    auto* grid = new QGridLayout;
    grid->setSpacing(2);
    for (Graph* graph : m_graphs) {
        graph->setToolTip(tr("Click to go to a frame. Drag to select, scroll to zoom, and drag "
                             "with the right button to "
                             "pan. The keys are + and −, and the arrows; Enter selects the view."));
        grid->addWidget(graph, graph == m_graphs[0] ? 0 : 1, 0);
        connect(graph, &Graph::clicked, &m_qa.playhead(), &Playhead::seek);
        connect(graph, &Graph::pointedAt, this, [this](std::optional<Seconds> time) {
            m_cursor = time;
            showFigures();
        });
        connect(graph, &Graph::dragged, this, &PerformancePanel::drag);
        connect(graph, &Graph::zoomed, this, &PerformancePanel::zoom);
        connect(graph, &Graph::resized, this, &PerformancePanel::showGraphs);
        connect(graph, &Graph::panned, this, [this](Seconds by) {
            m_pause->setChecked(true);
            moveTo(m_end + by, m_span);
        });
    }
    grid->addWidget(m_histogram, 0, 1, 2, 1);

    grid->setRowStretch(0, 3);
    grid->setRowStretch(1, 2);
    grid->setColumnStretch(0, 1);
    return grid;
}

void PerformancePanel::chooseColumn()
{
    m_graphs[1]->setContents(
        Graph::Contents::of(columnNamed(m_column->currentData().toString().toStdString())));
    showGraphs();
}

void PerformancePanel::refresh()
{
    if (!m_experiments->isHidden()) {
        m_experiments->refresh();
        m_verdict->setText(m_experiments->status());
    } else if (m_qa.playhead().playing()) {
        showFigures();
    } else if (following()) {
        moveTo(Seconds(kInfinity), m_zoomed ? m_span : kUsualSpan);
    }
}

void PerformancePanel::start()
{
    m_zoomed = false;
    m_cursor.reset();
    m_pause->setChecked(false);

    moveTo(Seconds(kInfinity), m_qa.live() ? kUsualSpan : Seconds(kInfinity));
    showProcesses();
    showSelection();
}

void PerformancePanel::showProcesses()
{
    m_process->clear();
    for (const Recording::Process& process : m_qa.processes()) {
        m_process->addItem(
            tr("%1, %2 frames").arg(printable(process.name), QString::number(process.frames)));
        if (process.taken)
            m_process->setCurrentIndex(m_process->count() - 1);
    }
    m_process->view()->setMinimumWidth(m_process->view()->sizeHintForColumn(0));
    m_process->setVisible(m_process->count() > 1);
}

void PerformancePanel::moveTo(Seconds end, Seconds span)
{
    const SplitSpan<FrameRecord> frames = m_qa.timeline().frames;
    if (frames.empty())
        return;
    const Seconds first = frames.front().began();
    const Seconds last = frames.back().time;
    const Seconds longest =
        std::max(last - first, m_qa.live() || m_qa.growing() ? kUsualSpan : kShortestSpan);
    m_span = std::clamp(span, kShortestSpan, longest);
    m_end = std::clamp(end, std::min(first + m_span, last), last);
    showGraphs();
    showFigures();
}

void PerformancePanel::zoom(double factor, Seconds about)
{
    m_zoomed = true;
    const Seconds span = std::max(m_span * factor, kShortestSpan);
    moveTo(following() ? m_end : about + (m_end - about) * (span / m_span), span);
}

void PerformancePanel::drag(std::optional<Graph::Range> range, bool finished)
{
    m_cursor.reset();
    m_dragging = finished ? std::nullopt : range;
    if (range && following()) {
        m_pause->setChecked(true);
        showGraphs();
    }
    if (finished)
        m_qa.select(range);
    showFigures();
}

void PerformancePanel::followPlayhead()
{
    const Playhead& playhead = m_qa.playhead();
    const std::optional<Seconds> time = playhead.time();
    m_pause->setVisible(!time || playhead.following());
    for (Graph* graph : m_graphs)
        graph->setPlayhead(time && !playhead.following()
                               ? std::optional(middleOf(m_qa.game().past()->record))
                               : std::nullopt);
    if (!time || !playhead.moved() || playhead.following())
        return;
    m_pause->setChecked(false);
    if (const auto range = m_qa.selection();
        range && (*time <= range->first || *time > range->second))
        m_qa.select({});
    if (*time < view().first || *time > view().second)
        moveTo(*time + m_span * (playhead.playing() ? 0.9 : 0.5), m_span);
    else if (!playhead.playing())
        moveTo(m_end, m_span);
}

void PerformancePanel::showSelection()
{
    const std::optional<Graph::Range> range = m_qa.selection();
    const Timeline chosen =
        range ? m_qa.timeline().between(range->first, range->second) : Timeline();
    const bool measurable = range && summarise(chosen);
    if (measurable)
        m_histogram->setPlot(distributionOf(chosen));
    m_histogram->setVisible(measurable);

    showFigures();
}

void PerformancePanel::showGraphs()
{
    const Timeline all = m_qa.timeline();
    if (all.frames.empty())
        return;
    const auto [from, to] = view();
    std::vector<Graph::Flag> flags;
    for (const Hitch& hitch : m_qa.hitches()) {
        if (hitch.frame.time >= from && hitch.frame.time <= to)
            flags.push_back({middleOf(hitch.frame), theme().budget});
    }
    for (const Marker& marker : all.between(from, to).markers)
        flags.push_back({marker.time, theme().lamp});
    m_graphs[0]->setFlags(std::move(flags));
    const float budgetMs = m_qa.runtime().governor().targetMs();
    m_graphs[0]->setBudget(budgetMs, true);
    const SplitSpan<FrameRecord> shown = all.frames.slice(all.frameAt(from), all.frameAt(to) + 1);
    m_graphs[0]->setFrames(shown, view(), following());
    // Another tool's log lacks most columns, which is not to say that they were 0.
    const bool known = all.header->has(m_column->currentData().toString().toStdString());
    m_graphs[1]->setFrames(known ? shown : SplitSpan<FrameRecord>(), view(), following());
}

void PerformancePanel::showFigures()
{
    const Timeline all = m_qa.timeline();
    if (all.frames.empty() || !m_experiments->isHidden())
        return;
    const Runtime& runtime = m_qa.runtime();
    const auto range = m_dragging ? m_dragging : m_qa.selection();
    for (Graph* graph : m_graphs)
        graph->setMarks(range ? std::nullopt : m_cursor, range);
    const Playhead& playhead = m_qa.playhead();
    const auto chosen = playhead.moved() && !playhead.following() ? playhead.time() : std::nullopt;
    const auto cursor = range ? std::nullopt : m_cursor.or_else([&] { return chosen; });

    const Seconds end = all.frames[all.frameAt(cursor.value_or(m_end))].time;
    const bool whole = range || (!cursor && !m_qa.live() && !playhead.following());
    const Graph::Range span =
        whole ? range.value_or(view()) : Graph::Range(end - (cursor ? kMoment : Seconds(1s)), end);
    const Timeline stretch = all.between(span.first, span.second);
    const std::optional<Summary> summary = summarise(stretch);
    QString verdict = tr("No frames");
    if (!stretch.frames.empty()) {
        verdict = verdictOn(stretch, runtime.governor());
        m_parts->setRows(partsOf(stretch));
        m_totals->setRows(whole && summary ? statisticsOf(*summary)
                                           : totalsOf(stretch, runtime.governor().targetMs()));
    }
    const auto hitch = std::ranges::find_if(m_qa.hitches(), [&](const Hitch& one) {
        return one.frame.time == end && !one.ofAnotherThread();
    });
    if (cursor && hitch != m_qa.hitches().end())
        verdict = tr("a hitch. %1").arg(stringOf(hitch->title));
    if (whole)
        verdict = tr("%1 to %2: %3").arg(momentOf(span.first), momentOf(span.second), verdict);
    else if (cursor)
        verdict = tr("The frame at %1: %2").arg(momentOf(end), verdict);
    else if (following() && m_qa.live() && runtime.still())
        verdict = tr("The world stands still, so only changes are drawn");
    else if (summary)
        verdict = tr("%1 fps in the last second: %2").arg(qRound(summary->averageFps)).arg(verdict);
    // A narrow panel has no room for the reason.
    if (fontMetrics().horizontalAdvance(verdict) > 1.7 * m_verdict->width())
        verdict = verdict.section(", ", 0, 0).remove(tr(" in the last second"));
    m_verdict->setText(m_qa.whole() ? verdict : tr("%1 (the rest is being read)").arg(verdict));
}

} // namespace sf
