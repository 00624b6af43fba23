#pragma once

#include "author/ImageCodec.h"
#include "files/Folders.h"
#include "play/AudioOutput.h"
#include "play/MenuPages.h"
#include "play/RoomPrompts.h"
#include "play/hud/ChatFeed.h"
#include "play/hud/ChessFeed.h"
#include "play/hud/CombatFeed.h"
#include "play/hud/HudFeed.h"
#include "play/hud/LessonFeed.h"
#include "play/hud/MomentFeed.h"
#include "play/hud/PromptFeed.h"
#include "play/hud/RaceFeed.h"
#include "play/hud/StoryFeed.h"
#include "play/hud/TouchFeed.h"
#include "shell/Docks.h"
#include "shell/FocusKeeper.h"

#include <QActionGroup>
#include <QMainWindow>

namespace sf {

class EditorBar;

/// The viewport with its toolbar and docks.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    /// `pixels` overrides the size in the settings.
    MainWindow(const WorldPtr& world, const RuntimeOptions& options, const Graphics& graphics,
               const Settings& settings, std::optional<QSize> pixels = {});
    ~MainWindow() override;

    void switchTo(Layout layout);

    /// Over the world alone. It is due at each start until it has been answered.
    void showWelcome();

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
    bool event(QEvent* event) override;
    void changeEvent(QEvent* event) override;
    void closeEvent(QCloseEvent* event) override;

private:
    void connectParts(const EditorBar& editorBar);
    void fillToolbar(QToolBar& bar);
    void addLayoutActions(QMenu& menu, QToolBar& bar);
    void addGameActions(QMenu& menu, QToolBar& bar);
    void addCameraActions(QMenu& menu);
    void addWindowActions(QMenu& menu);
    QMenu* makeTogetherMenu();
    void showAbout();
    void fitToolbar();
    void showTitle();

    Settings m_settings;
    Viewport* m_viewport; ///< The central widget owns it.
    FrameLoop m_loop;
    Session m_session{m_loop, readPicture};
    RoomPrompts m_roomPrompts{m_session, *this};
    HudFeed m_hudFeed{m_loop};
    PlayerInput m_input{*m_viewport, m_loop.commands(), m_viewport->menu(), m_settings.preferences};
    ChatFeed m_chatFeed{m_loop, m_input};
    PromptFeed m_promptFeed{m_viewport->hud(), m_loop.runtime(), m_input};
    LessonFeed m_lessonFeed{m_loop, m_input, m_settings.preferences};
    TouchFeed m_touchFeed{m_viewport->hud(), m_loop.runtime(), m_input};
    CombatFeed m_combatFeed{m_viewport->hud(), m_loop.runtime(), m_input};
    ChessFeed m_chessFeed{m_loop, m_input};
    StoryFeed m_storyFeed{m_loop, m_input, m_hudFeed};
    MomentFeed m_momentFeed{m_loop};
    RaceFeed m_raceFeed{m_viewport->hud(), m_loop.runtime()};
    MenuPages m_pages{m_loop, m_session, m_settings.preferences, *this};
    AudioOutput m_audio{m_loop, m_settings.preferences};
    QaWorkspace m_qa{m_loop, QDir::cleanPath(dataPath())};
    AuthorWorkspace m_author{m_loop, m_session, m_settings.bookmarks, m_settings.preferences};
    std::optional<FocusKeeper> m_focusKeeper;
    std::optional<Docks> m_docks;
    QActionGroup* m_layouts = new QActionGroup(this);
    QAction* m_diagnostics = nullptr;
    QToolBar* m_editorBar = nullptr;
    QToolBar* m_transport = nullptr;
    QWidget* m_captureBar = nullptr;
    bool m_mayClose = false; ///< What is unsaved has been asked about.
};

} // namespace sf
