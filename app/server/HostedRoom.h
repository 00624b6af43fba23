#pragma once

#include "server/Server.h"

#include <QThread>

namespace sf {

/// A server on a thread of its own inside the game, so that it never waits for the host's frames.
class HostedRoom {
public:
    static std::expected<std::unique_ptr<HostedRoom>, QString> start(const WorldPtr& world,
                                                                     ServerOptions options);

    /// Waits until the server has stored everyone.
    ~HostedRoom();

    /// For the host, who may set the clock.
    const Address& ownersAddress() const { return m_ownersAddress; }

    /// For everyone else.
    const QUrl& sharedUrl() const { return m_sharedUrl; }

private:
    std::unique_ptr<QThread> m_thread;
    Address m_ownersAddress;
    QUrl m_sharedUrl;
};

} // namespace sf
