#pragma once

#include "world/World.h"

#include <QList>
#include <QString>

namespace sf {

/// A view that an author has named.
struct Bookmark {
    QString world;   ///< See `bookmarkKeyOf`.
    QString name;    ///< Empty in the entry that marks a world's bookmarks as copied to its id.
    Vec3 at{};       ///< Of the free camera, or else of the player's feet.
    float turn = 0;  ///< Degrees anticlockwise from north.
    float pitch = 0; ///< Degrees down.
    bool free = false;

    bool operator==(const Bookmark&) const = default;
};

/// "id:" and the world's id, or else its name.
QString bookmarkKeyOf(const World& world);

/// Gives a world that has been given an id a copy of the bookmarks under its name, once.
void carryBookmarksOver(QList<Bookmark>& bookmarks, const World& world);

/// `stored`, with the changes that made `own` out of `since`. Of two views that were given one name
/// in two windows, the earlier is renamed.
QList<Bookmark> mergedBookmarks(const QList<Bookmark>& own, QList<Bookmark> stored,
                                const QList<Bookmark>& since);

} // namespace sf
