#include "client/BodyClient.h"

namespace sf {

namespace {

/// Of the message, and of its one section.
constexpr std::size_t kHeadersBytes = 6;
constexpr std::size_t kBodiesInAMessage =
    (kLargestMessageToRoom - kHeadersBytes) / BodyRecord::kBytes;

/// With the player's own moves, this stays within what a room allows.
constexpr std::size_t kBodiesInAReport = 2 * kBodiesInAMessage;

} // namespace

BodyClient::BodyClient(RoomClient& client) : m_client(client)
{
    m_records.reserve(kLargestMessageToRoom);
}

void BodyClient::take(const message::ToClient& section, Bodies& bodies) const
{
    if (std::holds_alternative<message::Welcome>(section))
        bodies.reset();
    const auto* moves = std::get_if<message::BodyMoves>(&section);
    for (Bytes records = moves && m_client.welcome() ? moves->records : Bytes();
         !records.empty();) {
        const BodyRecord record = BodyRecord::take(records);
        if (record.body >= bodies.size())
            continue;
        const Bodies::Body& body = bodies[record.body];
        if (record.owner == m_client.welcome()->player) {
            bodies.granted(record.body);
            continue;
        }
        // What was sent before the room heard of a claim is out of date.
        if (body.claiming && !record.claim)
            continue;
        bodies.follow(record.body, record.pose, record.owner, record.carried);
        if (!record.owner && !record.resting)
            bodies.adopt(record.body);
    }
}

void BodyClient::report(Bodies& bodies, std::int64_t step)
{
    const std::span<const std::uint32_t> moving = bodies.moving();
    if (step < m_nextStep || moving.empty() || !m_client.joined())
        return;
    m_nextStep =
        std::max(m_nextStep + RoomClient::kStepsPerMove, step + RoomClient::kStepsPerMove - 1);
    const auto send = [this] {
        if (!m_records.empty())
            m_client.request(message::BodyMoves{m_records});
        m_records.clear();
    };
    for (std::size_t tried = 0, sent = 0; tried < moving.size() && sent < kBodiesInAReport;
         ++tried) {
        const std::uint32_t index = moving[m_turn++ % moving.size()];
        const Bodies::Body& body = bodies[index];
        if (body.control != BodyControl::Simulated && !body.unreported)
            continue;
        BodyRecord{index, body.pose, {}, body.unreported, body.carried, body.claiming, body.touched}
            .appendTo(m_records);
        if (Bytes last = Bytes(m_records).last(BodyRecord::kBytes); body.unreported)
            bodies.reported(index, BodyRecord::take(last).pose);
        if (++sent % kBodiesInAMessage == 0)
            send();
    }
    send();
}

} // namespace sf
