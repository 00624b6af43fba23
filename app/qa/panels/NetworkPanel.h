#pragma once

#include "session/PlayerList.h"
#include "session/Session.h"
#include "widgets/Panel.h"

class QSpinBox;

namespace sf {

/// The room's traffic and health, who is in it, and ways to load a local one or hinder its link.
class NetworkPanel : public Panel {
    Q_OBJECT

public:
    NetworkPanel(Commands commands, Session& session);

private:
    void refresh() override;
    QWidget* makeTrials();
    void followSession();
    void showPlayers();

    Commands m_commands;
    const Runtime& m_runtime = m_commands.runtime();
    Session& m_session;
    QLabel* m_summary = new QLabel;
    Table* m_figures = new Table("Traffic", {Table::text(), {{}, tr("000 drawn, 000 in range")}});
    QToolButton* m_removeBots = nullptr;
    QSpinBox* m_delay = nullptr;
    QSpinBox* m_jitter = nullptr;
    QWidget* m_trials;
    Table* m_players = new Table("Players", {Table::text(tr("Player")), {{}, tr("muted")}});
    std::vector<PlayerListEntry> m_listed;
    int m_revision = -1;
};

} // namespace sf
