#include "net/SocketLink.h"

#include "protocol/Decode.h"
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

SocketLink::SocketLink(Address address, Handshake::TokensToTry tokensToTry)
    : m_address(std::move(address)), m_tokensToTry(std::move(tokensToTry))
{
    m_retry.setSingleShot(true);
    connect(&m_retry, &QTimer::timeout, this, &SocketLink::open);
    m_timeout.setSingleShot(true);
    connect(&m_timeout, &QTimer::timeout, this, [this] { giveUp(DisconnectReason::Silent); });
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
    m_offer.reset();
    m_socket = new QWebSocket(QString(), QWebSocketProtocol::VersionLatest, this);
    m_socket->setProxy(QNetworkProxy::NoProxy);
    m_socket->setMaxAllowedIncomingFrameSize(kLargestMessageToClient + Tunnel::kOverhead);
    m_socket->setMaxAllowedIncomingMessageSize(kLargestMessageToClient + Tunnel::kOverhead);
    if (!m_address.trusted.isEmpty()) {
        QSslConfiguration tls = QSslConfiguration::defaultConfiguration();
        tls.addCaCertificates(m_address.trusted);
        m_socket->setSslConfiguration(tls);
    }
    connect(m_socket, &QWebSocket::connected, this, &SocketLink::onConnected);
    connect(m_socket, &QWebSocket::binaryMessageReceived, this, &SocketLink::onMessage);
    // Queued, because the socket learns why it has closed only after it says that it has.
    connect(m_socket, &QWebSocket::stateChanged, this, &SocketLink::onClosed, Qt::QueuedConnection);
    connect(m_socket, &QWebSocket::errorOccurred, this, &SocketLink::onClosed,
            Qt::QueuedConnection);
    m_timeout.start(kLongestHandshake);
    m_socket->open(m_address.url);
}

void SocketLink::retry()
{
    m_firstTries = m_failures = 0;
    if (!m_socket)
        open();
}

void SocketLink::reconnect()
{
    if (m_socket)
        close();
    retry();
}

void SocketLink::close()
{
    m_timeout.stop();
    m_socket->disconnect(this);
    m_socket->abort();
    std::exchange(m_socket, nullptr)->deleteLater();
    m_connected = m_tunnelRefused = false;
    m_handshake.reset();
    m_tunnel.reset();
    m_inbox.clear();
    m_outbox.clear();
}

void SocketLink::onConnected()
{
    if (!m_tokensToTry || m_tunnelRefused)
        return begin({}, {});
    m_handshake.emplace(m_tunnel.emplace(), m_tokensToTry, [this](const QByteArray& records) {
        m_socket->sendBinaryMessage(records);
    });
}

void SocketLink::onMessage(const QByteArray& message)
{
    if (m_handshake)
        return shakeHands(message);
    const std::optional<QByteArray> carried = m_tunnel ? m_tunnel->read(message) : message;
    if (!carried)
        return fail(tr("a message was changed on its way"), false);
    if ((m_tunnel && carried->isEmpty()) || takeForItself(bytesOf(*carried)))
        return;
    m_answered = m_everAnswered = true;
    m_failures = 0;
    hold(m_inbox, *carried);
}

/// These come just before a connection ends, when nobody may be reading its messages.
bool SocketLink::takeForItself(Bytes message)
{
    if (beginsWith<message::WorldOffer>(message)) {
        if (const auto offer = decodeAlone<message::WorldOffer>(message))
            m_offer = *offer;
        return true;
    }
    if (!beginsWith<message::Servers>(message))
        return false;
    m_others.clear();
    const QString list =
        stringOf(decodeAlone<message::Servers>(message).value_or(message::Servers()).addresses);
    for (const QString& text : list.split(' ').mid(0, message::Servers::kMost)) {
        const Address other{parseRoomUrl(text).value_or(QUrl())};
        const QString host = other.url.host();
        const bool leadsHome =
            other.onThisComputer() || host.endsWith("localhost") || host.endsWith("localhost.") ||
            QHostAddress(host).isEqual(QHostAddress::Any, QHostAddress::TolerantConversion);
        // No room may name the client's own machine, or have it do without TLS.
        if (!other.url.isEmpty() && (!leadsHome || m_address.onThisComputer()) &&
            (other.url.scheme() == "wss" || m_home.scheme() != "wss"))
            m_others << other.url;
    }
    return true;
}

void SocketLink::moveOn()
{
    for (const QUrl& known : {m_address.url, m_home}) {
        if (!m_others.contains(known))
            m_others << known;
    }
    m_address.url = m_others.takeFirst();
}

void SocketLink::shakeHands(const QByteArray& message)
{
    switch (m_handshake->take(message)) {
    case Handshake::Step::Waiting:
        return;
    case Handshake::Step::Finished:
        return begin(m_handshake->identity(), QStringList(m_handshake->knownTokens()));
    case Handshake::Step::NoTunnel:
        return retryWithoutTunnel();
    case Handshake::Step::Broken:
        return fail(tr("the room did not prove its identity"), false);
    }
}

void SocketLink::begin(const QString& identity, const QStringList& knownTokens)
{
    // Only the address that the player gave may turn out to be another room.
    if (m_address.url != m_home && identity != m_identity)
        return fail(tr("another room answers at %1").arg(m_address.url.toString()), false);
    if (std::exchange(m_identity, identity) != identity)
        m_others.clear();
    m_handshake.reset();
    m_timeout.stop();
    emit identified(identity, knownTokens);
    m_connected = m_socket != nullptr;
}

void SocketLink::retryWithoutTunnel()
{
    // Whoever sits in between could refuse the tunnel just to be told the password.
    if (!m_address.password.isEmpty() && m_address.exposed() && !m_address.plainAllowed)
        return fail(tr("the room offers no tunnel, so the password could be read on its way; "
                       "--allow-plain sends it anyway"),
                    true);
    close();
    m_tunnelRefused = true;
    open();
}

void SocketLink::onClosed()
{
    if (!m_socket || m_socket->state() != QAbstractSocket::UnconnectedState)
        return;
    const auto code = static_cast<DisconnectReason>(m_socket->closeCode());
    if (m_handshake && !m_handshake->answered() &&
        (code == DisconnectReason::OtherVersion || code == DisconnectReason::Malformed))
        return retryWithoutTunnel();
    const QString given = plainLine(m_socket->closeReason(), kLongestLine);
    QString reason = given.isEmpty() ? m_socket->errorString() : given;
    if (given.isEmpty() && !reason.isEmpty())
        reason[0] = reason[0].toLower();
    fail(reason, isFinal(m_socket->closeCode()), code);
}

void SocketLink::giveUp(DisconnectReason why)
{
    if (!m_socket)
        return;
    if (why == DisconnectReason::Silent)
        fail(tr("the room does not answer"), false, why);
    else if (why == DisconnectReason::OtherVersion)
        fail(tr("the room does not speak protocol version %1").arg(kProtocolVersion), true);
    else
        fail(tr("the room sent a malformed message"), true);
}

void SocketLink::fail(const QString& reason, bool final, std::optional<DisconnectReason> code)
{
    using enum DisconnectReason;
    // A large world takes a while to pack.
    constexpr int kTriesWhileItPacks = 24;
    close();
    const int tries =
        code == WorldChanged ? kTriesWhileItPacks : kFirstTries + static_cast<int>(m_others.size());
    if (final || (!m_everAnswered && ++m_firstTries >= tries)) {
        m_answered = false;
        return emit ended(reason);
    }
    // After a mere break, the player would rather be back among the same people.
    const bool sentOn = code == Moved || code == Full || code == ShuttingDown;
    const bool moves =
        !m_others.isEmpty() && code != WorldChanged && (sentOn || code == Silent || !m_answered);
    if (moves)
        moveOn();
    // The pauses grow once every server has been tried, and slowly while an edit is on its way.
    const int triesAtOnePause = code == WorldChanged ? 5 : static_cast<int>(m_others.size()) + 1;
    m_retry.start(pauseAfter(m_failures++ / triesAtOnePause));
    if (std::exchange(m_answered, false))
        emit lost(reason, code == WorldChanged || (moves && sentOn));
}

void SocketLink::hold(std::deque<Held>& queue, QByteArray message) const
{
    const qint64 jitter = m_latency.jitter.count();
    const std::chrono::milliseconds chance(jitter ? QRandomGenerator::global()->bounded(jitter)
                                                  : 0);
    // As in TCP, a late message holds up those behind it.
    const Clock::time_point dueAt = Clock::now() + m_latency.delay / 2 + chance;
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
        const QByteArray& message = m_outbox.front().message;
        m_socket->sendBinaryMessage(m_tunnel ? m_tunnel->sealed(message) : message);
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
