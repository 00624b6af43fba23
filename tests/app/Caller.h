#pragma once

#include "core/Gathering.h"
#include "net/SocketLink.h"

#include <QTest>
#include <QWebSocket>

namespace sf::test {

/// A WebSocket that sends whatever it is told to, and keeps what comes back.
class Caller : public QWebSocket {
public:
    /// `forwardedFor` is what a proxy would say of it.
    explicit Caller(const QUrl& url, const QString& origin = {},
                    const QByteArray& forwardedFor = {})
        : QWebSocket(origin)
    {
        QNetworkRequest request(url);
        if (!forwardedFor.isEmpty())
            request.setRawHeader("X-Forwarded-For", forwardedFor);
        connect(this, &QWebSocket::binaryMessageReceived, this,
                [this](const QByteArray& message) { m_received << message; });
        open(request);
        std::ignore = QTest::qWaitFor([this] { return isValid() || ended(); });
    }

    /// Waits until it is welcomed or turned away.
    Caller(const QUrl& url, const message::Join& join, const QByteArray& forwardedFor = {})
        : Caller(url, QString(), forwardedFor)
    {
        send(messageOf(join));
        std::ignore =
            QTest::qWaitFor([this] { return last<message::Placed>() || ended(); }, 10'000);
    }

    std::string token() const
    {
        return last<message::Welcome>().value_or(message::Welcome()).token;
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
        const std::vector<Section> found = all<Section>();
        return found.empty() ? std::nullopt : std::optional(found.back());
    }

    /// Their own, as the room last told it.
    message::Who self() const
    {
        const PlayerId id = last<message::Welcome>().value().player;
        const std::vector<message::Who> told = all<message::Who>();
        return *std::ranges::find_last(told, id, &message::Who::player).begin();
    }

    /// Waits for the answer.
    message::Outcome order(const message::Order& order)
    {
        const std::size_t before = all<message::Outcome>().size();
        send(messageOf(order));
        const bool answered =
            QTest::qWaitFor([&] { return all<message::Outcome>().size() > before; });
        return answered ? *last<message::Outcome>() : message::Outcome{.text = "no answer"};
    }

    template <typename Section>
    std::vector<Section> all() const
    {
        std::vector<Section> found;
        std::vector<message::ToClient> sections;
        for (const QByteArray& message : m_received) {
            decode(bytesOf(message), sections).value();
            for (const message::ToClient& section : sections) {
                if (const auto* wanted = std::get_if<Section>(&section))
                    found.push_back(*wanted);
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
