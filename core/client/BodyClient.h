#pragma once

#include "client/RoomClient.h"
#include "entities/Bodies.h"
#include "protocol/BodyRecord.h"

namespace sf {

/// Tells the room of the bodies that this client simulates, and its bodies of what the room says.
class BodyClient {
public:
    /// `client` must outlive it.
    explicit BodyClient(RoomClient& client);

    void take(const message::ToClient& section, Bodies& bodies) const;

    /// Call after each fixed step or less often. It sends ten times a second, and nothing while all
    /// rest.
    void report(Bodies& bodies, std::int64_t step);

private:
    RoomClient& m_client;
    std::vector<std::uint8_t> m_records;
    std::int64_t m_nextStep = 0;
    std::size_t m_turn = 0; ///< With more than one report can hold, they take turns.
};

} // namespace sf
