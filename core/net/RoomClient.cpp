#include "net/RoomClient.h"

#include "net/Room.h"

namespace sf {

RoomClient::RoomClient(Link& link, std::string name, Seconds dayLength)
    : m_link(link), m_dayLength(dayLength)
{
    m_link.send(message::Join{std::move(name)});
}

std::optional<message::Placed> RoomClient::receive(Seconds now)
{
    m_link.pump(now);
    std::optional<message::Placed> placed;
    while (const std::optional<message::ToClient> next = m_link.receive()) {
        if (const auto* clock = std::get_if<message::Clock>(&*next)) {
            m_clock = *clock;
            m_clockHeardAt = now;
        } else {
            placed = std::get<message::Placed>(*next);
            m_reported = {placed->feet, placed->heading, placed->epoch, placed->by};
            m_joined = true;
        }
    }
    return placed;
}

void RoomClient::report(const PlayerPose& player, Seconds now)
{
    const AvatarPose& pose = player.avatar;
    if (now < m_nextReport || (pose.feet == m_reported.feet && pose.heading == m_reported.heading))
        return;
    m_nextReport = kMoveInterval * (std::floor(now / kMoveInterval) + 1);
    m_reported = {pose.feet, pose.heading, m_reported.epoch, player.aboard};
    m_link.send(m_reported);
}

message::Clock RoomClient::clockAt(Seconds now) const
{
    return {hourAfter(m_clock, now - m_clockHeardAt, m_dayLength), m_clock.running};
}

} // namespace sf
