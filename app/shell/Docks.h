#pragma once

#include "author/Studio.h"
#include "qa/Workbench.h"
#include "storage/Settings.h"
#include "together/Session.h"

class QDockWidget;
class QMainWindow;

namespace sf {

class Panel;

/// The panels' docks, and where each layout puts them.
class Docks {
public:
    using Arrangements = decltype(Settings::docks);

    /// Shows `layout`. What is borrowed must outlive the docks.
    Docks(QMainWindow& window, Studio& studio, Session& session, Workbench& workbench,
          Layout layout, Arrangements saved);
    ~Docks();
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
    std::array<QDockWidget*, 13> all() const
    {
        return {m_performance, m_hitches,  m_history, m_analysis, m_streaming,
                m_lights,      m_governor, m_network, m_pieces,   m_inspector,
                m_camera,      m_budget,   m_problems};
    }

private:
    QDockWidget* add(const QString& name, const QString& title, Panel* panel);
    void arrangeForTesting();
    void arrangeForAuthoring();
    void restore();
    void showAnalysis();

    QMainWindow& m_window;
    Layout m_layout;
    Arrangements m_saved;
    QDockWidget* m_performance;
    QDockWidget* m_hitches;
    QDockWidget* m_history;
    QDockWidget* m_analysis;
    QDockWidget* m_streaming;
    QDockWidget* m_lights;
    QDockWidget* m_governor;
    QDockWidget* m_network;
    QDockWidget* m_pieces;
    QDockWidget* m_inspector;
    QDockWidget* m_camera;
    QDockWidget* m_budget;
    QDockWidget* m_problems;
};

} // namespace sf
