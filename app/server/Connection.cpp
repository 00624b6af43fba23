#include "server/Connection.h"

#include "net/SocketLink.h"

namespace sf {

Connection::Connection(QTcpSocket* socket, QObject* parent) : QObject(parent), m_socket(socket)
{
    // Also the largest handshake, and the most read from a client in one pass of the event loop.
    constexpr qint64 kReadBuffer = 8 << 10;
    constexpr int kKernelSendBuffer = 64 * 1024;
    address = m_peer;
    limitKey = limitKeyOf(m_peer);
    m_age.start();
    socket->setParent(this);
    socket->setSocketOption(QAbstractSocket::LowDelayOption, 1);
    socket->setSocketOption(QAbstractSocket::SendBufferSizeSocketOption, kKernelSendBuffer);
    socket->setReadBufferSize(kReadBuffer);
    // Counted here, and not by message, to catch floods of pings and of empty fragments.
    connect(socket, &QTcpSocket::readyRead, this, [this] {
        if (open() && !m_incoming.spend(kIncomingBytes, age(), 1.0 * m_socket->bytesAvailable()))
            emit brokeRules(DisconnectReason::Flooding);
    });
    connect(socket, &QTcpSocket::errorOccurred, this, [this](QAbstractSocket::SocketError error) {
        if (error != QAbstractSocket::RemoteHostClosedError)
            m_fault = m_socket->errorString();
    });
    // Queued, because a failed write closes the socket in the middle of the room's turn.
    connect(socket, &QTcpSocket::disconnected, this, &Connection::onClosed, Qt::QueuedConnection);
}

Connection::~Connection()
{
    if (m_socket)
        m_socket->abort();
    delete m_webSocket;
}

void Connection::upgrade(QWebSocket* webSocket)
{
    m_webSocket = webSocket;
    webSocket->setParent(this);
    webSocket->setMaxAllowedIncomingFrameSize(kLargestMessageToRoom);
    webSocket->setMaxAllowedIncomingMessageSize(kLargestMessageToRoom);
    connect(webSocket, &QWebSocket::binaryMessageReceived, this, &Connection::onMessage);
    connect(webSocket, &QWebSocket::textMessageReceived, this, [this] {
        if (listening())
            emit brokeRules(DisconnectReason::Malformed);
    });
}

/// After refusing a frame, Qt goes on to read its payload as more frames, and may deliver those.
bool Connection::listening() const
{
    return open() && m_webSocket->closeCode() == QWebSocketProtocol::CloseCodeNormal;
}

void Connection::onMessage(const QByteArray& message)
{
    if (!listening())
        return;
    if (const RoomKey* key = std::exchange(m_key, nullptr); key && Tunnel::isHandshake(message))
        m_tunnel.emplace(*key);
    const std::optional<QByteArray> carried = m_tunnel ? m_tunnel->read(message) : message;
    if (!carried)
        emit brokeRules(DisconnectReason::Malformed);
    else if (!m_tunnel || !carried->isEmpty())
        emit received(*carried);
    else if (const QByteArray records = m_tunnel->takeRecords(); !records.isEmpty())
        m_webSocket->sendBinaryMessage(records);
}

QString Connection::forwardedFor() const
{
    return QString::fromLatin1(m_webSocket->request().rawHeader("X-Forwarded-For"));
}

qint64 Connection::unsentBytes() const
{
    const auto* secure = qobject_cast<QSslSocket*>(m_socket);
    return (m_socket ? m_socket->bytesToWrite() : 0) +
           (secure ? secure->encryptedBytesToWrite() : 0);
}

bool Connection::send(Bytes message)
{
    if (!m_socket || m_socket->state() != QAbstractSocket::ConnectedState)
        return true;
    if (unsentBytes() > kMostUnsentBytes)
        return false;
    m_webSocket->sendBinaryMessage(m_tunnel ? m_tunnel->sealed(message) : arrayOf(message));
    // Otherwise the write would wait for another pass of the event loop over every socket.
    m_webSocket->flush();
    return true;
}

void Connection::end(DisconnectReason why, const QString& reason)
{
    // A close frame has room for 123 bytes, and must not end in half a character.
    constexpr qsizetype kLongestReason = 123;
    constexpr std::chrono::seconds kLongestGoodbye{1};
    *m_open = false;
    emit finished();
    if (!m_webSocket)
        return deleteLater();
    QString fitting = reason.left(kLongestReason);
    while (fitting.toUtf8().size() > kLongestReason || !fitting.isValidUtf16())
        fitting.chop(1);
    m_webSocket->close(static_cast<QWebSocketProtocol::CloseCode>(why), fitting);
    QTimer::singleShot(kLongestGoodbye, this, &QObject::deleteLater);
}

void Connection::onClosed()
{
    if (!m_webSocket && m_fault.isEmpty())
        m_fault = tr("the WebSocket handshake was not completed");
    else if (m_webSocket && m_webSocket->closeCode() == QWebSocketProtocol::CloseCodeTooMuchData)
        m_fault = tr("a message was larger than %1 bytes").arg(kLargestMessageToRoom);
    if (m_open->exchange(false))
        emit closed(m_fault);
    emit finished();
    deleteLater();
}

} // namespace sf
