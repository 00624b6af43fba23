#pragma once

#include "play/AudioOutput.h"
#include "play/MenuPages.h"
#include "play/hud/ChatFeed.h"
#include "play/hud/ChessFeed.h"
#include "play/hud/CombatFeed.h"
#include "play/hud/HudFeed.h"
#include "play/hud/PromptFeed.h"
#include "shell/Docks.h"
#include "shell/FocusKeeper.h"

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

    FrameLoop& game() { return m_loop; }
    Session& session() { return m_session; }
    AuthorWorkspace& author() { return m_author; }
    QaWorkspace& qa() { return m_qa; }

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
    FrameLoop m_loop;
    Session m_session;
    HudFeed m_hudFeed;
    PlayerInput m_input;
    ChatFeed m_chatFeed;
    PromptFeed m_promptFeed;
    CombatFeed m_combatFeed;
    ChessFeed m_chessFeed;
    MenuPages m_pages;
    AudioOutput m_audio;
    QaWorkspace m_qa;
    AuthorWorkspace m_author;
    std::optional<FocusKeeper> m_focusKeeper;
    std::optional<Docks> m_docks;
    QActionGroup* m_layouts;
    QAction* m_diagnostics = nullptr;
};

} // namespace sf
