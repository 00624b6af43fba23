#pragma once

#include "bots/BotProcess.h"
#include "net/SocketLink.h"
#include "server/HostedRoom.h"
#include "storage/Membership.h"
#include "viewport/FrameLoop.h"

namespace sf {

/// Which room a game is in: its own, one that it hosts, or one that it has joined. Each has its own
/// position and journal. When a shared room is lost for good, the game goes back to its own.
class Session : public QObject {
    Q_OBJECT

public:
    enum class State { Solo, Joining, Joined, Reconnecting };

    struct Hosting {
        QHostAddress address = QHostAddress::LocalHost;
        quint16 port = kUsualPort;
        QString password;
    };

    explicit Session(FrameLoop& game);

    /// What bots are told to read. By default, the island.
    void setWorldAddress(const WorldAddress& address) { m_worldAddress = address; }

    /// For solo play only. The player stays.
    void reviseWorld(PreparedWorld prepared);

    /// Goes to solo play in another world, where its saved game left off.
    void openWorld(PreparedWorld prepared);

    /// On an error nothing changes. `entry` may say where to start, and for a host, when.
    std::expected<void, QString> host(const Hosting& hosting, JoinOptions entry = {});
    void join(const Address& address, JoinOptions entry = {});
    void leave();

    State state() const { return m_state; }
    bool hosting() const { return m_hosted != nullptr; }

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

private:
    void enterShared(const Address& address, const QString& room, JoinOptions entry);
    void enterSolo(JoinOptions entry);
    QStringList tokensToTry(const RoomContact& room);
    void recognise(const RoomContact& room);
    void keepToken();
    void watch();
    void setState(State state);
    void tell(const QStringList& messages);

    FrameLoop& m_loop;
    Commands m_commands;
    const Runtime& m_runtime = m_commands.runtime();
    WorldAddress m_worldAddress;
    QUrl m_lastJoined;
    State m_state = State::Solo;
    SocketLink* m_link = nullptr; ///< The frame loop owns it.
    std::unique_ptr<HostedRoom> m_hosted;
    std::optional<Membership> m_membership;
    RoomContact m_room;       ///< As the latest connection found it.
    std::string m_offered;    ///< The token that that connection joins with.
    bool m_returning = false; ///< The player has been in that room before.
    std::vector<std::unique_ptr<BotProcess>> m_bots;
    QTimer m_watch;
};

} // namespace sf
