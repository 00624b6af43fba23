#pragma once

#include "author/PriceTag.h"
#include "editing/tools/BrushTool.h"
#include "editing/tools/Gizmo.h"
#include "editing/tools/PlaceTool.h"

#include <QElapsedTimer>

namespace sf {

/// Joins the editor to a running game: it keeps the world following the document, holds the tool in
/// use, and gives each frame its sketch.
class EditSession : public QObject {
    Q_OBJECT

public:
    /// All must outlive it.
    EditSession(FrameLoop& game, Session& session, WorldReloader& files);

    Editor& editor() { return m_editor; }
    const Editor& editor() const { return m_editor; }
    WorldReloader& files() { return m_files; }
    FrameLoop& game() { return m_loop; }
    const PriceTag& priceTag() const { return m_price; }

    /// Whether the view is the author's, and not the player's. A shared room's never is.
    bool editing() const { return m_wanted && m_session.ownsWorld(); }
    /// Whether the tools can be used now.
    bool active() const { return editing() && m_editor.ready(); }
    void setEditing(bool editing);
    /// Puts the player where the pointer or the camera points, or comes back to the view that was
    /// left.
    void togglePlay();

    Tool& tool() { return *m_tool; }
    /// Of the tool, such as "Move" or "road", for the buttons that show it.
    const QString& toolName() const { return m_toolName; }
    void use(Gizmo::Mode mode);
    void use(Brush::Effect effect);
    void use(std::unique_ptr<Tool> tool, const QString& name);
    void place(Stamp stamp)
    {
        use(std::make_unique<PlaceTool>(m_editor, std::move(stamp)), "piece");
    }
    void backToSelecting() { use(m_mode); }
    bool selecting() const;
    /// Call after giving the tool an event, or changing how it draws.
    void touch();
    bool perform(const Proposal& proposal)
    {
        return m_editor.ready() && m_editor.perform(proposal);
    }

    Camera camera() const;
    void setCamera(const Camera& camera);
    /// `at` is in the viewport's points.
    Pointer pointerAt(QPointF at, Qt::KeyboardModifiers modifiers = {}) const;
    /// What is there, or else a point some way along the ray.
    Vec3 pointUnder(const Pointer& ray) const;
    /// Under the pointer, or in the middle of the view while that is elsewhere.
    Pointer aim() const;
    void frameSelection();
    void toggleTopView();
    /// Looks down on a point from a usual height.
    void overlook(Vec3 point);

    /// What the tool and the selection look like to an eye.
    Sketch sketchFor(const Pointer& eye, Vec2 near) const;

    Brush brush;
    std::optional<QPointF> pointer; ///< Empty while it is not over the view.
    bool holding = false;           ///< The tool has been pressed.

signals:
    /// The mode, the tool or one of its settings.
    void toolChanged();
    /// The document, the selection or the catalogue.
    void changed();
    /// An edit was tried on the built-in island, which cannot be saved.
    void wantsOwnWorld();
    /// A panel has handed over to the view.
    void wantsKeyboard();
    void wantsLibrary();
    void announced(const QString& notice);

private:
    void followMode();
    void followCatalogue();
    void followEditor();
    void prepareFrame();
    void publish();

    FrameLoop& m_loop;
    Session& m_session;
    WorldReloader& m_files;
    Editor m_editor;
    PriceTag m_price{m_editor, m_files, m_loop.viewport().hud()};
    std::unique_ptr<Tool> m_tool;
    QString m_toolName;
    Gizmo::Mode m_mode = Gizmo::Mode::Move;
    bool m_wanted = false;
    bool m_holdsClock = false;
    bool m_outdated = true;     ///< The sketch.
    std::size_t m_revision = 0; ///< Of the document, when it was last sent to be read.
    Camera m_sketchedFor;
    std::optional<Camera> m_left;      ///< For play.
    std::optional<float> m_pitchBelow; ///< Before the view from above.
    QElapsedTimer m_sinceFrame;
};

} // namespace sf
