#include "qa/panels/NetworkPanel.h"

#include "session/NetworkFigures.h"

#include <QGridLayout>
#include <QSpinBox>

namespace sf {
namespace {

QSpinBox* spinBox(const QString& name, const QString& tip, int least, int most, int step)
{
    auto* box = new QSpinBox;
    setNames(box, name, name, tip);
    box->setRange(least, most);
    box->setSingleStep(step);
    return box;
}

} // namespace

NetworkPanel::NetworkPanel(Commands commands, Session& session)
    : Panel(330ms), m_commands(commands), m_session(session), m_trials(makeTrials())
{
    m_summary->setTextFormat(Qt::PlainText);
    m_summary->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_summary->setFocusPolicy(Qt::NoFocus);
    m_summary->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_figures->setMaximumHeight(
        m_figures->heightFor(static_cast<int>(networkFigures(m_runtime).size())));
    m_players->setToolTip(tr("Double-click a player, or press Enter, to travel to them."));
    m_players->setPlaceholder(tr("Nobody else is here. Use the Together menu."));
    connect(m_players, &Table::doubleClicked, this,
            [this](const QModelIndex& index) { emit m_players->rowEntered(index.row()); });
    connect(m_players, &Table::rowEntered, this,
            [this](int row) { m_commands.visit(m_listed[row].player); });

    setColumn({m_summary, {m_figures, 3}, m_trials, {m_players, 1}});
    connect(&session, &Session::changed, this, &NetworkPanel::followSession);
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
    m_summary->setText(m_session.summary());
    m_trials->setEnabled(m_session.local());
    m_removeBots->setEnabled(m_session.bots() > 0);
    // Another room has another link, which starts with no added latency.
    if (m_session.state() == Session::State::Solo || m_session.state() == Session::State::Joining) {
        m_delay->setValue(0);
        m_jitter->setValue(0);
    }
}

void NetworkPanel::refresh()
{
    std::vector<TableModel::Row> rows;
    for (const auto& [name, value, meaning] : networkFigures(m_runtime))
        rows.push_back(TableModel::figure({name}, {value}, meaning));
    m_figures->setRows(std::move(rows));
    if (const int revision = m_runtime.remotePlayers().revision();
        std::exchange(m_revision, revision) != revision)
        showPlayers();
}

void NetworkPanel::showPlayers()
{
    m_listed = listOthers(m_runtime.remotePlayers());
    std::vector<TableModel::Row> rows;
    rows.reserve(m_listed.size());
    for (const PlayerListEntry& other : m_listed)
        rows.push_back({{{other.name, other.coat}, {other.muted ? tr("muted") : QString()}}});
    m_players->setRows(std::move(rows));
}

} // namespace sf
