#include "server/Listener.h"

#include <QNetworkProxy>
#include <QSslSocket>
#include <QWebSocketCorsAuthenticator>

namespace sf {

Listener::Listener(std::optional<QSslConfiguration> tls, QStringList origins)
    : m_tls(std::move(tls)), m_origins(std::move(origins))
{
    constexpr int kBacklog = 1024;
    setProxy(QNetworkProxy::NoProxy);
    setListenBacklogSize(kBacklog);
    m_upgrader.setHandshakeTimeout(-1);
    connect(&m_upgrader, &QWebSocketServer::newConnection, this, &Listener::upgrade);
    connect(&m_upgrader, &QWebSocketServer::originAuthenticationRequired, this,
            [this](QWebSocketCorsAuthenticator* check) {
                check->setAllowed(check->origin().isEmpty() || m_origins.contains("*") ||
                                  m_origins.contains(check->origin(), Qt::CaseInsensitive));
                if (!check->allowed())
                    emit originRefused(check->origin());
            });
    // Qt stops accepting after an error, such as running out of descriptors.
    connect(this, &QTcpServer::acceptError, this, [this] {
        QTimer::singleShot(std::chrono::seconds(1), this, &QTcpServer::resumeAccepting);
    });
}

void Listener::incomingConnection(qintptr descriptor)
{
    auto* secure = m_tls ? new QSslSocket : nullptr;
    QTcpSocket* socket = secure ? secure : new QTcpSocket;
    socket->setSocketDescriptor(descriptor);
    auto* connection = new Connection(socket, this);
    m_waiting.emplace_back(connection);
    emit accepted(connection);
    if (secure) {
        secure->setSslConfiguration(*m_tls);
        secure->startServerEncryption();
    }
    m_upgrader.handleConnection(socket);
    sweep();
}

void Listener::upgrade()
{
    while (QWebSocket* webSocket = m_upgrader.nextPendingConnection()) {
        const auto found = std::ranges::find_if(m_waiting, [&](const Connection* connection) {
            return connection && connection->open() &&
                   connection->port() == webSocket->peerPort() &&
                   connection->peer() == webSocket->peerAddress();
        });
        if (found == m_waiting.end()) {
            webSocket->deleteLater();
            continue;
        }
        (*found)->upgrade(webSocket);
        emit upgraded(*found);
    }
}

void Listener::sweep()
{
    std::erase_if(m_waiting, [](const Connection* connection) {
        return !connection || !connection->open() || connection->asked;
    });
    const auto drop = [this](const auto& place) {
        Connection* connection = *place;
        m_waiting.erase(place);
        emit timedOut(connection);
    };
    while (!m_waiting.empty() && m_waiting.front()->age() > kLongestWait)
        drop(m_waiting.begin());
    if (m_waiting.size() <= kMostWaiting)
        return;
    QHash<QString, int> counts;
    for (const Connection* connection : m_waiting)
        ++counts[connection->limitKey];
    drop(std::ranges::max_element(m_waiting, {}, [&](const Connection* connection) {
        return counts.value(connection->limitKey);
    }));
}

} // namespace sf
