#include "bots/BotSwarm.h"

#include "room/Room.h"

#include <QEventLoop>

namespace sf {
namespace {

constexpr int kTurnsPerTick = 10;
constexpr int kArrivalsPerTurn = 3;
constexpr Seconds kTurn = kRoomTick / kTurnsPerTick;

} // namespace

BotSwarm::Member::Member(const WorldPtr& world, const Plan& plan, std::size_t index)
    : link(plan.address, plan.address.exposed() ? Handshake::noTokens : Handshake::TokensToTry()),
      bot(link, world, plan.square, mixed(plan.seed, index),
          {.password = plan.address.password.toStdString(), .anyWorld = plan.anyWorld})
{
    link.setSimulatedLatency(plan.latency);
}

BotSwarm::BotSwarm(WorldPtr world, Plan plan) : m_world(std::move(world)), m_plan(std::move(plan))
{
    m_clock.start();
    m_timer.setTimerType(Qt::PreciseTimer);
    connect(&m_timer, &QTimer::timeout, this, &BotSwarm::takeTurns);
    m_timer.start(std::chrono::round<std::chrono::milliseconds>(kTurn));
}

void BotSwarm::takeTurns()
{
    for (int arrival = 0; arrival < kArrivalsPerTurn && std::ssize(m_members) < m_plan.count;
         ++arrival)
        letOneIn();
    const auto due = static_cast<std::int64_t>(m_clock.durationElapsed() / kTurn);
    for (m_turn = std::max(m_turn, due - kTurnsPerTick); m_turn < due; ++m_turn) {
        for (std::size_t index = m_turn % kTurnsPerTick; index < m_members.size();
             index += kTurnsPerTick) {
            Member& member = *m_members[index];
            const Seconds now = m_clock.durationElapsed();
            member.bot.advance(now, m_turn / kTurnsPerTick * RoomClient::kStepsPerMove);
            if (member.awaySince && member.bot.client().joined())
                m_longestAway = std::max(m_longestAway, now - *std::exchange(member.awaySince, {}));
        }
    }
}

void BotSwarm::letOneIn()
{
    Member& member =
        *m_members.emplace_back(std::make_unique<Member>(m_world, m_plan, m_members.size()));
    const auto drop = [this, &member](const QString& reason) {
        member.dropped = true;
        m_lastError = reason;
    };
    connect(&member.link, &SocketLink::lost, this,
            [this, &member, drop](const QString& reason, bool expected) {
                member.awaySince = member.awaySince.value_or(m_clock.durationElapsed());
                if (!expected)
                    drop(reason);
            });
    connect(&member.link, &SocketLink::ended, this, drop);
}

bool BotSwarm::arrived() const
{
    return std::ssize(m_members) == m_plan.count &&
           std::ranges::all_of(m_members, [](const auto& member) {
               return member->dropped || member->bot.client().everJoined();
           });
}

void BotSwarm::restartMeasures()
{
    for (const std::unique_ptr<Member>& member : m_members)
        member->bot.restartMeasures();
}

void BotSwarm::leaveForGood()
{
    m_timer.stop();
    for (const std::unique_ptr<Member>& member : m_members) {
        member->link.setSimulatedLatency({});
        member->bot.leaveForGood();
    }
    // A socket that is closed with something unread may take its last message with it.
    QEventLoop loop;
    QTimer watch;
    const QDeadlineTimer patience(std::chrono::seconds(3));
    connect(&watch, &QTimer::timeout, &loop, [&] {
        for (const std::unique_ptr<Member>& member : m_members)
            member->link.pump({});
        if (connected() == 0 || patience.hasExpired())
            loop.quit();
    });
    watch.start(std::chrono::milliseconds(10));
    loop.exec();
}

int BotSwarm::connected() const
{
    return static_cast<int>(std::ranges::count_if(
        m_members, [](const auto& member) { return member->bot.client().joined(); }));
}

int BotSwarm::dropped() const
{
    return static_cast<int>(
        std::ranges::count_if(m_members, [](const auto& member) { return member->dropped; }));
}

void BotSwarm::forEachBot(const std::function<void(const Bot&)>& visit) const
{
    for (const std::unique_ptr<Member>& member : m_members)
        visit(member->bot);
}

} // namespace sf
