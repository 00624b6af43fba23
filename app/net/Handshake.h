#pragma once

#include "net/Tunnel.h"

#include <QStringList>

#include <functional>

namespace sf {

/// What a client does before it joins: it learns which room this is, and which of its tokens the
/// room knows. No token is sent.
class Handshake {
public:
    enum class Step { Waiting, Finished, NoTunnel, Broken };

    /// Gives the tokens that may belong to the room of an identity, the likeliest first.
    using TokensToTry = std::function<QStringList(const QString& identity)>;
    using Send = std::function<void(const QByteArray&)>;

    /// For a client that keeps none, and wants only the tunnel.
    static QStringList noTokens(const QString&) { return {}; }

    /// It sends its first message at once. `tunnel` is a client's, and must outlive it.
    Handshake(Tunnel& tunnel, TokensToTry tokensToTry, Send send);

    Step take(const QByteArray& message);

    /// Whether the room has said anything yet.
    bool answered() const { return m_answered; }

    // These are valid once it has finished.
    QString identity() const { return m_tunnel.roomIdentity().toHex(); }
    const QStringList& knownTokens() const { return *m_tokens; }

private:
    void ask();
    bool keepProved(const QByteArray& answer);

    Tunnel& m_tunnel;
    TokensToTry m_tokensToTry;
    Send m_send;
    bool m_answered = false;
    std::optional<QStringList> m_tokens; ///< Those asked about, and then those proved.
};

} // namespace sf
