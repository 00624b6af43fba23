#pragma once

#include "net/Address.h"
#include "net/Link.h"

#include <QTimer>

#include <deque>

class QWebSocket;

namespace sf {

/// A link over a WebSocket. It connects at once, and again after a loss, with growing pauses.
class SocketLink final : public QObject, public Link {
    Q_OBJECT

public:
    /// A room that has never answered gets this many tries.
    static constexpr int kFirstTries = 4;

    /// Added on purpose, to see how play bears a poor network.
    struct Hindrance {
        std::chrono::milliseconds delay{};  ///< To the round trip; half goes each way.
        std::chrono::milliseconds jitter{}; ///< At most, at random, to each message.
    };

    explicit SocketLink(Address address);
    ~SocketLink() override;

    bool shared() const override { return true; }
    int connection() const override { return m_connected ? m_attempts : 0; }
    void send(Bytes message) override;
    void pump(Seconds) override;
    std::optional<Delivery> receive() override;
    void giveUp(Dismissal why) override;

    void setHindrance(const Hindrance& hindrance) { m_hindrance = hindrance; }
    const Hindrance& hindrance() const { return m_hindrance; }
    const Address& address() const { return m_address; }

signals:
    /// A connection that the room had answered over has ended, and another will be tried.
    void lost(const QString& reason);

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
    void onClosed();
    void fail(const QString& reason, bool final);
    void hold(std::deque<Held>& queue, QByteArray message) const;

    Address m_address;
    QWebSocket* m_socket = nullptr;
    bool m_connected = false;
    bool m_answered = false;
    bool m_everAnswered = false;
    int m_attempts = 0;
    int m_failures = 0; ///< In a row.
    QTimer m_retry;
    QTimer m_patience;

    Hindrance m_hindrance;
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
