#pragma once

#include "base/TokenBucket.h"
#include "net/Tunnel.h"
#include "protocol/DisconnectReason.h"
#include "protocol/Messages.h"
#include "store/AccountTable.h"

#include <QElapsedTimer>
#include <QPointer>
#include <QTcpSocket>
#include <QWebSocket>

namespace sf {

/// One client's socket at the server, from its first byte, with the limits on what it may cost.
class Connection : public QObject {
    Q_OBJECT

public:
    static constexpr Rate kIncomingBytes{8 * 1024, 64 * 1024};
    static constexpr qint64 kMostUnsentBytes = 128 * 1024;

    /// It takes `socket`, and deletes itself once that has closed.
    Connection(QTcpSocket* socket, QObject* parent);
    ~Connection() override;

    /// Takes the WebSocket that the handshake has made of its socket.
    void upgrade(QWebSocket* webSocket);

    /// Lets the client begin with a tunnel. `key` must outlive the connection.
    void offerTunnel(const RoomKey& key) { m_key = &key; }
    bool tunnelled() const { return m_tunnel.has_value(); }

    /// False, with nothing sent, if too much is still unsent.
    bool send(Bytes message);

    /// Tells the client why if it can, and closes. It then emits nothing more.
    void end(DisconnectReason why, const QString& reason);

    bool open() const { return *m_open; }
    /// The same for other threads.
    std::shared_ptr<const std::atomic<bool>> openness() const { return m_open; }
    qint64 unsentBytes() const;
    const QHostAddress& peer() const { return m_peer; }
    /// Whether the peer is this machine.
    bool local() const { return m_local; }
    QString forwardedFor() const;
    quint16 port() const { return m_port; }
    Seconds age() const { return m_age.durationElapsed(); }

    // The gatekeeper sets these. Behind a proxy they are the client's.
    QHostAddress address;
    QString limitKey;
    bool ownMachine = false;

    bool recalled = false; ///< Its one Recall has been asked.
    bool asked = false;    ///< It has sent its Join or Fetch, and no longer counts as waiting.
    QByteArrayList early;  ///< What it has sent since, while it was not yet in the room.

    std::optional<PlayerId> player;
    Lease lease;
    double accountCreated = 0;
    bool madeAccount = false;
    QString name; ///< The player's name on joining, for the log.

signals:
    void received(const QByteArray& message);
    void brokeRules(sf::DisconnectReason how);

    /// The client has closed it, or broken the WebSocket protocol in the way that `fault` says.
    void closed(const QString& fault);

    /// It is no longer open, whichever side has ended it.
    void finished();

private:
    bool listening() const;
    void onMessage(const QByteArray& message);
    void onClosed();

    QPointer<QTcpSocket> m_socket; ///< Qt deletes it once it has disconnected.
    QWebSocket* m_webSocket = nullptr;
    const RoomKey* m_key = nullptr; ///< Until the first message.
    std::optional<Tunnel> m_tunnel;
    QHostAddress m_peer = m_socket->peerAddress();
    bool m_local = m_peer.isLoopback() || m_peer == m_socket->localAddress();
    quint16 m_port = m_socket->peerPort();
    QElapsedTimer m_age;
    TokenBucket m_incoming;
    std::shared_ptr<std::atomic<bool>> m_open = std::make_shared<std::atomic<bool>>(true);
    QString m_fault;
};

} // namespace sf
