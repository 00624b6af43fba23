#pragma once

#include "protocol/Link.h"
#include "room/Room.h"

namespace sf {

/// A room in this process, and the one connection to it. It is answered at once, at any rate.
class SoloLink final : public Link, private Room::Transport {
public:
    explicit SoloLink(WorldPtr world, bool thinksAtOnce = false);

    bool shared() const override { return false; }
    int connection() const override { return m_connection; }
    void send(Bytes message) override;
    void pump(Seconds now) override;
    std::optional<Delivery> receive() override;
    void restoreHero(const Hero& hero) override;
    void resume(const ResumeState& resumeState) override;
    void replaceWorld(const WorldPtr& world) override;
    Hero hero() const override { return m_player ? player().account.hero : m_accounts.hero; }
    ResumeState resumeState() const override;
    void giveUp(DisconnectReason why) override;

    const Room& room() const { return m_room; }
    const Room::Occupant& player() const { return m_room.player(*m_player); }

private:
    bool send(PlayerId, Bytes message) override;
    void close(PlayerId, DisconnectReason) override;

    SoloAccounts m_accounts;
    Room m_room;
    std::optional<PlayerId> m_player;
    int m_connection = 1;
    Seconds m_now{};

    /// A pump gives at most the message of the player's turn, and one answer.
    std::array<std::vector<std::uint8_t>, 2> m_inbox;
    std::size_t m_arrived = 0;
    std::size_t m_read = 0;
};

} // namespace sf
