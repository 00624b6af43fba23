#pragma once

#include "net/SocketLink.h"

#include <QElapsedTimer>

namespace sf {

/// Fetches a room's world over a connection of its own. It ends when it is destroyed.
class WorldDownload : public QObject {
    Q_OBJECT

public:
    /// With an `identity`, it speaks only to the room that proves it.
    WorldDownload(const Address& address, const QString& identity, message::Fetch request,
                  std::size_t mostBytes);

signals:
    void progressed(qint64 bytes, qint64 total);

    // One of these comes, once. The hash is of the room's world now, which may have changed.
    void finished(const QByteArray& bytes, const sf::WorldHash& hash);
    void failed(const QString& reason);

private:
    void poll();
    void take(const message::WorldPart& part);
    void fail(const QString& reason);

    SocketLink m_link;
    QString m_identity;
    message::Fetch m_request;
    std::size_t m_mostBytes;
    int m_askedOver = 0;
    QByteArray m_bytes;
    QElapsedTimer m_silence;
    QTimer m_poll;
};

} // namespace sf
