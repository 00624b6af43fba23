#pragma once

#include "client/RemotePlayers.h"
#include "client/RoomClient.h"
#include "protocol/Decode.h"
#include "room/Room.h"
#include "support/Standard.h"

#include <deque>

namespace sf::test {

using Message = std::vector<std::uint8_t>;

template <typename... Sections>
Message messageOf(const Sections&... sections)
{
    Packet packet;
    (packet.add(sections), ...);
    return {packet.bytes().begin(), packet.bytes().end()};
}

/// Accounts in memory, which can fail, and which know what has been committed.
struct Notebook final : AccountStore {
    Admission admit(const message::Join& join)
    {
        const auto id = static_cast<AccountId>(std::atoi(join.token.c_str()));
        Account account = written.contains(id)
                              ? written[id]
                              : Account{static_cast<AccountId>(written.size() + 1)};
        account.standing.role = role;
        store(account);
        return Admission{account, std::to_string(account.id), flags[account.id], awayFor};
    }

    void store(const Account& account) override { written[account.id] = account; }
    ChessGame gameOf(Opponents opponents) override { return games[opponents]; }
    void store(Opponents opponents, const ChessGame& game) override { games[opponents] = game; }

    const SavedFlags& sharedFlags() const override { return flags.at(0); }
    void store(AccountId account, const std::string& flag, FlagValue value) override
    {
        flags[account][flag] = value;
    }

    Serial commit() override
    {
        ++asked;
        if (!broken) {
            committedAccounts = written;
            committedGames = games;
            committedFlags = flags;
            safe = asked;
        }
        return asked;
    }

    Serial committed() const override { return safe; }

    AccountRole role = AccountRole::Player; ///< Of whoever is admitted next.
    Seconds awayFor{5};
    Serial asked = 0;
    Serial safe = 0;
    std::map<AccountId, Account> written;
    std::map<AccountId, Account> committedAccounts;
    std::map<Opponents, ChessGame> games;
    std::map<Opponents, ChessGame> committedGames;
    std::map<AccountId, SavedFlags> flags{{0, {}}};
    std::map<AccountId, SavedFlags> committedFlags = flags;
    bool broken = false;
};

/// A shared room and its clients' links in memory, on invented time.
class Gathering final : private Room::Transport {
public:
    class Wire final : public Link {
    public:
        explicit Wire(Gathering& gathering) : m_gathering(gathering) {}

        bool shared() const override { return true; }
        int connection() const override { return up ? number : 0; }
        void giveUp(DisconnectReason) override { up = false; }

        void send(Bytes message) override
        {
            sent.emplace_back(message.begin(), message.end());
            // As in TCP, a late message holds up those behind it.
            const Seconds due = m_gathering.now + delayOut();
            m_onTheWay.emplace_back(
                m_onTheWay.empty() ? due : std::max(due, m_onTheWay.back().first), sent.back());
            deliver();
        }

        void deliver()
        {
            while (!m_onTheWay.empty() && m_onTheWay.front().first <= m_gathering.now) {
                const Message message = std::move(m_onTheWay.front().second);
                m_onTheWay.pop_front();
                if (player)
                    m_gathering.room.receive(*player, message, m_gathering.now);
                else if (const auto admitted = m_gathering.admit(message))
                    m_gathering.m_wires[*(player = *admitted)] = this;
                else
                    reason = reason.value_or(admitted.error());
            }
        }

        void pump(Seconds) override { deliver(); }

        std::optional<Delivery> receive() override
        {
            if (!up || m_read == received.size() || dueAt[m_read] > m_gathering.now)
                return std::nullopt;
            const std::size_t index = m_read++;
            return Delivery{received[index], m_gathering.now - dueAt[index]};
        }

        /// Starts a new connection. The room goes on thinking that the old one is open.
        void reconnect()
        {
            if (player)
                m_gathering.m_wires.erase(*std::exchange(player, {}));
            m_read = received.size();
            up = true;
            ++number;
        }

        /// Every section of one kind that has arrived.
        template <typename Section>
        std::vector<Section> all() const
        {
            std::vector<Section> found;
            std::vector<message::ToClient> sections;
            for (const Message& message : received) {
                decode(message, sections, *m_gathering.world->content).value();
                for (const message::ToClient& section : sections) {
                    if (const auto* wanted = std::get_if<Section>(&section))
                        found.push_back(*wanted);
                }
            }
            return found;
        }

        void forget()
        {
            sent.clear();
            received.clear();
            dueAt.clear();
            m_read = 0;
        }

        std::optional<PlayerId> player;
        std::optional<DisconnectReason> reason;
        std::deque<Message> sent;
        std::deque<Message> received;
        std::deque<Seconds> dueAt;
        std::function<Seconds()> delay = [] { return Seconds(); };
        std::function<Seconds()> delayOut = delay; ///< On the way to the room.
        bool up = true;
        bool reading = true;
        int number = 1;

    private:
        Gathering& m_gathering;
        std::size_t m_read = 0;
        std::deque<std::pair<Seconds, Message>> m_onTheWay;
    };

    /// A client with no physics, which is wherever its posture is set to be.
    struct Guest {
        Guest(Gathering& gathering, JoinOptions entry)
            : wire(gathering),
              client(wire, gathering.world, std::move(entry)),
              remotePlayers(gathering.world->content)
        {
        }

        const RemotePlayer* sees(const Guest& other) const
        {
            const auto found =
                std::ranges::find(remotePlayers.inSight(), other.wire.player, &RemotePlayer::id);
            return found == remotePlayers.inSight().end() ? nullptr : &*found;
        }

        Wire wire;
        RoomClient client;
        RemotePlayers remotePlayers;
        Posture posture;
        Vec3 velocity{};
    };

    explicit Gathering(WorldPtr forWorld, RoomRules rules = {}, Notebook stored = {})
        : world(std::move(forWorld)),
          accounts(std::move(stored)),
          room(world, accounts, *this, std::move(rules))
    {
    }

    /// What a server does with a first message.
    std::expected<PlayerId, DisconnectReason> admit(Bytes message)
    {
        const auto join = decodeAlone<message::Join>(message, *world->content);
        if (!join || !room.fits(*join))
            return std::unexpected(join.error_or(DisconnectReason::OtherWorld));
        if (const auto old = room.playerWith(std::atoi(join->token.c_str())))
            room.dismiss(*old, DisconnectReason::Replaced);
        return room.admit(*join, accounts.admit(*join), now);
    }

    /// Lets those who join from now on travel anywhere, and move in any way.
    Gathering& trusting()
    {
        accounts.role = AccountRole::Host;
        return *this;
    }

    Guest& add(Vec2 at, const std::string& name = "Guest", const std::string& token = {})
    {
        return guests.emplace_back(
            *this, JoinOptions{.identity = {name}, .token = token, .at = Place{.at = at, .y = 0}});
    }

    /// A joined link with no client behind it.
    Wire& addBare(const message::Join& join = {})
    {
        Wire& wire = m_bare.emplace_back(*this);
        wire.send(messageOf(join));
        return wire;
    }

    void step()
    {
        now = kStep * ++m_steps;
        room.advance(now);
        for (Guest& guest : guests) {
            guest.client.receive(now, now, [&](const message::ToClient& section) {
                guest.remotePlayers.take(section, now);
                if (const auto* placed = std::get_if<message::Placed>(&section))
                    guest.posture.feet = placed->feet;
            });
            guest.posture.feet += guest.velocity * static_cast<float>(kStep.count());
            guest.client.report(guest.posture, m_steps);
            guest.remotePlayers.advance(static_cast<float>(kStep.count()), guest.posture.feet);
        }
    }

    void play(double seconds)
    {
        for (long steps = std::lround(Seconds(seconds) / kStep); steps > 0; --steps)
            step();
    }

    WorldPtr world;
    Notebook accounts;
    Room room;
    std::deque<Guest> guests;
    Seconds now{};

private:
    bool send(PlayerId player, Bytes message) override
    {
        if (!m_wires.contains(player))
            return true;
        Wire& wire = *m_wires[player];
        wire.received.emplace_back(message.begin(), message.end());
        wire.dueAt.push_back(now + wire.delay());
        return wire.reading;
    }

    void close(PlayerId player, DisconnectReason why) override
    {
        if (const auto entry = m_wires.extract(player)) {
            entry.mapped()->reason = why;
            entry.mapped()->player.reset();
            entry.mapped()->up = false;
        }
    }

    std::map<PlayerId, Wire*> m_wires;
    std::deque<Wire> m_bare;
    std::int64_t m_steps = 0;
};

using Guest = Gathering::Guest;

} // namespace sf::test
