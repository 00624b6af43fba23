#include "net/WorldDownload.h"

#include "protocol/Decode.h"
#include "protocol/Packet.h"

namespace sf {

WorldDownload::WorldDownload(const Address& address, const QString& identity,
                             message::Fetch request, std::size_t mostBytes)
    : m_link(address, identity.isEmpty() ? Handshake::TokensToTry() : Handshake::noTokens),
      m_identity(identity),
      m_request(std::move(request)),
      m_mostBytes(mostBytes)
{
    connect(&m_link, &SocketLink::lost, this, &WorldDownload::fail);
    connect(&m_link, &SocketLink::ended, this, &WorldDownload::fail);
    connect(&m_poll, &QTimer::timeout, this, &WorldDownload::poll);
    m_poll.start(std::chrono::milliseconds(10));
    m_silence.start();
}

void WorldDownload::poll()
{
    constexpr std::chrono::seconds kLongestSilence{30};
    if (const int connection = m_link.connection();
        connection != 0 && std::exchange(m_askedOver, connection) != connection) {
        if (m_link.identity() != m_identity)
            return fail(tr("another room has answered"));
        m_link.send(packetOf(m_request).bytes());
    }
    while (const auto delivery = m_poll.isActive() ? m_link.receive() : std::nullopt) {
        if (const auto part = decodeAlone<message::WorldPart>(delivery->message))
            take(*part);
        else
            fail(tr("the room sent a malformed message"));
    }
    if (m_silence.durationElapsed() > kLongestSilence)
        fail(tr("the room has stopped sending it"));
}

void WorldDownload::take(const message::WorldPart& part)
{
    if (part.total > m_mostBytes || m_bytes.size() + part.bytes.size() > part.total)
        return fail(tr("the room sent more than it had offered"));
    if (!part.bytes.empty())
        m_silence.start();
    m_bytes.append(QByteArrayView(part.bytes));
    emit progressed(m_bytes.size(), part.total);
    if (m_bytes.size() == part.total) {
        m_poll.stop();
        emit finished(m_bytes, part.hash);
    }
}

void WorldDownload::fail(const QString& reason)
{
    if (!m_poll.isActive())
        return;
    m_poll.stop();
    emit failed(reason);
}

} // namespace sf
