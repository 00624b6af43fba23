#pragma once

#include "store/Store.h"

namespace sf {

/// What one server knows of the others of its world, and what it tells them. With a database that
/// is not shared there are none, and it does nothing.
class Peers {
public:
    static constexpr Seconds kBeatEvery{1};

    /// `store` must outlive it.
    explicit Peers(Store& store) : m_store(store) {}

    /// Renews the server's leases when that is due, and looks round.
    void advance(Seconds now, std::size_t players);

    /// Someone has come, gone or changed their name here.
    void notePlayersChanged() { m_playersChanged = true; }
    void relay(const message::Said& said);

    /// Takes an event of the database. Returns it if it is what someone said on another server.
    std::optional<message::Said> hear(const QJsonObject& event);

    bool draining() const { return m_draining; }
    std::size_t others() const { return m_others.size(); }
    bool anyHasRoom() const { return std::ranges::any_of(m_others, &ServerEntry::hasRoom); }
    const ServerEntry* serverOf(AccountId account) const;

    /// For one client. Those that have room come first, in an order that spreads a crowd.
    message::Servers directions(const ServerEntry* first = nullptr) const;

    std::function<void()> serversChanged;
    std::function<void(std::map<AccountId, std::string>)> playersChanged;

private:
    struct View {
        bool draining = false;
        std::vector<ServerEntry> servers;
        std::optional<std::map<AccountId, RemoteAccount>> players;
    };

    void take(View view);

    Store& m_store;
    std::vector<ServerEntry> m_others;
    std::map<AccountId, RemoteAccount> m_players;
    Seconds m_beatAt{-kInfinity};
    bool m_beating = false;
    bool m_draining = false;
    bool m_playersChanged = false; ///< Here.
    bool m_playersStale = true;    ///< Elsewhere.
    TokenBucket m_relayed;
    Seconds m_now{};
};

} // namespace sf
