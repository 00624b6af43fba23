#pragma once

#include "bots/Bot.h"
#include "net/SocketLink.h"

#include <QElapsedTimer>

namespace sf {

/// Many bots on one thread, each with a WebSocket of its own. They come in a few at a time, and
/// then take turns, so that their moves are spread over the tick as people's are.
class BotSwarm : public QObject {
    Q_OBJECT

public:
    struct Plan {
        int count = 0;
        Address address;
        std::optional<Vec2> square; ///< Empty for the whole world.
        Seed seed = 0;
        bool anyWorld = false;
        SocketLink::SimulatedLatency latency;
    };

    BotSwarm(WorldPtr world, Plan plan);

    /// Whether each bot has either joined or been turned away.
    bool arrived() const;

    /// Makes the measures start from now.
    void restartMeasures();

    /// Has the room delete their accounts.
    void leaveForGood();

    /// Those in the room now, and those that have lost a connection or never got one. One that
    /// its server has sent on to another has lost nothing.
    int connected() const;
    int dropped() const;
    Seconds longestAway() const { return m_longestAway; }
    const QString& lastError() const { return m_lastError; }

    /// Calls `visit(const Bot&)` for each.
    void forEachBot(const std::function<void(const Bot&)>& visit) const;

private:
    struct Member {
        Member(const WorldPtr& world, const Plan& plan, std::size_t index);

        SocketLink link;
        Bot bot;
        bool dropped = false;
        std::optional<Seconds> awaySince;
    };

    void takeTurns();
    void letOneIn();

    WorldPtr m_world;
    Plan m_plan;
    std::vector<std::unique_ptr<Member>> m_members;
    QString m_lastError;
    Seconds m_longestAway{};
    QElapsedTimer m_clock;
    QTimer m_timer;
    std::int64_t m_turn = 0;
};

} // namespace sf
