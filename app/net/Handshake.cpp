#include "net/Handshake.h"

#include "net/SocketLink.h"
#include "net/TokenProof.h"
#include "protocol/Decode.h"
#include "protocol/Packet.h"

namespace sf {

Handshake::Handshake(Tunnel& tunnel, TokensToTry tokensToTry, Send send)
    : m_tunnel(tunnel), m_tokensToTry(std::move(tokensToTry)), m_send(std::move(send))
{
    m_send(m_tunnel.takeRecords());
}

Handshake::Step Handshake::take(const QByteArray& message)
{
    if (!std::exchange(m_answered, true) && !Tunnel::isHandshake(message))
        return Step::NoTunnel;
    const std::optional<QByteArray> carried = m_tunnel.read(message);
    if (!carried)
        return Step::Broken;
    if (const QByteArray records = m_tunnel.takeRecords(); !records.isEmpty())
        m_send(records);
    if (m_tokens && !carried->isEmpty())
        return keepProved(*carried) ? Step::Finished : Step::Broken;
    if (m_tunnel.established() && !m_tokens) {
        if (identity().isEmpty())
            return Step::Broken;
        ask();
    }
    return Step::Waiting;
}

void Handshake::ask()
{
    m_tokens = m_tokensToTry(identity()).mid(0, message::Recall::kMostHints);
    QByteArray hints;
    for (const QString& token : std::as_const(*m_tokens))
        hints += hintOf(hashOf(token.toUtf8()));
    Packet packet;
    packet.add(message::Recall{bytesOf(hints)});
    m_send(m_tunnel.sealed(packet.bytes()));
}

bool Handshake::keepProved(const QByteArray& answer)
{
    std::vector<message::ToClient> sections;
    if (!decode(bytesOf(answer), sections) || sections.empty() ||
        !std::holds_alternative<message::Recalled>(sections.front()))
        return false;
    const QByteArray proofs = arrayOf(std::get<message::Recalled>(sections.front()).proofs);
    const QByteArray room = m_tunnel.roomIdentity();
    m_tokens->removeIf([&](const QString& token) {
        return !proofs.contains(proofOf(hashOf(token.toUtf8()), room));
    });
    return true;
}

} // namespace sf
