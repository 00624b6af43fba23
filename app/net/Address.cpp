#include "net/Address.h"

#include "protocol/Messages.h"

#include <QFile>
#include <QNetworkInterface>
#include <QRegularExpression>

namespace sf {

bool Address::onThisComputer() const
{
    return parseListenAddress(url.host()).value_or(QHostAddress()).isLoopback();
}

std::expected<QUrl, QString> parseRoomUrl(const QString& text)
{
    const QString typed = text.trimmed();
    QUrl url(typed.contains("://") ? typed : "ws://" + typed, QUrl::StrictMode);
    if (!url.isValid() || url.host().isEmpty() || !url.userInfo().isEmpty() || url.port() == 0 ||
        (url.scheme() != "ws" && url.scheme() != "wss"))
        return std::unexpected(tr("\"%1\" is not an address such as ws://192.168.1.20:%2")
                                   .arg(typed, QString::number(kUsualPort)));
    url.setPort(url.port(kUsualPort));
    if (url.path() == "/")
        url.setPath({});
    return url;
}

std::expected<QString, QString> parsePassword(const std::string& text)
{
    QString password = stringOf(text);
    if (password.size() > kLongestPassword)
        return std::unexpected(tr("a password may have %1 letters").arg(kLongestPassword));
    return password;
}

std::expected<QString, QString> parseCode(const QString& text)
{
    static const QRegularExpression separators(R"([\s\p{P}])");
    static const QRegularExpression digits("^[0-9a-f]{24}$");
    static const QRegularExpression group("(....)(?=.)");
    QString code = text.toLower().remove(separators);
    if (!text.trimmed().isEmpty() && !code.contains(digits))
        return std::unexpected(tr("a code has six groups of four digits and letters from a to f"));
    return code.replace(group, R"(\1-)");
}

std::expected<QList<QSslCertificate>, QString> readCertificates(const QString& path)
{
    constexpr qint64 kLargest = 1 << 20;
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        return std::unexpected(tr("cannot read %1: %2").arg(path, file.errorString()));
    QList<QSslCertificate> certificates = QSslCertificate::fromData(file.read(kLargest));
    if (certificates.isEmpty())
        return std::unexpected(tr("%1 holds no certificate in PEM format").arg(path));
    return certificates;
}

std::optional<QHostAddress> parseListenAddress(const QString& text)
{
    if (text.compare("localhost", Qt::CaseInsensitive) == 0)
        return QHostAddress::LocalHost;
    const QHostAddress address(text);
    return address.isNull() ? std::nullopt : std::optional(address);
}

QHostAddress reachableAt(const QHostAddress& listening)
{
    if (!listening.isEqual(QHostAddress::Any, QHostAddress::ConvertUnspecifiedAddress))
        return listening;
    for (const QHostAddress& address : QNetworkInterface::allAddresses()) {
        if (address.protocol() == QHostAddress::IPv4Protocol && address.isGlobal())
            return address;
    }
    return QHostAddress::LocalHost;
}

} // namespace sf
