#pragma once

#include "server/Connection.h"

#include <QSslConfiguration>
#include <QTcpServer>
#include <QWebSocketServer>

#include <deque>

namespace sf {

/// Accepts connections, and sees them through TLS and the WebSocket handshake until they join.
/// It accepts them itself since Qt's own server sets no TCP_NODELAY, and no limit on who waits.
class Listener : public QTcpServer {
    Q_OBJECT

public:
    /// From accepting a connection to its join.
    static constexpr Seconds kLongestWait{5};

    /// Beyond this many that have not joined, the oldest of the address with the most makes room.
    static constexpr std::size_t kMostWaiting = 256;

    /// A page in a browser may connect only if its origin is listed, or "*" is.
    Listener(std::optional<QSslConfiguration> tls, QStringList origins);

    /// Reports those who have waited too long. Call it often.
    void sweep();

signals:
    void accepted(sf::Connection* connection);
    void upgraded(sf::Connection* connection);
    void timedOut(sf::Connection* connection);
    void originRefused(const QString& origin);

protected:
    void incomingConnection(qintptr descriptor) override;

private:
    void upgrade();

    std::optional<QSslConfiguration> m_tls;
    QStringList m_origins;
    QWebSocketServer m_upgrader{"Steadyframe", QWebSocketServer::NonSecureMode};
    std::deque<QPointer<Connection>> m_waiting; ///< Oldest first.
};

} // namespace sf
