#pragma once

#include "net/Address.h"

#include <QFile>
#include <QSslConfiguration>
#include <QSslKey>

namespace sf {

/// A server's side of wss://, from two PEM files. The key is RSA or EC, with no passphrase.
inline std::expected<QSslConfiguration, QString> readTls(const QString& certificatePath,
                                                         const QString& keyPath)
{
    const auto chain = readCertificates(certificatePath);
    if (!chain)
        return std::unexpected(chain.error());
    QFile file(keyPath);
    if (!file.open(QIODevice::ReadOnly))
        return std::unexpected(tr("cannot read %1: %2").arg(keyPath, file.errorString()));
    const QSslKey key(&file, chain->first().publicKey().algorithm());
    if (key.isNull())
        return std::unexpected(
            tr("%1 holds no key of the certificate's kind in PEM format, or it has a "
               "passphrase")
                .arg(keyPath));
    QSslConfiguration tls = QSslConfiguration::defaultConfiguration();
    tls.setLocalCertificateChain(*chain);
    tls.setPrivateKey(key);
    tls.setPeerVerifyMode(QSslSocket::VerifyNone);
    return tls;
}

} // namespace sf
