#pragma once

#include "qa/QaWorkspace.h"
#include "qa/panels/Graph.h"
#include "session/PlayerList.h"
#include "session/Session.h"
#include "widgets/Panel.h"

class QSpinBox;

namespace sf {

/// The room's traffic and health, who is in it, and ways to load a local one or hinder its link.
class NetworkPanel : public Panel {
    Q_OBJECT

public:
    NetworkPanel(QaWorkspace& qa, Session& session);

private:
    void refresh() override;
    void resizeEvent(QResizeEvent*) override;
    QWidget* makeTrials();
    void followSession();
    void showGraphs();
    void showPlayers();

    QaWorkspace& m_qa;
    Commands m_commands = m_qa.game().commands();
    const Runtime& m_runtime = m_commands.runtime();
    Session& m_session;
    QLabel* m_summary = new QLabel;
    Table* m_figures = new Table("Traffic", {Table::text(), {{}, tr("000 drawn, 000 in range")}});
    std::array<Graph*, 3> m_graphs{};
    QWidget* m_plots = new QWidget;
    QToolButton* m_removeBots = nullptr;
    QSpinBox* m_delay = nullptr;
    QSpinBox* m_jitter = nullptr;
    QWidget* m_trials;
    Table* m_players = new Table("Players", {Table::text(tr("Player")), {{}, tr("near, muted")}});
    std::vector<PlayerListEntry> m_listed;
    int m_revision = -1; ///< Of the live list.
};

} // namespace sf
