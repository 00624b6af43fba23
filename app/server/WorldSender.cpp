#include "server/WorldSender.h"

#include "protocol/Packet.h"

namespace sf {

void WorldSender::offer(std::shared_ptr<const OfferedWorld> world)
{
    withdraw();
    m_offered = std::move(world);
    m_packing = false;
}

void WorldSender::withdraw()
{
    constexpr std::size_t kVersionsKept = 16;
    m_packing = true;
    if (const std::shared_ptr<const OfferedWorld> last = std::exchange(m_offered, {}))
        m_earlier.emplace_front(last->hash, last->pack);
    if (m_earlier.size() > kVersionsKept)
        m_earlier.pop_back();
}

std::optional<DisconnectReason> WorldSender::begin(Connection& connection,
                                                   std::optional<WorldHash> base, Seconds now)
{
    if (!m_offered)
        return m_packing ? DisconnectReason::WorldChanged : DisconnectReason::OtherWorld;
    if (m_transfers.size() == kMostAtOnce ||
        !m_limiter.couldSpend(connection.limitKey, kBytesToAnAddress, now))
        return DisconnectReason::TooManyConnections;
    const auto known =
        std::ranges::find_if(m_earlier, [&](const auto& version) { return version.first == base; });
    const auto bytes =
        known == m_earlier.end()
            ? m_offered->bytes
            : std::make_shared<const std::string>(m_offered->pack.bytes(&known->second));
    if (!connection.ownMachine &&
        !m_limiter.spend(connection.limitKey, kBytesToAnAddress, now, 1.0 * bytes->size()))
        return DisconnectReason::TooManyConnections;
    m_transfers.push_back({&connection, m_offered->hash, bytes, 0, now});
    return std::nullopt;
}

std::vector<Connection*> WorldSender::advance(Seconds now)
{
    constexpr std::size_t kPartBytes = 60'000;
    int partsLeft = 8;
    std::vector<Connection*> stalled;
    std::erase_if(m_transfers,
                  [](const Transfer& it) { return !it.connection || !it.connection->open(); });
    for (Transfer& transfer : m_transfers) {
        const Bytes all(reinterpret_cast<const std::uint8_t*>(transfer.bytes->data()),
                        transfer.bytes->size());
        for (; partsLeft > 0 && transfer.sent < all.size(); --partsLeft) {
            const Bytes part =
                all.subspan(transfer.sent, std::min(kPartBytes, all.size() - transfer.sent));
            if (transfer.connection->unsentBytes() > std::ssize(part))
                break;
            transfer.connection->send(
                packetOf(
                    message::WorldPart{transfer.hash, static_cast<std::uint32_t>(all.size()), part})
                    .bytes());
            transfer.sent += part.size();
            m_bytesSent += part.size();
            transfer.movedAt = now;
        }
        if (now - transfer.movedAt > kLongestStall)
            stalled.push_back(transfer.connection);
    }
    // Another goes first next time.
    if (!m_transfers.empty())
        m_transfers.splice(m_transfers.end(), m_transfers, m_transfers.begin());
    return stalled;
}

} // namespace sf
