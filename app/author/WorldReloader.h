#pragma once

#include "author/DocumentFiles.h"
#include "editing/Catalogue.h"
#include "platform/TaskQueue.h"
#include "session/Session.h"

namespace sf {

/// Keeps a game's world the same as its document and its other files, and opens other worlds. They
/// are read on another thread. While they have an error, or the room is someone else's, the game
/// keeps the world that it has.
class WorldReloader : public QObject {
    Q_OBJECT

public:
    /// Both must outlive this.
    WorldReloader(FrameLoop& game, Session& session);

    /// Starts watching the files that the game's world was read from, or that it stands in for.
    void follow(LoadedWorld loaded);

    void open(const WorldAddress& address);

    /// Now, or once the reading that is under way has ended.
    void reload();

    DocumentFiles& documents() { return m_documents; }
    /// Of the game's world. Null until that has been read here, which `reload` does.
    const CataloguePtr& catalogue() const { return m_catalogue; }
    bool reading() const { return m_reading; }

    /// Is shown the error in a document as it now stands. If it mends that, the reading is dropped.
    std::function<bool(const Problem&)> mend = [](const Problem&) { return false; };

    /// The files as last read, whether or not the game plays them.
    const LoadedWorld& latest() const { return m_latest; }

signals:
    void wasRead();
    void catalogued();
    void opened(const QString& file);
    void openedWithErrors(); ///< Its files are watched, and the game still plays another world.
    void announced(const QString& notice);

private:
    struct Result {
        LoadedWorld loaded;
        std::optional<PreparedWorld> prepared;
        std::shared_ptr<Catalogue> catalogue;
        Texts disk;
        std::size_t revision = 0; ///< Of the document, when the reading began.
        int saves = 0;
    };

    void poll();
    void read(const WorldAddress& address);
    bool reconcile(Result& result);
    void finishReading(Result result);
    void take(Result result);
    void apply();

    FrameLoop& m_loop;
    Session& m_session;
    LoadedWorld m_latest;
    QString m_playedFile;
    DocumentFiles m_documents;
    CataloguePtr m_catalogue;
    std::optional<PreparedWorld> m_waiting;
    CataloguePtr m_waitingCatalogue;
    bool m_changedOutside = false;
    int m_savesSeen = 0;
    std::optional<WorldAddress> m_next; ///< Asked for while a read was running.
    QMap<QString, FileStamp> m_polled;
    bool m_polling = false;
    bool m_reading = false;
    QTimer m_poll;
    TaskQueue m_bin; ///< Frees old worlds, which takes as long as a frame if they are large.
    TaskQueue m_tasks;
};

} // namespace sf
