#pragma once

#include "core/Gathering.h"
#include "net/SocketLink.h"

#include <QTest>
#include <QWebSocket>

namespace sf::test {

/// A WebSocket that sends whatever it is told to, and keeps what comes back.
class Caller : public QWebSocket {
public:
    explicit Caller(const QUrl& url, const QString& origin = {}) : QWebSocket(origin)
    {
        connect(this, &QWebSocket::binaryMessageReceived, this,
                [this](const QByteArray& message) { m_received << message; });
        open(url);
        std::ignore = QTest::qWaitFor([this] { return isValid() || ended(); });
    }

    /// Waits until it is welcomed or turned away.
    Caller(const QUrl& url, const message::Join& join) : Caller(url)
    {
        send(messageOf(join));
        std::ignore = QTest::qWaitFor([this] { return last<message::Placed>() || ended(); });
    }

    void send(const Message& message) { sendBinaryMessage(arrayOf(message)); }
    bool ended() const { return state() == QAbstractSocket::UnconnectedState; }

    bool endsWith(DisconnectReason why)
    {
        return QTest::qWaitFor([this] { return ended(); }, 10'000) &&
               static_cast<int>(closeCode()) == static_cast<int>(why);
    }

    template <typename Section>
    std::optional<Section> last() const
    {
        std::optional<Section> found;
        std::vector<message::ToClient> sections;
        for (const QByteArray& message : m_received) {
            decode(bytesOf(message), sections).value();
            for (const message::ToClient& section : sections) {
                if (const auto* wanted = std::get_if<Section>(&section))
                    found = *wanted;
            }
        }
        return found;
    }

    /// Whether the room answers a ping.
    bool served()
    {
        send(messageOf(message::Ping{++m_pings}));
        return QTest::qWaitFor(
            [this] { return last<message::Pong>().value_or(message::Pong()).stamp == m_pings; });
    }

private:
    QList<QByteArray> m_received;
    std::uint32_t m_pings = 0;
};

} // namespace sf::test
