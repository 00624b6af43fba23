#include "net/Tunnel.h"

#include <openssl/err.h>
#include <openssl/ssl.h>

#include <array>

namespace sf {
namespace {

std::shared_ptr<SSL_CTX> newContext(const SSL_METHOD* method)
{
    std::shared_ptr<SSL_CTX> context(SSL_CTX_new(method), SSL_CTX_free);
    // One group keeps the client's first message well within the largest that a room takes.
    if (!context || SSL_CTX_set_min_proto_version(context.get(), TLS1_3_VERSION) != 1 ||
        SSL_CTX_set1_groups_list(context.get(), "X25519") != 1)
        return {};
    SSL_CTX_set_num_tickets(context.get(), 0);
    SSL_CTX_set_mode(context.get(), SSL_MODE_RELEASE_BUFFERS);
    return context;
}

QByteArray publicHalfOf(const EVP_PKEY* key)
{
    QByteArray bytes(RoomKey::kSecretBytes, 0);
    auto size = static_cast<std::size_t>(bytes.size());
    const bool read = key && EVP_PKEY_get_id(key) == EVP_PKEY_ED25519 &&
                      EVP_PKEY_get_raw_public_key(
                          key, reinterpret_cast<unsigned char*>(bytes.data()), &size) == 1;
    return read ? bytes : QByteArray();
}

/// TLS carries a key in a certificate. Clients read nothing else from this one.
bool present(SSL_CTX* context, EVP_PKEY* key)
{
    const std::shared_ptr<X509> owner(X509_new(), X509_free);
    X509* certificate = owner.get();
    if (!certificate)
        return false;
    const std::shared_ptr<X509_NAME> name(X509_NAME_new(), X509_NAME_free);
    return name &&
           X509_NAME_add_entry_by_txt(name.get(), "CN", MBSTRING_ASC,
                                      reinterpret_cast<const unsigned char*>("Steadyframe room"),
                                      -1, -1, 0) == 1 &&
           X509_set_subject_name(certificate, name.get()) == 1 &&
           X509_set_issuer_name(certificate, name.get()) == 1 &&
           ASN1_INTEGER_set(X509_get_serialNumber(certificate), 1) == 1 &&
           ASN1_TIME_set_string(X509_getm_notBefore(certificate), "700101000000Z") == 1 &&
           ASN1_TIME_set_string(X509_getm_notAfter(certificate), "99991231235959Z") == 1 &&
           X509_set_pubkey(certificate, key) == 1 && X509_sign(certificate, key, nullptr) > 0 &&
           SSL_CTX_use_certificate(context, certificate) == 1 &&
           SSL_CTX_use_PrivateKey(context, key) == 1;
}

} // namespace

std::expected<RoomKey, QString> RoomKey::fromSecret(const QByteArray& secret)
{
    if (secret.size() != kSecretBytes)
        return std::unexpected(tr("the room's key is damaged"));
    const std::shared_ptr<EVP_PKEY> pair(
        EVP_PKEY_new_raw_private_key(EVP_PKEY_ED25519, nullptr,
                                     reinterpret_cast<const unsigned char*>(secret.data()),
                                     kSecretBytes),
        EVP_PKEY_free);
    RoomKey key;
    key.m_context = newContext(TLS_server_method());
    key.m_identity = publicHalfOf(pair.get());
    if (key.m_context && pair && present(key.m_context.get(), pair.get()))
        return key;
    return std::unexpected(
        tr("OpenSSL cannot use the room's key: %1").arg(ERR_reason_error_string(ERR_get_error())));
}

Tunnel::Tunnel()
{
    // No authority vouches for a room. The handshake still proves that it holds the key it shows.
    begin(newContext(TLS_client_method()).get());
    if (!m_tls)
        return;
    SSL_set_connect_state(m_tls.get());
    read({});
}

Tunnel::Tunnel(const RoomKey& key)
{
    begin(key.m_context.get());
    if (m_tls)
        SSL_set_accept_state(m_tls.get());
}

void Tunnel::begin(SSL_CTX* context)
{
    m_tls.reset(context ? SSL_new(context) : nullptr, SSL_free);
    if (m_tls)
        SSL_set_bio(m_tls.get(), BIO_new(BIO_s_mem()), BIO_new(BIO_s_mem()));
}

std::optional<QByteArray> Tunnel::read(QByteArrayView records)
{
    if (!m_tls)
        return std::nullopt;
    // The thread's queue of errors is shared with Qt's own use of OpenSSL.
    ERR_clear_error();
    BIO_write(SSL_get_rbio(m_tls.get()), records.data(), static_cast<int>(records.size()));
    QByteArray message;
    std::array<char, 4096> part{};
    int size = 0;
    while ((size = SSL_read(m_tls.get(), part.data(), part.size())) > 0)
        message.append(part.data(), size);
    const bool sound = SSL_get_error(m_tls.get(), size) == SSL_ERROR_WANT_READ;
    ERR_clear_error();
    return sound ? std::optional(message) : std::nullopt;
}

QByteArray Tunnel::sealed(QByteArrayView message)
{
    SSL_write(m_tls.get(), message.data(), static_cast<int>(message.size()));
    ERR_clear_error();
    return takeRecords();
}

QByteArray Tunnel::takeRecords()
{
    if (!m_tls)
        return {};
    BIO* outgoing = SSL_get_wbio(m_tls.get());
    QByteArray records(static_cast<qsizetype>(BIO_ctrl_pending(outgoing)), 0);
    BIO_read(outgoing, records.data(), static_cast<int>(records.size()));
    return records;
}

bool Tunnel::established() const
{
    return m_tls && SSL_is_init_finished(m_tls.get()) == 1;
}

QByteArray Tunnel::roomIdentity() const
{
    const X509* certificate = SSL_get0_peer_certificate(m_tls.get());
    return publicHalfOf(certificate ? X509_get0_pubkey(certificate) : nullptr);
}

} // namespace sf
