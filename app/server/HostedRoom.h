#pragma once

#include "server/Server.h"

namespace sf {

/// A server on a thread of its own inside the game, so that it never waits for the host's frames.
class HostedRoom {
public:
    static std::expected<std::unique_ptr<HostedRoom>, QString> start(const WorldPtr& world,
                                                                     ServerOptions options);

    /// For the host, who may set the clock.
    const Address& ownersAddress() const { return m_ownersAddress; }

    /// For everyone else.
    const QUrl& sharedUrl() const { return m_sharedUrl; }

private:
    Task<> m_thread; ///< Its end waits until the server has stored everyone.
    Address m_ownersAddress;
    QUrl m_sharedUrl;
};

} // namespace sf
