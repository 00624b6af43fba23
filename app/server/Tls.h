#pragma once

#include <QSslConfiguration>

#include <expected>

namespace sf {

/// A server's side of wss://, from two PEM files. The key is RSA or EC, with no passphrase.
std::expected<QSslConfiguration, QString> readTls(const QString& certificatePath,
                                                  const QString& keyPath);

} // namespace sf
