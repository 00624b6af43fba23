#pragma once

#include "platform/TaskQueue.h"
#include "session/Session.h"

namespace sf {

/// Keeps a game's world the same as its files, and opens other worlds. Files are read on another
/// thread. While they have an error, or the room is shared, the game keeps the world that it has.
class WorldReloader : public QObject {
    Q_OBJECT

public:
    /// Both must outlive this.
    WorldReloader(FrameLoop& game, Session& session);

    /// Starts watching the files that the game's world was read from, or that it stands in for.
    void follow(LoadedWorld loaded);

    void open(const WorldAddress& address);

    /// Does nothing while files are being read.
    void reload();

    /// The files as last read, whether or not the game plays them.
    const LoadedWorld& latest() const { return m_latest; }

signals:
    void wasRead();
    void opened(const QString& file);
    void openedWithErrors(); ///< Its files are watched, and the game still plays another world.
    void announced(const QString& notice);

private:
    struct Result {
        LoadedWorld loaded;
        std::optional<PreparedWorld> prepared;
    };

    void poll();
    void read(const WorldAddress& address);
    void take(Result result);
    void apply();

    FrameLoop& m_loop;
    Session& m_session;
    LoadedWorld m_latest;
    QString m_playedFile;
    std::optional<PreparedWorld> m_waiting;
    std::optional<WorldAddress> m_next; ///< Asked for while a read was running.
    QMap<QString, FileStamp> m_polled;
    bool m_polling = false;
    bool m_reading = false;
    QTimer m_poll;
    TaskQueue m_tasks;
};

} // namespace sf
