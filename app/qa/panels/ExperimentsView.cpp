#include "qa/panels/ExperimentsView.h"

#include "profiling/HeavyMeshes.h"
#include "text/Format.h"
#include "viewport/FrameLoop.h"

namespace sf {
namespace {

TableModel::Cell findingOf(const Experiment& experiment)
{
    TableModel::Cell cell{stringOf(verdictOn(experiment))};
    if (const auto& ms = experiment.ms; ms && ms->measurable()) {
        cell.colour = ms->change > 0 ? theme().gpu : theme().cpu;
        cell.share = static_cast<float>(std::abs(ms->change) / std::max(ms->before, ms->after));
    }
    return cell;
}

} // namespace

ExperimentsView::ExperimentsView(FrameLoop& game)
    : m_loop(game),
      m_runAll(makeButton(tr("Run all"), tr("Switch each of these off and on, one at a time"))),
      m_experiments(new Table(
          "Findings",
          {Table::text(tr("Pass or technique")),
           Table::figures(tr("Finding"), tr("no measurable difference"),
                          tr("The median difference in a frame, between on and off")),
           Table::figures(tr("Noise"), "±00.00 ms", tr("Half of the finding's 95% interval"))})),
      m_meshes(new Table(
          "Heaviest",
          {Table::text(tr("Heaviest meshes"), tr("Those with the most triangles in view")),
           Table::figures(tr("Triangles"), "00,000 × 000",
                          tr("Of one, times the instances in view")),
           Table::figures(tr("Shadow"), tr("Shadow"), tr("Whether the shadow pass draws it too"))}))
{
    m_experiments->setSelectionMode(QAbstractItemView::SingleSelection);
    m_experiments->setSelectionBehavior(QAbstractItemView::SelectRows);
    const auto runRow = [this](int row) { start(FeatureSet().set(row)); };
    connect(m_runAll, &QToolButton::clicked, this, [this] { start(~FeatureSet()); });
    connect(m_runOne, &QToolButton::clicked, this,
            [=, this] { runRow(m_experiments->currentIndex().row()); });
    connect(m_experiments, &Table::rowEntered, this, runRow);
    connect(m_experiments, &Table::doubleClicked, this,
            [=](const QModelIndex& index) { runRow(index.row()); });
    connect(m_experiments, &Table::clicked, this, &ExperimentsView::showResults);
    connect(m_stop, &QToolButton::clicked, this, &ExperimentsView::stop);
    connect(&game, &FrameLoop::worldReplaced, this, &ExperimentsView::stop);
    connect(&game, &FrameLoop::frameFinished, this, &ExperimentsView::observe);

    QLayout* buttons = makeRow({m_runAll, m_runOne, m_stop, kSpacer});
    makeRow({{makeBox<QVBoxLayout>({{m_experiments, 1}, buttons}), 1}, {m_meshes, 1}}, this);
}

void ExperimentsView::refresh()
{
    showResults();
    const Runtime& runtime = m_loop.runtime();
    if (m_profiler || !showsCasters(runtime.frame()))
        return;
    std::vector<TableModel::Row> rows;
    for (const HeavyMesh& mesh : heaviestMeshes(runtime)) {
        const QString copies = mesh.instances > 1 ? " × " + formatCount(mesh.instances) : "";
        rows.push_back({{{stringOf(mesh.name)},
                         {formatCount(mesh.triangles) + copies},
                         {mesh.castsShadow ? tr("casts") : QString()}}});
    }
    m_meshes->setRows(std::move(rows));
}

QString ExperimentsView::status() const
{
    if (!m_profiler)
        return tr("Switch one thing off and on, to find what it costs in this view");
    return tr("%1%: trying %2. The camera and the hour are held")
        .arg(qRound(100 * m_profiler->progress()))
        .arg(nameIn(kFeatureLabels, m_profiler->current()));
}

void ExperimentsView::start(FeatureSet features)
{
    if (!m_loop.playing())
        return;
    m_startedAt = m_loop.runtime().usualQuality();
    m_profiler.emplace(m_loop.commands(), features);
    for (const Experiment& experiment : m_profiler->experiments())
        m_results[std::to_underlying(experiment.feature)] = experiment;
    if (m_profiler->done())
        stop();
    showResults();
}

void ExperimentsView::observe()
{
    if (!m_profiler)
        return;
    m_profiler->observe(m_loop.workMs(), m_loop.steady());
    for (const Experiment& experiment : m_profiler->experiments())
        m_results[std::to_underlying(experiment.feature)] = experiment;
    if (m_profiler->done() || m_loop.runtime().usualQuality() != m_startedAt)
        stop();
}

void ExperimentsView::stop()
{
    m_profiler.reset();
    showResults();
}

void ExperimentsView::showResults()
{
    using enum TableModel::Emphasis;
    std::vector<TableModel::Row> rows;
    rows.reserve(m_results.size());
    for (const auto& [index, result] : std::views::enumerate(m_results)) {
        const auto feature = static_cast<Feature>(index);
        const bool running = m_profiler && m_profiler->current() == feature;
        const QString noise = result.ms ? "±" + formatMs(result.ms->noise()) : QString();
        const TableModel::Emphasis resting = result.excuse.empty() ? Plain : Faint;
        rows.push_back({{{nameIn(kFeatureLabels, feature)},
                         running ? TableModel::Cell{tr("running")} : findingOf(result),
                         {noise}},
                        running ? Current : resting});
    }
    m_experiments->setRows(std::move(rows));
    m_runAll->setEnabled(!m_profiler);
    m_runOne->setEnabled(!m_profiler && m_experiments->currentIndex().isValid());
    m_stop->setEnabled(m_profiler.has_value());
}

} // namespace sf
