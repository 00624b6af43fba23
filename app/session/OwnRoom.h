#pragma once

#include "files/WorldFile.h"
#include "net/SocketLink.h"
#include "platform/TaskQueue.h"
#include "runtime/SavedGame.h"
#include "server/HostedRoom.h"

namespace sf {

/// A world's files, with the texts that it was read from if it is being edited.
struct WorldOrigin {
    WorldAddress address;
    Texts texts;
};

/// The room that this game hosts. It goes on from the solo game, and keeps its world packed for
/// guests.
class OwnRoom : public QObject {
    Q_OBJECT

public:
    static std::expected<std::unique_ptr<OwnRoom>, QString>
    start(const WorldPtr& world, WorldOrigin origin, const SavedGame& solo, ServerOptions options);

    /// The host's own, through which their saved game sees what they win.
    std::unique_ptr<SocketLink> makeLink(Handshake::TokensToTry tokensToTry) const;

    void replaceWorld(const WorldPtr& world, WorldOrigin origin);

    /// For someone else on this computer.
    Address guestsAddress() const { return {m_room->ownersAddress().url, m_password}; }
    const QUrl& sharedUrl() const { return m_room->sharedUrl(); }

signals:
    /// Guests who lack the world cannot be sent it.
    void cannotSend(const QString& reason);

private:
    void pack();

    std::shared_ptr<HostProgress> m_progress;
    QString m_password;
    std::unique_ptr<HostedRoom> m_room;
    WorldPtr m_world;
    WorldOrigin m_origin;
    std::shared_ptr<const OfferedWorld> m_offered;
    bool m_packing = false;
    TaskQueue m_tasks;
};

} // namespace sf
