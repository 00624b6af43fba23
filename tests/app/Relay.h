#pragma once

#include <QWebSocket>
#include <QWebSocketServer>

namespace sf::test {

/// Stands between clients and a room on this computer, and passes on every message.
class Relay : public QWebSocketServer {
public:
    explicit Relay(const QUrl& room) : QWebSocketServer("Relay", NonSecureMode)
    {
        listen(QHostAddress::LocalHost);
        connect(this, &QWebSocketServer::newConnection, this,
                [this, room] { pass(nextPendingConnection(), room); });
    }

    ~Relay() override { qDeleteAll(findChildren<QWebSocket*>(Qt::FindDirectChildrenOnly)); }

    QByteArray overheard;        ///< In both directions.
    bool refusesTunnels = false; ///< As a room that has no identity does.

private:
    void pass(QWebSocket* client, const QUrl& url)
    {
        client->setParent(this);
        auto* room = new QWebSocket(QString(), QWebSocketProtocol::VersionLatest, client);
        connect(client, &QWebSocket::binaryMessageReceived, room,
                [=, this](const QByteArray& message) {
                    overheard += message;
                    if (refusesTunnels && !message.startsWith('\1')) {
                        client->close(static_cast<QWebSocketProtocol::CloseCode>(4000));
                    } else if (room->isValid()) {
                        room->sendBinaryMessage(message);
                    } else {
                        connect(room, &QWebSocket::connected, room,
                                [=] { room->sendBinaryMessage(message); });
                        if (room->state() == QAbstractSocket::UnconnectedState)
                            room->open(url);
                    }
                });
        connect(
            room, &QWebSocket::disconnected, client,
            [=] { client->close(room->closeCode(), room->closeReason()); }, Qt::QueuedConnection);
        connect(client, &QWebSocket::disconnected, room, [=] { room->close(); });
        connect(room, &QWebSocket::binaryMessageReceived, client,
                [=, this](const QByteArray& message) {
                    overheard += message;
                    client->sendBinaryMessage(message);
                });
    }
};

} // namespace sf::test
