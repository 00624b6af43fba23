#include "bots/BotSwarm.h"

#include "room/Room.h"

namespace sf {
namespace {

constexpr int kTurnsPerTick = 10;
constexpr int kArrivalsPerTurn = 3;
constexpr Seconds kTurn = kRoomTick / kTurnsPerTick;

} // namespace

BotSwarm::Member::Member(const WorldPtr& world, const Plan& plan, std::size_t index)
    : link(plan.address),
      bot(link, world, plan.square, mixed(plan.seed, index), plan.address.password.toStdString())
{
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
             index += kTurnsPerTick)
            m_members[index]->bot.advance(m_clock.durationElapsed(),
                                          m_turn / kTurnsPerTick * RoomClient::kStepsPerMove);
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
    connect(&member.link, &SocketLink::lost, this, drop);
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
