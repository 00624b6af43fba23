#pragma once

#include "author/EditorInput.h"
#include "author/Library.h"
#include "author/WorldChecker.h"
#include "input/PointerTool.h"
#include "storage/Bookmark.h"

namespace sf {

/// What the author's panels share: the world's files and their checks, the editor, the selection
/// and the camera.
class AuthorWorkspace : public QObject, public PointerTool {
    Q_OBJECT

public:
    /// What is borrowed must outlive the workspace. `bookmarks` are those of all worlds.
    AuthorWorkspace(FrameLoop& game, Session& session, QList<Bookmark>& bookmarks,
                    const Preferences& preferences);

    FrameLoop& game() { return m_loop; }
    const Runtime& runtime() const { return m_loop.runtime(); }
    Commands commands() { return m_loop.commands(); }
    const World& world() const { return *m_loop.world(); }
    WorldReloader& files() { return m_files; }
    WorldChecker& checker() { return m_checker; }
    EditSession& editing() { return m_editing; }
    Library& library() { return m_library; }
    InputSource& input() { return m_input; }

    std::optional<std::size_t> selected() const { return m_loop.runtime().inspection().selected; }
    void select(std::optional<std::size_t> piece);
    void selectAll(std::span<const std::size_t> pieces);
    void selectRegion(const Region& region);

    /// Whether a click in the 3D view selects.
    void setPicking(bool picking) { m_picking = picking; }

    /// These take the free camera there if it is in use, and otherwise the player.
    void visit(std::size_t piece);
    void visit(const Place& place);
    void visit(const Bookmark& bookmark);

    /// Takes the player there, with the camera as a sweep has it.
    void showView(const Place& view) { commands().travelTo(view, arrivalOrbitAt(view)); }

    void setFreeCamera(bool free);

    /// Holds streaming and culling in place, which also starts the free camera.
    void setHeld(bool held);

    /// Clears the selection, overlays, overrides and free camera.
    void stopInspecting();

    /// The present view, with no name.
    Bookmark here() const;
    QList<Bookmark> bookmarks() const;

    /// It replaces one of the same name.
    void addBookmark(const QString& name);
    void removeBookmark(const QString& name);

signals:
    void selectionChanged();

    /// Asks for a line of a world file to be shown.
    void sourceChosen(const sf::Source& source);
    void announced(const QString& notice);

private:
    bool click(Vec2 spot) override;
    bool doubleClick() override;
    void setFreeCameraTo(std::optional<Camera> camera);
    void followEditor();
    void markSelected(std::optional<std::size_t> piece);

    FrameLoop& m_loop;
    QList<Bookmark>& m_bookmarks;
    WorldReloader m_files;
    WorldChecker m_checker;
    EditSession m_editing;
    EditorInput m_input;
    Library m_library{m_editing};
    bool m_picking = false;
};

} // namespace sf
