#pragma once

#include "net/AddressLimiter.h"
#include "server/Connection.h"
#include "world/WorldPack.h"

#include <deque>
#include <list>

namespace sf {

/// A world as a room sends it.
struct OfferedWorld {
    OfferedWorld(WorldPack itsPack, const WorldHash& itsHash)
        : pack(std::move(itsPack)),
          hash(itsHash),
          bytes(std::make_shared<const std::string>(pack.bytes()))
    {
    }

    WorldPack pack;
    WorldHash hash;
    std::shared_ptr<const std::string> bytes;
};

/// Sends the room's world to those who lack it, as fast as each reads, and a little at each tick.
/// Someone who has one of the last few versions gets only the files that have changed.
class WorldSender {
public:
    static constexpr std::size_t kMostAtOnce = 64;
    static constexpr Rate kBytesToAnAddress{1 << 20, 4 * WorldPack::kLargest};
    static constexpr Seconds kLongestStall{15};

    /// Null if the room's world cannot be sent.
    void offer(std::shared_ptr<const OfferedWorld> world);

    /// Until the next `offer`, the world is being packed.
    void withdraw();
    bool packing() const { return m_packing; }
    const OfferedWorld* offered() const { return m_offered.get(); }

    std::optional<DisconnectReason> begin(Connection& connection, std::optional<WorldHash> base,
                                          Seconds now);

    /// Returns the connections that have stopped reading.
    std::vector<Connection*> advance(Seconds now);
    std::uint64_t bytesSent() const { return m_bytesSent; }

private:
    struct Transfer {
        QPointer<Connection> connection;
        WorldHash hash;
        std::shared_ptr<const std::string> bytes;
        std::size_t sent = 0;
        Seconds movedAt{};
    };

    std::shared_ptr<const OfferedWorld> m_offered;
    bool m_packing = false;
    std::deque<std::pair<WorldHash, WorldPack>> m_earlier;
    std::list<Transfer> m_transfers;
    AddressLimiter m_limiter;
    std::uint64_t m_bytesSent = 0;
};

} // namespace sf
