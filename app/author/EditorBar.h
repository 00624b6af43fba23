#pragma once

#include "author/EditSession.h"
#include "widgets/Controls.h"

#include <QToolBar>

namespace sf {

/// The editor's menus and tools, in a bar of their own. Its keys are free while the game is played.
class EditorBar : public QToolBar {
    Q_OBJECT

public:
    /// Both must outlive it.
    EditorBar(EditSession& session, QWidget& window);

signals:
    /// The editor is wanted, from whatever layout.
    void wanted();

private:
    /// When an action can be used.
    enum class Need : std::uint8_t { Editor, Selection };

    QAction* add(QMenu& menu, const QString& text, const QKeySequence& keys,
                 const std::function<void()>& work, Need need = Need::Editor);
    QAction* addToggle(QMenu& menu, const QString& text, const QKeySequence& keys, bool& flag);
    void show(QAction* action, const QString& label);
    QMenu* makeEditMenu();
    void addClipboardActions(QMenu& menu);
    QMenu* makeAddMenu();
    QMenu* makeLandMenu();
    QMenu* makeToolsMenu();
    void addSnapping();
    void addBrushControls();
    void turnOrResize(int sense, bool large);
    void follow();

    EditSession& m_session;
    Editor& m_editor = m_session.editor();
    QWidget& m_window;
    std::vector<std::pair<QAction*, Need>> m_actions;
    std::vector<std::pair<QAction*, const bool*>> m_toggles;
    QAction* m_play = nullptr;
    QAction* m_undo = nullptr;
    QAction* m_redo = nullptr;
    std::array<QAction*, 3> m_modes{};
    std::vector<QAction*> m_ofPlacing;     ///< These give way to the brush's controls.
    std::array<QAction*, 3> m_ofBrushes{}; ///< Of all, of colour, and of scatter.
    QSpinBox* m_radius = new QSpinBox;
    QToolButton* m_colour = makeButton(tr("Colour…"), tr("The colour that is painted"));
    QComboBox* m_layers =
        makeComboBox("Layer", tr("Layer"), tr("The layer of scatter that is added"));
};

} // namespace sf
