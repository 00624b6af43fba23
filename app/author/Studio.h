#pragma once

#include "author/Checker.h"
#include "storage/Bookmark.h"

namespace sf {

/// What the author's panels share: the world's files and their checks, the selection and the
/// camera.
class Studio : public QObject {
    Q_OBJECT

public:
    /// What is borrowed must outlive the studio. `bookmarks` are those of all worlds.
    Studio(Game& game, Session& session, QList<Bookmark>& bookmarks);

    Game& game() { return m_game; }
    Runtime& runtime() { return m_game.runtime(); }
    const World& world() const { return *m_game.world(); }
    LiveWorld& files() { return m_files; }
    Checker& checker() { return m_checker; }

    std::optional<std::size_t> selected() const { return m_game.runtime().inspection().selected; }
    void select(std::optional<std::size_t> piece);

    /// Whether a click in the 3D view selects.
    void setPicking(bool picking) { m_picking = picking; }

    /// These take the free camera there if it is in use, and otherwise the player.
    void visit(std::size_t piece);
    void visit(const Place& place);
    void visit(const Bookmark& bookmark);

    /// Takes the player there, with the camera as a sweep has it.
    void showView(const Place& view);

    void setFreeCamera(bool free);

    /// Holding starts the free camera too.
    void setHeld(bool held);

    /// Back to what a player sees.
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

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    std::optional<std::size_t> pieceAt(QPointF point) const;

    Game& m_game;
    QList<Bookmark>& m_bookmarks;
    LiveWorld m_files;
    Checker m_checker;
    bool m_picking = false;
    std::optional<QPointF> m_pressedAt;
};

} // namespace sf
