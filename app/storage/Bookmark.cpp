#include "storage/Bookmark.h"

#include "files/NewWorld.h"
#include "text/Strings.h"

namespace sf {

QString bookmarkKeyOf(const World& world)
{
    return stringOf(world.id.empty() ? world.name : "id:" + world.id);
}

void carryBookmarksOver(QList<Bookmark>& bookmarks, const World& world)
{
    const QString key = bookmarkKeyOf(world);
    if (!wasGivenItsIdLater(world) || std::ranges::contains(bookmarks, key, &Bookmark::world))
        return;
    QList<Bookmark> copies;
    for (const Bookmark& bookmark : std::as_const(bookmarks)) {
        if (bookmark.world.toStdString() == world.name)
            copies.emplace_back(bookmark).world = key;
    }
    if (!copies.isEmpty())
        bookmarks << copies << Bookmark{key};
}

QList<Bookmark> mergedBookmarks(const QList<Bookmark>& own, QList<Bookmark> stored,
                                const QList<Bookmark>& since)
{
    stored.removeIf([&](const Bookmark& bookmark) {
        return since.contains(bookmark) && !own.contains(bookmark);
    });
    for (const Bookmark& added : own) {
        if (since.contains(added) || stored.contains(added))
            continue;
        const auto named = [&](const QString& name) {
            return std::ranges::find_if(stored, [&](const Bookmark& bookmark) {
                return bookmark.world == added.world && bookmark.name == name;
            });
        };
        QString unused = added.name;
        for (int number = 2; named(unused) != stored.end(); ++number)
            unused = QString("%1 (%2)").arg(added.name, QString::number(number));
        if (unused != added.name)
            named(added.name)->name = unused;
        stored << added;
    }
    return stored;
}

} // namespace sf
