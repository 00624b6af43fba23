#pragma once

#include "author/AuthorWorkspace.h"
#include "qa/QaWorkspace.h"
#include "shell/Dock.h"
#include "storage/Settings.h"

class QMenu;

namespace sf {

/// The panels' docks, and where each layout puts them.
class Docks {
public:
    using Arrangements = decltype(Settings::docks);

    /// Shows `layout`. What is borrowed must outlive the docks.
    Docks(QMainWindow& window, AuthorWorkspace& author, Session& session, QaWorkspace& qa,
          Layout layout, Arrangements saved);
    ~Docks() { qDeleteAll(m_all); }
    Docks(const Docks&) = delete;
    Docks& operator=(const Docks&) = delete;

    /// The layout that is left keeps the changes made to it.
    void switchTo(Layout layout);

    /// Puts the present layout back as it came.
    void reset();

    /// Shows every panel at once, none behind another.
    void spreadOut();

    Layout layout() const { return m_layout; }
    Arrangements arrangements() const;

    /// One for each panel, and those that move the keyboard among them.
    void addActions(QMenu& menu);

private:
    /// Ctrl and Shift with `key` show and hide it.
    Dock* add(const QString& name, const QString& title, Qt::Key key, Panel* panel);
    std::vector<Dock*>::const_iterator focused() const;
    void enterNext();
    bool narrow() const;
    void arrangeForTesting();
    void arrangeForAuthoring();
    void restore();
    void showAnalysis();
    void followPlayhead(const Playhead& playhead);

    QMainWindow& m_window;
    Layout m_layout;
    Arrangements m_saved;
    std::vector<Dock*> m_all;
    std::vector<Qt::Key> m_keys;
    Dock* m_performance;
    Dock* m_hitches;
    Dock* m_zones;
    Dock* m_draws;
    Dock* m_history;
    Dock* m_analysis;
    Dock* m_streaming;
    Dock* m_lights;
    Dock* m_governor;
    Dock* m_network;
    Dock* m_pieces;
    Dock* m_inspector;
    Dock* m_camera;
    Dock* m_budget;
    Dock* m_problems;
    Dock* m_library;
};

} // namespace sf
