#pragma once

#include "text/Strings.h"

#include <QByteArray>

#include <expected>
#include <memory>
#include <optional>

struct ssl_ctx_st;
struct ssl_st;

namespace sf {

/// The Ed25519 key that makes a room the same room at any address.
class RoomKey {
public:
    static constexpr qsizetype kSecretBytes = 32;

    static std::expected<RoomKey, QString> fromSecret(const QByteArray& secret);

    /// The public half.
    const QByteArray& identity() const { return m_identity; }

private:
    friend class Tunnel;

    std::shared_ptr<ssl_ctx_st> m_context;
    QByteArray m_identity;
};

/// One end of a TLS 1.3 connection whose records travel as WebSocket messages. It proves the room's
/// key from end to end, so whoever passes it on can neither read nor change what is said.
class Tunnel {
public:
    /// The most by which it lengthens a message.
    static constexpr qsizetype kOverhead = 256;

    /// Whether a message is of TLS's handshake, and so not of the room's protocol.
    static bool isHandshake(QByteArrayView message) { return message.startsWith('\x16'); }

    /// The client's end, whose first records are ready to be taken.
    Tunnel();
    explicit Tunnel(const RoomKey& key);

    /// What the records carry, which during the handshake is empty. Nothing if they are unsound.
    std::optional<QByteArray> read(QByteArrayView records);

    /// Encrypts a message. The tunnel must be established.
    QByteArray sealed(QByteArrayView message);

    /// What the handshake has to send.
    QByteArray takeRecords();

    bool established() const;

    /// For a client whose tunnel is established. Empty if the room's key is of another kind.
    QByteArray roomIdentity() const;

private:
    void begin(ssl_ctx_st* context);

    std::shared_ptr<ssl_st> m_tls; ///< Null if OpenSSL could not make one.
};

} // namespace sf
