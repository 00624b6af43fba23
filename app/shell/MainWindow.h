#pragma once

#include "hud/ChessFeed.h"
#include "hud/FightFeed.h"
#include "hud/HudFeed.h"
#include "hud/Prompter.h"
#include "shell/Docks.h"
#include "shell/FocusKeeper.h"
#include "shell/Pages.h"
#include "sound/Speaker.h"
#include "together/Talk.h"

#include <QMainWindow>

class QActionGroup;

namespace sf {

/// The viewport with its toolbar and docks.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    /// `pixels` overrides the size in the settings.
    MainWindow(const WorldPtr& world, const RuntimeOptions& options, const Graphics& graphics,
               const Settings& settings, std::optional<QSize> pixels = {});
    ~MainWindow() override;

    void switchTo(Layout layout);

    /// For measuring: the window takes whatever size that viewport and the panels need.
    void holdViewportAt(QSize pixels, bool allPanels);
    void showDiagnostics(bool shown);
    void announce(const QString& notice) { m_hudFeed.announce(notice); }

    /// Tells a player with no GPU why the picture is plain, unless they have been told before.
    void mentionSoftwareRenderer();

    /// As they stand now.
    Settings settings() const;

    /// The whole window. QWidget::grab alone misses the viewport.
    QImage picture();

    Game& game() { return m_game; }
    Session& session() { return m_session; }
    Studio& studio() { return m_studio; }
    Workbench& workbench() { return m_workbench; }

signals:
    /// Emitted while the window and its docks are still as the user left them.
    void closing();

protected:
    void changeEvent(QEvent* event) override;
    void closeEvent(QCloseEvent* event) override;

private:
    void makeToolbar();
    void addLayoutActions(QMenu& menu, QToolBar& bar);
    void addGameActions(QMenu& menu, QToolBar& bar);
    void addCameraActions(QMenu& menu);
    void addWindowActions(QMenu& menu);
    QMenu* makeTogetherMenu();
    void showAbout();
    void fitToolbar();

    Settings m_settings;
    Viewport* m_viewport; ///< The central widget owns it.
    Game m_game;
    Session m_session;
    HudFeed m_hudFeed;
    PlayerInput m_input;
    Talk m_talk;
    Prompter m_prompter;
    FightFeed m_fightFeed;
    ChessFeed m_chessFeed;
    Pages m_pages;
    Speaker m_speaker;
    Workbench m_workbench;
    Studio m_studio;
    std::optional<FocusKeeper> m_focusKeeper;
    std::optional<Docks> m_docks;
    QActionGroup* m_layouts;
    QAction* m_diagnostics = nullptr;
};

} // namespace sf
