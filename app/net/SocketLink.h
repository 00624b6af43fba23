#pragma once

#include "net/Address.h"
#include "net/Handshake.h"
#include "protocol/Link.h"

#include <QTimer>

#include <deque>

class QWebSocket;

namespace sf {

/// A link over a WebSocket. It connects at once, and again after a loss, with growing pauses. If
/// the room has named other servers, it tries those too.
class SocketLink : public QObject, public Link {
    Q_OBJECT

public:
    /// A room that has never answered gets this many tries.
    static constexpr int kFirstTries = 4;

    /// Added on purpose, to see how play copes with a poor network.
    struct SimulatedLatency {
        std::chrono::milliseconds delay{};  ///< To the round trip; half goes each way.
        std::chrono::milliseconds jitter{}; ///< At most, at random, to each message.
    };

    /// With `tokensToTry`, each connection goes through a tunnel if the room offers one, and
    /// `identified` comes before it. A client that keeps no token has no need of that.
    explicit SocketLink(Address address, Handshake::TokensToTry tokensToTry = {});
    ~SocketLink() override;

    bool shared() const override { return true; }
    int connection() const override { return m_connected ? m_attempts : 0; }
    void send(Bytes message) override;
    void pump(Seconds) override;
    std::optional<Delivery> receive() override;
    void giveUp(DisconnectReason why) override;

    void setSimulatedLatency(const SimulatedLatency& latency) { m_latency = latency; }
    /// Of the server that it is at, or is trying.
    const Address& address() const { return m_address; }
    /// As the last connection proved it. Empty for a room that proves none.
    const QString& identity() const { return m_identity; }

    /// What the room has offered in place of letting the player in, if that is why it has ended.
    const std::optional<message::WorldOffer>& offer() const { return m_offer; }

    /// Ends it for good, from a slot of `identified`.
    void refuse(const QString& reason) { fail(reason, true); }

    /// Starts again after it has ended.
    void retry();
    /// Leaves the room and joins it again, and so is told everything afresh.
    void reconnect();

signals:
    /// A connection is about to begin. `identity` is empty for a room that proves none.
    void identified(const QString& identity, const QStringList& knownTokens);

    /// A connection that the room had answered over has ended, and another will be tried. It
    /// is `expected` if the room has sent the player on, or has asked them to join again.
    void lost(const QString& reason, bool expected);

    /// It has stopped trying.
    void ended(const QString& reason);

private:
    using Clock = std::chrono::steady_clock;

    struct Held {
        QByteArray message;
        Clock::time_point dueAt;
    };

    void open();
    void close();
    void onConnected();
    void onMessage(const QByteArray& message);
    void shakeHands(const QByteArray& message);
    void begin(const QString& identity, const QStringList& knownTokens);
    void retryWithoutTunnel();
    void onClosed();
    void fail(const QString& reason, bool final, std::optional<DisconnectReason> code = {});
    bool takeForItself(Bytes message);
    void moveOn();
    void hold(std::deque<Held>& queue, QByteArray message) const;

    Address m_address;
    Handshake::TokensToTry m_tokensToTry;
    QWebSocket* m_socket = nullptr;
    std::optional<Tunnel> m_tunnel;
    std::optional<Handshake> m_handshake; ///< Empty once it has finished.
    bool m_tunnelRefused = false;         ///< The previous attempt was refused a tunnel.
    bool m_connected = false;
    bool m_answered = false;
    bool m_everAnswered = false;
    int m_attempts = 0;
    int m_firstTries = 0;
    int m_failures = 0; ///< In a row.
    QUrl m_home = m_address.url;
    QString m_identity;
    QList<QUrl> m_others; ///< The next to try comes first.
    std::optional<message::WorldOffer> m_offer;
    QTimer m_retry;
    QTimer m_timeout;

    SimulatedLatency m_latency;
    std::deque<Held> m_inbox;
    std::deque<Held> m_outbox;
    QByteArray m_delivered;
};

inline Bytes bytesOf(const QByteArray& array)
{
    return {reinterpret_cast<const std::uint8_t*>(array.data()),
            static_cast<std::size_t>(array.size())};
}

inline QByteArray arrayOf(Bytes bytes)
{
    return QByteArrayView(bytes).toByteArray();
}

} // namespace sf
