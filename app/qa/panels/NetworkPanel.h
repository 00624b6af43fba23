#pragma once

#include "runtime/Commands.h"
#include "session/PlayerList.h"
#include "session/Session.h"
#include "widgets/Panel.h"

class QLabel;
class QSpinBox;
class QToolButton;

namespace sf {

class Table;

/// The room's traffic and health, who is in it, and ways to load a local one or hinder its link.
class NetworkPanel : public Panel {
    Q_OBJECT

public:
    NetworkPanel(Commands commands, Session& session);

protected:
    void refresh() override;

private:
    QWidget* makeTrials();
    void followSession();
    void showPlayers();

    Commands m_commands;
    const Runtime& m_runtime = m_commands.runtime();
    Session& m_session;
    QLabel* m_summary;
    Table* m_figures;
    QToolButton* m_removeBots = nullptr;
    QSpinBox* m_delay = nullptr;
    QSpinBox* m_jitter = nullptr;
    QWidget* m_trials;
    Table* m_players;
    std::vector<PlayerListEntry> m_listed;
    int m_revision = -1;
};

} // namespace sf
