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

template <typename Read>
Graph::Series series(Read read, QColor Theme::* colour)
{
    return {read, [colour] { return theme().*colour; }};
}

std::vector<Graph::Series> phaseSeries()
{
    std::vector<Graph::Series> all;
    all.reserve(kPhaseCount);
    for (std::size_t phase = 0; phase < kPhaseCount; ++phase) {
        all.push_back({[phase](const FrameRecord& frame) { return frame.phaseMs[phase]; },
                       [phase] { return theme().phases[phase]; }});
    }
    return all;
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
    m_live->hide();
    makeRow({{makeGraphs(), 1}, m_totals, m_phases}, m_frames);
    setColumn({makeHeading(), {m_frames, 1}, {m_experiments, 1}}, 4);

    connect(&qa, &QaWorkspace::opened, this, &PerformancePanel::start);
    connect(&qa, &QaWorkspace::selected, this, &PerformancePanel::showSelection);
    connect(&qa, &QaWorkspace::pointedOut, this, &PerformancePanel::pointOut);
}

QLayout* PerformancePanel::makeHeading()
{
    QToolButton* all = makeButton(
        tr("Show all"), tr("Scroll to zoom, drag with the right button to pan, and drag with the "
                           "left to select a range"));
    connect(all, &QToolButton::clicked, this,
            [this] { moveTo(Seconds(kInfinity), Seconds(kInfinity)); });
    QToolButton* analyse = makeButton(tr("Analyse"), tr("The selection, or everything (F9)"));
    connect(analyse, &QToolButton::clicked, &m_qa, &QaWorkspace::analyse);
    connect(m_live, &QToolButton::clicked, &m_qa, &QaWorkspace::backToLive);
    m_pause->setCheckable(true);
    connect(m_pause, &QToolButton::clicked, this, [this](bool paused) {
        if (paused)
            return;
        m_cursor.reset();
        m_qa.select({});
    });

    m_entities->setCheckable(true);
    connect(m_entities, &QToolButton::toggled, this, &PerformancePanel::showSelection);
    QToolButton* experiments =
        makeButton(tr("Experiments"), tr("Find what each pass and technique costs in this view"));
    experiments->setCheckable(true);
    connect(experiments, &QToolButton::toggled, this, [=, this](bool shown) {
        m_frames->setVisible(!shown);
        m_experiments->setVisible(shown);
        for (QToolButton* button : {m_entities, all, analyse, m_pause})
            button->setEnabled(!shown);
        refresh();
        showFigures();
    });
    connect(&m_qa, &QaWorkspace::opened, experiments, [=] { experiments->setChecked(false); });

    m_process->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_process->setMinimumContentsLength(kProcessLetters);
    m_process->hide();
    connect(m_process, &QComboBox::activated, &m_qa, &QaWorkspace::pickProcess);

    return makeRow(
        {{m_verdict, 1}, m_process, experiments, m_entities, all, analyse, m_pause, m_live});
}

QLayout* PerformancePanel::makeGraphs()
{
    using enum Graph::Style;
    m_graphs = {new Graph(tr("Frame, ms"), Lines,
                          {series(&FrameRecord::cpuMs, &Theme::cpu),
                           series(&FrameRecord::gpuMs, &Theme::gpu),
                           series(&FrameRecord::frameMs, &Theme::frame)}),
                new Graph(tr("CPU by phase, ms"), Areas, phaseSeries()),
                new Graph(tr("Draw calls"), Lines, {series(&FrameRecord::drawCalls, &Theme::text)}),
                new Graph(tr("Triangles"), Lines, {series(&FrameRecord::triangles, &Theme::text)}),
                new Graph(tr("Entities awake"), Lines, {series(&FrameRecord::awake, &Theme::text)}),
                new Graph(tr("Animated; bodies simulated"), Lines,
                          {series(&FrameRecord::simulated, &Theme::cpu),
                           series(&FrameRecord::animated, &Theme::text)})};
    auto* grid = new QGridLayout;
    for (int index = 0; index < std::ssize(m_graphs); ++index) {
        Graph* graph = m_graphs[index];
        graph->setToolTip(tr("Drag to select, scroll to zoom, and drag with the right button to "
                             "pan. The keys are + and −, and the arrows; Enter selects the view."));
        grid->addWidget(graph, std::min(index / 2, 1), index % 2);
        if (index >= 2)
            graph->showTimeAxis();
        if (index >= 4)
            graph->hide();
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

    grid->setRowStretch(0, 4);
    grid->setRowStretch(1, 3);
    grid->setColumnStretch(0, 1);
    grid->setColumnStretch(1, 1);
    return grid;
}

void PerformancePanel::refresh()
{
    if (!m_experiments->isHidden()) {
        m_experiments->refresh();
        m_verdict->setText(m_experiments->status());
    } else if (following()) {
        moveTo(Seconds(kInfinity), m_span);
    }
}

void PerformancePanel::start()
{
    m_cursor.reset();
    m_pause->setChecked(false);
    m_pause->setVisible(m_qa.live());
    m_live->setVisible(!m_qa.live());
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
    const Seconds first = frames.front().time - Seconds(frames.front().frameMs / 1000);
    const Seconds last = frames.back().time;
    const Seconds longest = std::max(last - first, m_qa.live() ? kUsualSpan : kShortestSpan);
    m_span = std::clamp(span, kShortestSpan, longest);
    m_end = std::clamp(end, std::min(first + m_span, last), last);
    showGraphs();
    showFigures();
}

void PerformancePanel::zoom(double factor, Seconds about)
{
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

void PerformancePanel::pointOut(Seconds time)
{
    m_qa.select({});
    m_pause->setChecked(true);
    m_cursor = time;
    const Seconds span = std::min(m_span, kUsualSpan);
    moveTo(time + span / 2, span);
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
    m_graphs[1]->setVisible(!measurable);
    for (std::size_t index = 2; index < m_graphs.size(); ++index)
        m_graphs[index]->setVisible((index >= 4) == m_entities->isChecked() &&
                                    (index % 2 == 0 || !measurable));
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
            flags.push_back({hitch.frame.time, theme().budget});
    }
    for (const Marker& marker : all.between(from, to).markers)
        flags.push_back({marker.time, theme().lamp});
    m_graphs[0]->setFlags(std::move(flags));
    const float budgetMs = m_qa.runtime().governor().targetMs();
    m_graphs[0]->setBudget(budgetMs, true);
    m_graphs[1]->setBudget(budgetMs, false);
    // Another tool's log lacks most columns, which is not to say that they were 0.
    constexpr std::array kNeeded{"frame_ms",  "render_ms", "draw_calls",
                                 "triangles", "awake",     "animated"};
    const SplitSpan<FrameRecord> shown = all.frames.slice(all.frameAt(from), all.frameAt(to) + 1);
    for (const auto [graph, column] : std::views::zip(m_graphs, kNeeded))
        graph->setFrames(all.header->has(column) ? shown : SplitSpan<FrameRecord>(), view(),
                         following());
}

void PerformancePanel::showFigures()
{
    const Timeline all = m_qa.timeline();
    if (all.frames.empty() || !m_experiments->isHidden())
        return;
    const Runtime& runtime = m_qa.runtime();
    const auto range = m_dragging ? m_dragging : m_qa.selection();
    const auto cursor = range ? std::nullopt : m_cursor;
    for (Graph* graph : m_graphs)
        graph->setMarks(cursor, range);

    const Seconds end = all.frames[all.frameAt(cursor.value_or(m_end))].time;
    const bool whole = range || (!cursor && !m_qa.live());
    const Graph::Range span =
        whole ? range.value_or(view()) : Graph::Range(end - (cursor ? kMoment : Seconds(1s)), end);
    const Timeline stretch = all.between(span.first, span.second);
    const std::optional<Summary> summary = summarise(stretch);
    QString verdict = tr("No frames");
    if (!stretch.frames.empty()) {
        verdict = verdictOn(stretch, runtime.governor());
        m_phases->setRows(phasesOf(stretch));
        m_totals->setRows(whole && summary ? statisticsOf(*summary)
                                           : totalsOf(stretch, runtime.governor().targetMs()));
    }
    if (whole)
        verdict = tr("%1 to %2: %3").arg(momentOf(span.first), momentOf(span.second), verdict);
    else if (cursor)
        verdict = tr("The frame at %1: %2").arg(momentOf(end), verdict);
    else if (following() && runtime.still())
        verdict = tr("The world stands still, so only changes are drawn");
    else if (summary)
        verdict = tr("%1 fps in the last second: %2").arg(qRound(summary->averageFps)).arg(verdict);
    m_verdict->setText(m_qa.live() ? verdict : tr("%1 (%2)").arg(verdict, m_qa.name()));
}

} // namespace sf
