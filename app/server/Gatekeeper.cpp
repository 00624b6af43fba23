#include "server/Gatekeeper.h"

#include "net/TokenProof.h"

namespace sf {
namespace {

bool holds(const Subnets& subnets, const QHostAddress& address)
{
    // A socket that listens on both kinds gives IPv4 addresses in the form of IPv6.
    bool fourBytes = false;
    const QHostAddress old(address.toIPv4Address(&fourBytes));
    return std::ranges::any_of(subnets, [&](const auto& subnet) {
        return (fourBytes ? old : address).isInSubnet(subnet);
    });
}

/// Some proxies add the port.
QHostAddress forwardedAddressOf(const QString& text)
{
    const QHostAddress plain(text);
    return plain.isNull() ? QHostAddress(QUrl("//" + text).host()) : plain;
}

} // namespace

/// Each proxy adds whom it heard from, so the header is read from its end, and only as far as the
/// proxies are known. What lies before that is the client's own claim.
QHostAddress Gatekeeper::clientOf(const Connection& connection)
{
    QHostAddress client = connection.peer();
    QStringList chain = connection.forwardedFor().split(',', Qt::SkipEmptyParts);
    if (!chain.isEmpty() && !holds(m_rules.proxies, client) && !std::exchange(m_hinted, true))
        m_hint = tr("%1 sends X-Forwarded-For; if it is your proxy, give --proxy %1")
                     .arg(client.toString());
    while (!chain.isEmpty() && holds(m_rules.proxies, client)) {
        const QHostAddress before = forwardedAddressOf(chain.takeLast().trimmed());
        if (before.isNull())
            break;
        client = before;
    }
    return client;
}

std::optional<DisconnectReason> Gatekeeper::greet(Connection& connection, Seconds now)
{
    connection.address = clientOf(connection);
    connection.limitKey = limitKeyOf(connection.address);
    connection.ownMachine = connection.local() && (connection.forwardedFor().isEmpty() ||
                                                   !holds(m_rules.proxies, connection.peer()));
    if (connection.ownMachine || holds(m_rules.unlimited, connection.address))
        return std::nullopt;
    // Each edit of a host's has every guest connect twice.
    const Rate rate{m_rules.perAddress / 2.0, m_rules.perAddress * 4.0};
    const QString key = connection.limitKey;
    if (m_open.value(key) >= m_rules.perAddress || !m_connections.spend(key, rate, now))
        return DisconnectReason::TooManyConnections;
    ++m_open[key];
    const auto forget = [this, key] {
        if (--m_open[key] == 0)
            m_open.remove(key);
    };
    connect(&connection, &Connection::finished, this, forget, Qt::SingleShotConnection);
    return std::nullopt;
}

std::expected<bool, DisconnectReason> Gatekeeper::check(const Connection& connection,
                                                        const std::string& password, Seconds now)
{
    // Comparing hashes keeps the time taken from telling how much of a guess was right.
    const auto matches = [given = hashOf(password)](const QString& key) {
        return !key.isEmpty() && given == hashOf(key.toUtf8());
    };
    if (m_rules.needsTunnel && !connection.ownMachine && !connection.tunnelled())
        return std::unexpected(DisconnectReason::NeedsTunnel);
    if (matches(m_rules.ownersKey))
        return true;
    if (m_rules.password.isEmpty())
        return false;
    if (!m_guesses.couldSpend(connection.limitKey, kWrongPasswords, now))
        return std::unexpected(DisconnectReason::TooManyGuesses);
    if (matches(m_rules.password))
        return false;
    m_guesses.spend(connection.limitKey, kWrongPasswords, now);
    return std::unexpected(DisconnectReason::WrongPassword);
}

Rate Gatekeeper::newAccountsFor(const Connection& connection) const
{
    if (holds(m_rules.unlimited, connection.address))
        return Rate::unlimited();
    // Enough to fill the room with bots. It is a limit all the same, since a tunnel such as ssh's
    // makes strangers come from this machine too.
    if (connection.ownMachine)
        return {2, kMostPlayers};
    return {m_rules.perAddress / 3600.0, 1.0 * m_rules.perAddress};
}

} // namespace sf
