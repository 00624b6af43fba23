#pragma once

#include "bots/BotProcess.h"
#include "session/OwnRoom.h"
#include "session/WorldFetcher.h"
#include "storage/Membership.h"
#include "viewport/FrameLoop.h"

namespace sf {

/// Which room a game is in: its own, one that it hosts, or one that it has joined. The first two
/// are one game, and any other has its own position, journal and perhaps world. When a shared room
/// is lost for good, the game goes back to its own.
class Session : public QObject {
    Q_OBJECT

public:
    enum class State { Solo, Joining, Joined, Reconnecting };

    struct Hosting {
        QHostAddress address = QHostAddress::LocalHost;
        quint16 port = kUsualPort;
        QString password;
        bool plainAllowed = false; ///< Other machines may join with no tunnel.
    };

    /// `images` decodes the pictures of a world that a room sends.
    Session(FrameLoop& game, gltf::ImageReader images);

    /// Of the player's own world, for bots and guests. By default, the island.
    void setOrigin(WorldOrigin origin) { m_origin = std::move(origin); }

    /// Only while `ownsWorld`. The player stays, and so do their guests.
    void reviseWorld(PreparedWorld prepared);

    /// Goes to solo play in another world, where its saved game left off.
    void openWorld(PreparedWorld prepared);

    /// On an error nothing changes. `entry` may say where to start, and for a host, when.
    std::expected<void, QString> host(const Hosting& hosting, JoinOptions entry = {});
    void join(const Address& address, JoinOptions entry = {});
    void leave();

    /// The answer to `worldOffered`. To refuse, leave.
    void acceptWorld();
    void acceptWorldsUnasked() { m_acceptsWorlds = true; }

    State state() const { return m_state; }
    bool hosting() const { return m_hosted != nullptr; }
    bool ownsWorld() const { return m_state == State::Solo || hosting(); }

    /// Whether the game plays a world that the room has sent, in place of the player's own.
    bool visiting() const { return m_ownWorld != nullptr; }

    /// What to give others so that they can join. Empty when solo.
    QString address() const;

    const QUrl& lastJoined() const { return m_lastJoined; }

    /// One line for the player on where they are.
    QString summary() const;

    /// Bots and simulated latency are only for a room on this computer.
    bool local() const { return m_link && (hosting() || m_link->address().onThisComputer()); }
    void addBots(int count);
    void removeBots();
    int bots() const;
    void setSimulatedLatency(const SocketLink::SimulatedLatency& latency);

signals:
    /// The game is still in the room that it is about to leave.
    void leaving();

    /// From now on, the game belongs in this file. For a shared room that is known only once the
    /// room has shown which it is.
    void entered(const sf::SaveFile& saveFile);

    void changed();
    void announced(const QString& notice);

    /// Something that the terminal should show too.
    void failed(const QString& message);

    /// The player could not join, or has been put out, and is back in their solo game.
    void refused(const QString& message);

    /// The room plays a world that this computer lacks.
    void worldOffered(const QString& name, qint64 bytes);
    void worldArriving(qint64 bytes, qint64 total);
    /// The game now plays a world that the room has sent.
    void worldArrived();

private:
    std::expected<void, QString> startHosting(const Hosting& hosting, JoinOptions entry,
                                              const SavedGame& solo);
    void enterShared(std::unique_ptr<SocketLink> link, const QString& room, JoinOptions entry);
    void enterSolo(JoinOptions entry, std::optional<SavedGame> game = {});
    void onEnded(const QString& reason);
    void giveUp(const QString& reason);
    void fetchWorld(const message::WorldOffer& offer);
    void visit(const PreparedWorld& prepared, const QString& file);
    void openJournal();
    Handshake::TokensToTry tokensFor(const QString& room);
    QStringList tokensToTry(const RoomContact& room);
    void recognise(const RoomContact& room);
    void keepToken();
    void watch();
    void setState(State state);
    void tell(const QStringList& messages);

    FrameLoop& m_loop;
    Commands m_commands;
    const Runtime& m_runtime = m_commands.runtime();
    gltf::ImageReader m_images;
    WorldOrigin m_origin;
    WorldPtr m_ownWorld;   ///< While visiting,
    QString m_visitedFile; ///< and where the room's is cached.
    QPointer<WorldFetcher> m_fetcher;
    bool m_acceptsWorlds = false;
    QUrl m_lastJoined;
    State m_state = State::Solo;
    SocketLink* m_link = nullptr; ///< The frame loop owns it.
    std::unique_ptr<OwnRoom> m_hosted;
    Hosting m_hosting;
    int m_offers = 0; ///< Since the room last let the player in.
    std::optional<Membership> m_membership;
    RoomContact m_room;       ///< As the latest connection found it.
    std::string m_offered;    ///< The token that that connection joins with.
    bool m_returning = false; ///< The player has been in that room before.
    QString m_code;           ///< That the player has given, until the room has taken it.
    bool m_sentOn = false;    ///< The room itself asked for the reconnection that is under way.
    QString m_announcedAt;    ///< The server that the player was last told they are on.
    std::vector<std::unique_ptr<BotProcess>> m_bots;
    QTimer m_watch;
};

} // namespace sf
