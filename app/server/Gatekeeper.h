#pragma once

#include "net/AddressLimiter.h"
#include "server/Connection.h"

namespace sf {

using Subnets = QList<std::pair<QHostAddress, int>>;

struct DoorRules {
    QString password;    ///< Empty lets anyone in.
    QString ownersKey;   ///< If not empty, a second password, whose holder is the host.
    int perAddress = 16; ///< Connections at once. As many new accounts may be made at once.
    Subnets proxies;     ///< Their X-Forwarded-For is believed.
    Subnets unlimited;
    bool needsTunnel = false; ///< From other machines.
};

/// Knows where a connection comes from, and what one address may do: how many connections it may
/// open, how many accounts it may make, and how many passwords it may try.
class Gatekeeper : public QObject {
    Q_OBJECT

public:
    /// Beyond this, joins from the address are refused unread.
    static constexpr Rate kWrongPasswords{0.2, 10};

    explicit Gatekeeper(DoorRules rules) : m_rules(std::move(rules)) {}

    /// Once its WebSocket is open: finds its client's address, and counts it until it ends.
    std::optional<DisconnectReason> greet(Connection& connection, Seconds now);

    /// Returns whether it is the host's key.
    std::expected<bool, DisconnectReason> check(const Connection& connection,
                                                const std::string& password, Seconds now);

    Rate newAccountsFor(const Connection& connection) const;

    /// A line for the log the first time that a header is not believed, and otherwise empty.
    QString takeHint() { return std::exchange(m_hint, {}); }

private:
    QHostAddress clientOf(const Connection& connection);

    DoorRules m_rules;
    QHash<QString, int> m_open;
    AddressLimiter m_connections;
    AddressLimiter m_guesses;
    QString m_hint;
    bool m_hinted = false;
};

} // namespace sf
