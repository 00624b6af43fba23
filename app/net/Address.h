#pragma once

#include "text/Strings.h"

#include <QHostAddress>
#include <QSslCertificate>
#include <QUrl>

#include <expected>

namespace sf {

constexpr quint16 kUsualPort = 7450;

/// The environment variable that holds a room's password, where no flag gives one.
constexpr const char* kPasswordVariable = "STEADYFRAME_PASSWORD";

/// Where a room is, and what it takes to get in.
struct Address {
    QUrl url;
    QString password;
    QList<QSslCertificate> trusted; ///< For wss://, in addition to the system's authorities.
    bool plainAllowed = false;      ///< The password may go to a room that offers no tunnel.
    QString code;                   ///< An invitation, or the code that recovers an account.

    bool onThisComputer() const;

    /// Whether what is sent outside a tunnel could be read on the way.
    bool exposed() const { return url.scheme() != "wss" && !onThisComputer(); }
};

/// Reads "ws://host:port" or "wss://host:port". The scheme and the port may be left out.
std::expected<QUrl, QString> parseRoomUrl(const QString& text);

/// Refuses a password that is too long to be sent.
std::expected<QString, QString> parsePassword(const std::string& text);

/// Reads an invitation or a recovery code in either case, with any separators or none.
std::expected<QString, QString> parseCode(const QString& text);

/// Reads a PEM file.
std::expected<QList<QSslCertificate>, QString> readCertificates(const QString& path);

/// An IP address, or "localhost".
std::optional<QHostAddress> parseListenAddress(const QString& text);

/// The address by which others reach a room that listens on `listening`.
QHostAddress reachableAt(const QHostAddress& listening);

} // namespace sf
