#pragma once

#include "server/HostedRoom.h"

#include <QTemporaryDir>

namespace sf {

/// A hosted room for a measurement, on any free port, that leaves nothing behind.
class ScratchRoom {
public:
    /// Call once. Gives the address for its owner.
    std::expected<Address, QString> start(const WorldPtr& world,
                                          std::optional<message::Clock> clock)
    {
        if (!m_folder.isValid())
            return std::unexpected("there is no temporary folder: " + m_folder.errorString());
        return HostedRoom::start(world, {.port = 0, .dataFolder = m_folder.path(), .clock = clock})
            .transform([this](std::unique_ptr<HostedRoom> room) {
                m_room = std::move(room);
                return m_room->ownersAddress();
            });
    }

private:
    QTemporaryDir m_folder;
    std::unique_ptr<HostedRoom> m_room;
};

} // namespace sf
