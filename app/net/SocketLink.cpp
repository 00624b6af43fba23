#include "net/SocketLink.h"

#include "text/PlainText.h"

#include <QNetworkProxy>
#include <QRandomGenerator>
#include <QWebSocket>

namespace sf {
namespace {

using namespace std::chrono_literals;

constexpr auto kLongestHandshake = 5s;
constexpr auto kFirstPause = 300ms;
constexpr auto kLongestPause = 8000ms;

/// The random part keeps a crowd from coming back all at once.
std::chrono::milliseconds pauseAfter(int failures)
{
    const auto longest = std::min(kFirstPause * (1 << std::min(failures, 8)), kLongestPause);
    return longest * QRandomGenerator::global()->bounded(50, 101) / 100;
}

} // namespace

SocketLink::SocketLink(Address address) : m_address(std::move(address))
{
    m_retry.setSingleShot(true);
    connect(&m_retry, &QTimer::timeout, this, &SocketLink::open);
    m_patience.setSingleShot(true);
    connect(&m_patience, &QTimer::timeout, this, [this] { giveUp(Dismissal::Silent); });
    open();
}

SocketLink::~SocketLink()
{
    if (!m_socket)
        return;
    m_socket->disconnect(this);
    m_socket->close();
}

void SocketLink::open()
{
    ++m_attempts;
    m_socket = new QWebSocket(QString(), QWebSocketProtocol::VersionLatest, this);
    m_socket->setProxy(QNetworkProxy::NoProxy);
    m_socket->setMaxAllowedIncomingFrameSize(kLargestMessageToClient);
    m_socket->setMaxAllowedIncomingMessageSize(kLargestMessageToClient);
    if (!m_address.trusted.isEmpty()) {
        QSslConfiguration tls = QSslConfiguration::defaultConfiguration();
        tls.addCaCertificates(m_address.trusted);
        m_socket->setSslConfiguration(tls);
    }
    connect(m_socket, &QWebSocket::connected, this, [this] {
        m_patience.stop();
        m_connected = true;
    });
    connect(m_socket, &QWebSocket::binaryMessageReceived, this, [this](const QByteArray& message) {
        m_answered = m_everAnswered = true;
        m_failures = 0;
        hold(m_inbox, message);
    });
    // Queued, because the socket learns why it has closed only after it says that it has.
    connect(m_socket, &QWebSocket::stateChanged, this, &SocketLink::onClosed, Qt::QueuedConnection);
    connect(m_socket, &QWebSocket::errorOccurred, this, &SocketLink::onClosed,
            Qt::QueuedConnection);
    m_patience.start(kLongestHandshake);
    m_socket->open(m_address.url);
}

void SocketLink::close()
{
    m_patience.stop();
    m_socket->disconnect(this);
    m_socket->abort();
    std::exchange(m_socket, nullptr)->deleteLater();
    m_connected = false;
    m_inbox.clear();
    m_outbox.clear();
}

void SocketLink::onClosed()
{
    if (!m_socket || m_socket->state() != QAbstractSocket::UnconnectedState)
        return;
    const QString given = plainLine(m_socket->closeReason(), kLongestLine);
    QString reason = given.isEmpty() ? m_socket->errorString() : given;
    if (given.isEmpty() && !reason.isEmpty())
        reason[0] = reason[0].toLower();
    fail(reason, isFinal(m_socket->closeCode()));
}

void SocketLink::giveUp(Dismissal why)
{
    if (!m_socket)
        return;
    if (why == Dismissal::Silent)
        fail(tr("the room does not answer"), false);
    else if (why == Dismissal::OtherVersion)
        fail(tr("the room does not speak protocol version %1").arg(kProtocolVersion), true);
    else
        fail(tr("the room sent a malformed message"), true);
}

void SocketLink::fail(const QString& reason, bool final)
{
    close();
    if (final || (!m_everAnswered && m_attempts == kFirstTries)) {
        emit ended(reason);
        return;
    }
    m_retry.start(pauseAfter(m_failures++));
    if (std::exchange(m_answered, false))
        emit lost(reason);
}

void SocketLink::hold(std::deque<Held>& queue, QByteArray message) const
{
    const qint64 jitter = m_hindrance.jitter.count();
    const std::chrono::milliseconds chance(jitter ? QRandomGenerator::global()->bounded(jitter)
                                                  : 0);
    // As in TCP, a late message holds up those behind it.
    const Clock::time_point dueAt = Clock::now() + m_hindrance.delay / 2 + chance;
    queue.push_back(
        {std::move(message), queue.empty() ? dueAt : std::max(dueAt, queue.back().dueAt)});
}

void SocketLink::send(Bytes message)
{
    if (!m_connected)
        return;
    hold(m_outbox, arrayOf(message));
    pump({});
}

void SocketLink::pump(Seconds)
{
    while (!m_outbox.empty() && m_outbox.front().dueAt <= Clock::now()) {
        m_socket->sendBinaryMessage(m_outbox.front().message);
        m_outbox.pop_front();
        m_socket->flush();
    }
}

std::optional<Link::Delivery> SocketLink::receive()
{
    const Clock::time_point now = Clock::now();
    if (m_inbox.empty() || m_inbox.front().dueAt > now)
        return std::nullopt;
    const Seconds waited = now - m_inbox.front().dueAt;
    m_delivered = std::move(m_inbox.front().message);
    m_inbox.pop_front();
    return Delivery{bytesOf(m_delivered), waited};
}

} // namespace sf
