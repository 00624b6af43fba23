#pragma once

#include "server/Server.h"

namespace sf {

/// A server on a thread of its own inside the game, so that it never waits for the host's frames.
class HostedRoom {
public:
    static std::expected<std::unique_ptr<HostedRoom>, QString> start(const WorldPtr& world,
                                                                     ServerOptions options);

    /// The room goes on in another version of its world, which `offer` must then be given.
    void replaceWorld(const WorldPtr& world);

    /// Gives the room its world to send. With null it sends none.
    void offer(std::shared_ptr<const OfferedWorld> world);

    /// For the host.
    const Address& ownersAddress() const { return m_ownersAddress; }

    /// For everyone else.
    const QUrl& sharedUrl() const { return m_sharedUrl; }

private:
    Server* m_server = nullptr; ///< It lives on the thread.
    Task<> m_thread;            ///< Its end waits until the server has stored everyone.
    Address m_ownersAddress;
    QUrl m_sharedUrl;
};

} // namespace sf
