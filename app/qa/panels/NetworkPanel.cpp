#include "qa/panels/NetworkPanel.h"

#include "session/NetworkFigures.h"

#include <QGridLayout>
#include <QSpinBox>

namespace sf {
namespace {

constexpr std::array kGraphed{"round_trip_ms", "bytes_in", "server_cpu_percent"};

QSpinBox* spinBox(const QString& name, const QString& tip, int least, int most, int step)
{
    auto* box = new QSpinBox;
    setNames(box, name, name, tip);
    box->setRange(least, most);
    box->setSingleStep(step);
    return box;
}

} // namespace

NetworkPanel::NetworkPanel(QaWorkspace& qa, Session& session)
    : Panel(330ms), m_qa(qa), m_session(session), m_trials(makeTrials())
{
    m_summary->setTextFormat(Qt::PlainText);
    m_summary->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_summary->setFocusPolicy(Qt::NoFocus);
    m_summary->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_figures->setMaximumHeight(m_figures->heightFor(static_cast<int>(networkFigures({}).size())));
    auto* column = makeBox<QVBoxLayout>({}, m_plots);
    column->setSpacing(0);
    for (const auto [graph, key] : std::views::zip(m_graphs, kGraphed)) {
        column->addWidget(graph = new Graph(Graph::Contents::of(columnNamed(key))));
        graph->setPlaceholder(tr("Only in a shared room"));
        connect(graph, &Graph::clicked, &qa.playhead(), &Playhead::seek);
    }
    m_graphs.back()->showTimeAxis();
    m_plots->hide();
    m_players->setToolTip(tr("Double-click a player, or press Enter, to travel to them."));

    connect(m_players, &Table::doubleClicked, this,
            [this](const QModelIndex& index) { emit m_players->rowEntered(index.row()); });
    connect(m_players, &Table::rowEntered, this, [this](int row) {
        if (!m_runtime.past())
            m_commands.visit(m_listed[row].player);
    });

    setColumn({m_summary, {m_figures, 100}, {m_plots, 3}, m_trials, {m_players, 2}}, 4);
    connect(&session, &Session::changed, this, &NetworkPanel::followSession);
    connect(&qa.game(), &FrameLoop::pastChanged, this, &NetworkPanel::followSession);
    followSession();
}

QWidget* NetworkPanel::makeTrials()
{
    QSpinBox* bots = spinBox("Bots", tr("How many to add round the player"), 1, 1000, 10);
    bots->setValue(20);
    QToolButton* add = makeButton(tr("Add"), tr("Start that many bots"));
    connect(add, &QToolButton::clicked, this, [this, bots] { m_session.addBots(bots->value()); });
    m_removeBots = makeButton(tr("Remove all"));
    connect(m_removeBots, &QToolButton::clicked, &m_session, &Session::removeBots);

    m_delay = spinBox("Delay", tr("Added to this window's round trip"), 0, 2000, 50);
    m_jitter = spinBox("Jitter", tr("The most added at random to each message"), 0, 1000, 20);
    for (QSpinBox* box : {m_delay, m_jitter}) {
        box->setSuffix(tr(" ms"));
        connect(box, &QSpinBox::valueChanged, this, [this] {
            m_session.setSimulatedLatency({1ms * m_delay->value(), 1ms * m_jitter->value()});
        });
    }
    auto* trials = new QWidget;
    trials->setToolTip(tr("For a room on this computer. The Together menu hosts one."));
    auto* grid = new QGridLayout(trials);
    grid->setContentsMargins({});
    grid->addWidget(new QLabel(tr("Bots")), 0, 0);
    grid->addWidget(bots, 0, 1);
    grid->addWidget(add, 0, 2);
    grid->addWidget(m_removeBots, 0, 3);
    grid->addWidget(new QLabel(tr("Delay")), 1, 0);
    grid->addWidget(m_delay, 1, 1);
    grid->addWidget(new QLabel(tr("Jitter")), 1, 2, Qt::AlignRight);
    grid->addWidget(m_jitter, 1, 3);
    return trials;
}

void NetworkPanel::followSession()
{
    m_summary->setText(m_runtime.past() ? tr("As it was then") : m_session.summary());
    m_trials->setEnabled(m_session.local() && !m_runtime.past());
    m_removeBots->setEnabled(m_session.bots() > 0);
    // Another room has another link, which starts with no added latency.
    if (m_session.state() == Session::State::Solo || m_session.state() == Session::State::Joining) {
        m_delay->setValue(0);
        m_jitter->setValue(0);
    }
}

/// A short panel has no room for the graphs, and they must not keep it from becoming short.
void NetworkPanel::resizeEvent(QResizeEvent*)
{
    constexpr int kLinesWithGraphs = 28;
    m_plots->setVisible(height() >= kLinesWithGraphs * fontMetrics().height());
}

void NetworkPanel::refresh()
{
    const PastFrame* past = m_runtime.past();
    std::vector<TableModel::Row> rows;
    if (!past || past->state) {
        for (const auto& [name, value, meaning] :
             networkFigures(past ? past->state->network : m_runtime.networkStatus()))
            rows.push_back(TableModel::figure({name}, {value}, meaning));
    }
    m_figures->setPlaceholder(past ? stringOf(past->lack) : QString());
    m_figures->setRows(std::move(rows));
    showGraphs();
    showPlayers();
}

void NetworkPanel::showGraphs()
{
    constexpr Seconds kGraphSpan{20};
    const Timeline all = m_qa.timeline();
    if (all.frames.empty() || m_plots->isHidden())
        return;
    const std::optional<Seconds> time = m_qa.playhead().time();
    const Seconds end =
        std::min(time.value_or(Seconds(kInfinity)) + kGraphSpan / 2, all.frames.back().time);
    const Seconds from = time ? std::max(end - kGraphSpan, Seconds()) : end - kGraphSpan;
    for (const auto [graph, key] : std::views::zip(m_graphs, kGraphed)) {
        graph->setFrames(all.header->has(key) ? all.between(from, end).frames
                                              : SplitSpan<FrameRecord>(),
                         {from, std::max(end, from + 1s)}, !time);
        graph->setPlayhead(time);
    }
}

void NetworkPanel::showPlayers()
{
    const PastFrame* past = m_runtime.past();
    const RemotePlayers& live = m_runtime.remotePlayers();
    if (past) {
        m_listed = past->state ? listOthers(past->state->roster) : std::vector<PlayerListEntry>();
        m_revision = -1;
    } else if (std::exchange(m_revision, live.revision()) != live.revision()) {
        m_listed = listOthers(live);
    }

    std::bitset<kMostPlayers> near;
    for (const RemotePlayer& other : !past         ? live.inSight()
                                     : past->state ? past->state->others
                                                   : std::span<const RemotePlayer>())
        near.set(other.id);
    const std::array<QString, 4> notes{QString(), tr("near"), tr("muted"), tr("near, muted")};
    std::vector<TableModel::Row> rows;
    rows.reserve(m_listed.size());
    for (const PlayerListEntry& other : m_listed)
        rows.push_back(
            {{{other.name, other.coat}, {notes[int{near[other.player]} + 2 * int{other.muted}]}}});
    m_players->setRows(std::move(rows));

    if (!past)
        m_players->setPlaceholder(tr("Nobody else is here. Use the Together menu."));
    else
        m_players->setPlaceholder(past->state ? tr("Nobody else was there.")
                                              : tr("Who was there is not recorded."));
}

} // namespace sf
