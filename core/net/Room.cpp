#include "net/Room.h"

namespace sf {
namespace {

constexpr Seconds kClockInterval{1};
constexpr float kHighestTravel = 16384;

// Generous bounds on a run, a ride and a fall. Idle time earns no more than a second's worth.
constexpr float kFastestOnFoot = 12;
constexpr float kFastestAboard = 75;
constexpr float kFastestVertically = 60;
constexpr Seconds kMoveSlack{0.4};
constexpr Seconds kLongestCredit{1};

} // namespace

float hourAfter(message::Clock clock, Seconds elapsed, Seconds dayLength)
{
    return static_cast<float>(
        std::fmod(clock.hour + (clock.running ? 24 * elapsed / dayLength : 0), 24));
}

Room::Room(WorldPtr world) : m_world(std::move(world)), m_clock{m_world->startHour} {}

Room::Seat Room::connect()
{
    m_players.emplace_back();
    return m_players.size() - 1;
}

void Room::receive(Seat seat, const message::ToRoom& message)
{
    Player& player = m_players[seat];
    if (player.joined != std::holds_alternative<message::Join>(message))
        std::visit([&](const auto& content) { handle(player, content); }, message);
}

std::optional<message::ToClient> Room::nextFor(Seat seat)
{
    auto& outbox = m_players[seat].outbox;
    return outbox.empty() ? std::nullopt : std::optional(outbox.pop());
}

void Room::advance(Seconds now)
{
    m_now = kTick * std::floor(now / kTick);
    if (m_now - m_announcedAt >= kClockInterval)
        announceClock();
}

void Room::handle(Player& player, const message::Join& join)
{
    player.name = join.name;
    player.joined = true;
    const Place& spawn = m_world->places.front();
    place(player, {m_world->positionOf(spawn), spawn.heading});
    player.outbox.push(clock());
}

void Room::handle(Player& player, const message::Move& move)
{
    if (move.epoch != player.place.epoch)
        return;
    const auto seconds =
        static_cast<float>((std::min(m_now - player.movedAt, kLongestCredit) + kMoveSlack).count());
    const Vec3 moved = move.feet - player.place.feet;
    const float fastest = move.by || player.place.by ? kFastestAboard : kFastestOnFoot;
    // Written so that NaN fails it.
    const bool possible = glm::length(flat(moved)) <= fastest * seconds &&
                          std::abs(moved.y) <= kFastestVertically * seconds &&
                          std::isfinite(move.heading);
    if (!possible) {
        ++player.refusedMoves;
        place(player, player.place);
        return;
    }
    player.place = {move.feet, move.heading, move.epoch, move.by};
    player.movedAt = m_now;
}

void Room::handle(Player& player, const message::Travel& travel)
{
    if (m_world->bounds().distanceTo(travel.to) == 0 && std::isfinite(travel.heading) &&
        std::abs(travel.y.value_or(0)) <= kHighestTravel)
        place(player, {.feet = m_world->positionOf({.at = travel.to, .y = travel.y}),
                       .heading = travel.heading,
                       .by = travel.by});
}

void Room::handle(Player&, const message::Clock& request)
{
    if (!(request.hour >= 0 && request.hour < 24))
        return;
    m_clock = request;
    m_clockSetAt = m_now;
    announceClock();
}

void Room::place(Player& player, message::Placed placed)
{
    placed.epoch = static_cast<message::Epoch>(player.place.epoch + 1);
    player.place = placed;
    player.movedAt = m_now;
    player.outbox.push(player.place);
}

void Room::announceClock()
{
    m_announcedAt = m_now;
    for (Player& player : m_players) {
        if (player.joined)
            player.outbox.push(clock());
    }
}

message::Clock Room::clock() const
{
    return {hourAfter(m_clock, m_now - m_clockSetAt, m_world->dayLength), m_clock.running};
}

} // namespace sf
