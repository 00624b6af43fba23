#include "room/SoloLink.h"

#include "protocol/Decode.h"

namespace sf {

SoloLink::SoloLink(WorldPtr world, bool thinksAtOnce)
    : m_room(std::move(world), m_accounts, *this,
             {.longestSilence = Seconds(kInfinity),
              .sections = Rate::unlimited(),
              .impossibleMoves = Rate::unlimited(),
              .thinksAtOnce = thinksAtOnce,
              .outboxBytes = kLargestMessageToClient})
{
    for (std::vector<std::uint8_t>& message : m_inbox)
        message.reserve(kLargestMessageToClient);
    m_accounts.expect(m_room.world().story.flags);
}

void SoloLink::send(Bytes message)
{
    if (m_player)
        m_room.receive(*m_player, message, m_now);
    else if (const auto join = decodeAlone<message::Join>(message, *m_room.world().content))
        m_player = m_room.admit(*join, m_accounts.admit(), m_now);
}

void SoloLink::pump(Seconds now)
{
    m_now = now;
    m_arrived = m_read = 0;
    m_room.advance(now);
    if (m_player)
        m_room.answerNow(*m_player);
}

std::optional<Link::Delivery> SoloLink::receive()
{
    return m_read < m_arrived ? std::optional(Delivery{m_inbox[m_read++]}) : std::nullopt;
}

void SoloLink::restoreHero(const Hero& hero)
{
    m_accounts.hero = hero;
    if (m_player)
        m_room.setHero(*m_player, hero);
}

void SoloLink::resume(const ResumeState& resumeState)
{
    m_accounts.resumeState = resumeState;
    m_accounts.expect(m_room.world().story.flags);
    m_room.setResumeState(m_player, resumeState);
}

void SoloLink::replaceWorld(const WorldPtr& world)
{
    m_accounts.expect(world->story.flags);
    m_room.replaceWorld(world, [this](AccountId) { return m_accounts.resumeState.ownFlags; });
}

ResumeState SoloLink::resumeState() const
{
    ResumeState state = m_accounts.resumeState;
    if (m_player)
        state.drops = player().combatant.drops();
    return state;
}

void SoloLink::giveUp(DisconnectReason why)
{
    if (m_player)
        m_room.dismiss(*m_player, why);
}

bool SoloLink::send(PlayerId, Bytes message)
{
    m_inbox.at(m_arrived++).assign(message.begin(), message.end());
    return true;
}

void SoloLink::close(PlayerId, DisconnectReason)
{
    m_player.reset();
    ++m_connection;
}

} // namespace sf
