#include "panels/PerformancePanel.h"

#include "panels/Format.h"
#include "panels/Graph.h"
#include "panels/Table.h"
#include "panels/Theme.h"

#include <QBoxLayout>
#include <QGridLayout>
#include <QLabel>
#include <QToolButton>

namespace sf {
namespace {

using namespace std::chrono_literals;
using Frames = std::span<const FrameRecord>;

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

template <typename Read>
float meanOf(Frames frames, const Read& read)
{
    float sum = 0;
    for (const FrameRecord& frame : frames)
        sum += std::invoke(read, frame);
    return sum / static_cast<float>(frames.size());
}

QString verdictOn(const FrameMeans& means, const Governor& governor)
{
    const bool cpu = means.limit() == Half::Cpu;
    if (means.frameMs() <= governor.targetMs() * governor.rules().slowAbove) {
        if (!means.gpuMs())
            return PerformancePanel::tr("within budget");
        return cpu ? PerformancePanel::tr("within budget, and the CPU is the busier half")
                   : PerformancePanel::tr("within budget, and the GPU is the busier half");
    }
    if (cpu)
        return PerformancePanel::tr("the CPU limits the frame");
    return means.gpuMs()
               ? PerformancePanel::tr("the GPU limits the frame")
               : PerformancePanel::tr("drawing limits the frame, since the CPU is waiting");
}

} // namespace

PerformancePanel::PerformancePanel(const Runtime& runtime)
    : Panel(200ms),
      m_runtime(runtime),
      m_verdict(new QLabel),
      m_pause(new QToolButton),
      m_totals(new Table("Totals", {{{}, {}, Qt::AlignLeft}, {{}, "unknown"}})),
      m_phases(new Table("Phases", {{{}, {}, Qt::AlignLeft}, {{}, "00.0 ms"}}))
{
    m_verdict->setObjectName("Verdict");
    m_verdict->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_pause->setObjectName("Pause");
    m_pause->setText(tr("Pause"));
    m_pause->setToolTip(tr("Hold the graphs still; the game goes on"));
    m_pause->setCheckable(true);
    m_pause->setFocusPolicy(Qt::TabFocus);

    auto* heading = new QHBoxLayout;
    heading->addWidget(m_verdict, 1);
    heading->addWidget(m_pause);
    auto* body = new QHBoxLayout;
    body->addLayout(makeGraphs(), 1);
    body->addWidget(m_totals);
    body->addWidget(m_phases);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(kMargins);
    layout->setSpacing(4);
    layout->addLayout(heading);
    layout->addLayout(body, 1);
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
                new Graph(tr("Triangles"), Lines, {series(&FrameRecord::triangles, &Theme::text)})};
    auto* grid = new QGridLayout;
    for (int index = 0; index < std::ssize(m_graphs); ++index) {
        grid->addWidget(m_graphs[index], index / 2, index % 2);
        connect(m_graphs[index], &Graph::pointedAt, this, &PerformancePanel::pointAt);
    }
    m_graphs[2]->showTimeAxis();
    m_graphs[3]->showTimeAxis();
    grid->setRowStretch(0, 4);
    grid->setRowStretch(1, 3);
    return grid;
}

void PerformancePanel::refresh()
{
    const Ring<FrameRecord>& history = m_runtime.history();
    if (m_pause->isChecked() || history.empty())
        return;
    m_frames.clear();
    for (std::size_t index = 0; index < history.size(); ++index) {
        if (history.newest().time - history[index].time <= Graph::kSpan)
            m_frames.push_back(history[index]);
    }
    m_graphs[0]->setBudget(m_runtime.governor().targetMs(), true);
    m_graphs[1]->setBudget(m_runtime.governor().targetMs(), false);
    for (Graph* graph : m_graphs)
        graph->setFrames(m_frames);
    showFigures();
}

void PerformancePanel::pointAt(std::optional<Seconds> age)
{
    m_cursorAge = age;
    for (Graph* graph : m_graphs)
        graph->setCursorAge(age);
    showFigures();
}

std::span<const FrameRecord> PerformancePanel::chosenFrames() const
{
    const Seconds from = m_frames.back().time - m_cursorAge.value_or(1s) - 1us;
    const auto first = std::ranges::lower_bound(m_frames, from, {}, &FrameRecord::time);
    return {first, m_cursorAge ? first + 1 : m_frames.end()};
}

void PerformancePanel::showFigures()
{
    if (m_frames.empty())
        return;
    const Frames frames = chosenFrames();
    FrameMeans means;
    for (const FrameRecord& frame : frames)
        means.add(frame);
    const Governor& governor = m_runtime.governor();
    const QString subject =
        m_cursorAge ? tr("The frame at −%1 s").arg(m_cursorAge->count(), 0, 'f', 1)
                    : tr("%1 fps in the last second").arg(1000 / means.frameMs(), 0, 'f', 0);
    if (m_runtime.frozen() && !m_cursorAge)
        m_verdict->setText(tr("The world stands still, so only changes are drawn"));
    else
        m_verdict->setText(subject + ": " +
                           (frames.back().judged ? verdictOn(means, governor)
                                                 : tr("loading, warming up or paused")));

    const auto count = [&](int FrameRecord::* field) {
        return formatCount(qRound(meanOf(frames, field)));
    };
    const Theme& colours = theme();
    m_totals->setRows({{{{tr("Frame"), colours.frame}, {formatMs(means.frameMs())}}},
                       {{{tr("CPU"), colours.cpu}, {formatMs(means.cpuMs())}}},
                       {{{tr("GPU"), colours.gpu}, {formatMs(means.gpuMs())}}},
                       {{{tr("Budget"), colours.budget}, {formatMs(governor.targetMs())}}},
                       {{{tr("Worst")}, {formatMs(means.worstMs())}}},
                       {{{tr("Draw calls")}, {count(&FrameRecord::drawCalls)}}},
                       {{{tr("Triangles")}, {count(&FrameRecord::triangles)}}},
                       {{{tr("Things")}, {count(&FrameRecord::thingsInView)}}},
                       {{{tr("Rung")}, {formatCount(frames.back().rung)}}}});

    std::vector<TableModel::Row> phases;
    for (std::size_t phase = 0; phase < kPhaseCount; ++phase) {
        const float ms =
            meanOf(frames, [&](const FrameRecord& frame) { return frame.phaseMs[phase]; });
        phases.push_back(
            {{{QString::fromUtf8(kPhaseNames[phase]), colours.phases[phase]}, {formatMs(ms)}}});
    }
    m_phases->setRows(std::move(phases));
}

} // namespace sf
