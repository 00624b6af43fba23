#include "client/RoomClient.h"

#include "base/Zone.h"
#include "protocol/Decode.h"

namespace sf {
namespace {

/// A dragged slider would otherwise flood a shared room.
constexpr Seconds kWishEvery{0.2};

/// A room stands a player who comes back in the middle of a jump on the ground.
constexpr float kSamePlace = 1.5F;

/// A capture or a bookmark may name a vehicle that the world no longer has.
message::Travel travelTo(const Place& place, const Content& content)
{
    return {place.at, place.heading, place.y,
            place.by && content.has(*place.by) ? place.by : std::nullopt};
}

/// In microseconds. It wraps round, which leaves differences right.
std::uint32_t stampOf(Seconds time)
{
    return static_cast<std::uint32_t>(static_cast<std::int64_t>(time.count() * 1e6));
}

} // namespace

RoomClient::RoomClient(Link& link, WorldPtr world, JoinOptions options)
    : m_link(&link), m_world(std::move(world)), m_options(std::move(options))
{
    // Enough for every monster at once. A shared room's client grows this as it needs to.
    m_sections.reserve(link.shared() ? 16 : 1024);
    m_packet.reserve(m_world->bodies.empty() ? 0 : kLargestMessageToRoom);
}

void RoomClient::replaceWorld(WorldPtr world)
{
    m_link->replaceWorld(world);
    m_world = std::move(world);
}

void RoomClient::receive(Seconds real, Seconds game, const Listener& listener)
{
    const bool gameRuns = std::exchange(m_gameTime, game) != game;
    m_real = real;
    m_roomTime = shared() ? real : game;
    if (m_connection != m_link->connection())
        join();
    const bool wasJoined = joined();
    sendRequests();
    m_link->pump(m_roomTime);
    while (const std::optional<Link::Delivery> delivery = m_link->receive())
        read(*delivery, listener);
    if (const std::optional<message::Placed> placed = std::exchange(m_selfPlaced, {}))
        listener(*placed);
    if (!wasJoined && joined() && m_following)
        request(message::Follow{*std::exchange(m_following, {})});
    keepAlive();
    noteOverduePong();
    measureFlows();
    if (gameRuns)
        m_shownClock.hour = hourAfter(m_clock, m_roomTime - m_clockHeardAt, m_world->dayLength);
}

void RoomClient::join()
{
    m_connection = m_link->connection();
    m_welcomed = false;
    m_traffic.roundTripMs.reset();
    m_traffic.server.reset();
    m_pingsInFlight.clear();
    m_unansweredSince = m_pingedAt = m_real;
    m_toldIdentity = m_options.identity;
    m_standing = {};
    m_savesBehind = false;
    std::optional<message::Travel> at = m_options.at.transform(
        [this](const Place& place) { return travelTo(place, *m_world->content); });
    if (everJoined())
        at = m_resumeAt = {m_world->bounds().nearestTo(flat(m_posture.feet)), m_posture.heading,
                           m_posture.feet.y, m_posture.vehicle(*m_world->content)};
    message::Join join{0, m_options.token, m_options.password, m_options.identity, at};
    if (!m_options.anyWorld) {
        join.world = m_world->fingerprint;
        join.hash = m_world->hash;
    }
    request(join);
}

bool RoomClient::follow(AccountId account)
{
    m_following = account;
    return request(message::Follow{account});
}

void RoomClient::sendRequests()
{
    const bool renamed = m_options.identity != m_toldIdentity;
    if (m_connection == 0 || (!renamed && !m_options.clock) ||
        (shared() && m_real - m_requestedAt < kWishEvery))
        return;
    m_requestedAt = m_real;
    if (renamed)
        m_packet.add(m_toldIdentity = m_options.identity);
    if (const std::optional<message::Clock> clock = std::exchange(m_options.clock, {}))
        m_packet.add(*clock);
    flush();
}

void RoomClient::report(const Posture& posture, std::int64_t step)
{
    m_posture = posture;
    if (!joined() || step < m_nextMoveStep || posture == m_reported.posture)
        return;
    // Counting from when a move was due keeps the rate at ten, whenever this is called.
    m_nextMoveStep = std::max(m_nextMoveStep + kStepsPerMove, step + kStepsPerMove / 2);
    m_reported = {m_reported.epoch, static_cast<message::ClientTick>(step), posture};
    m_packet.add(m_reported);
    // A ping that is nearly due rides along, to save a message.
    if (m_real - m_pingedAt >= kPingEvery - 1.5 * kRoomTick)
        addPing();
    flush();
}

void RoomClient::travel(const Place& to)
{
    const message::Travel travel = travelTo(to, *m_world->content);
    if (request(travel))
        return;
    if (!everJoined()) {
        m_options.at = to;
        return;
    }
    m_selfPlaced = {0, m_world->positionOf(to), to.heading, travel.by};
    m_posture = Posture::at(*m_world->content, m_selfPlaced->feet, to.heading, travel.by);
}

void RoomClient::keepAlive()
{
    if (m_connection == 0)
        return;
    if (shared() && m_real - m_unansweredSince.value_or(m_real) > kLongestSilence) {
        m_link->giveUp(DisconnectReason::Silent);
    } else if (m_real - m_pingedAt >= kPingEvery) {
        addPing();
        flush();
    }
}

void RoomClient::addPing()
{
    m_pingedAt = m_real;
    m_unansweredSince = m_unansweredSince.value_or(m_real);
    m_packet.add(message::Ping{stampOf(m_real)});
    m_pingsInFlight.push(m_real);
}

void RoomClient::noteOverduePong()
{
    // Less than this is jitter, or the wait for this player's own next frame.
    constexpr float kOverdueMs = 250;
    if (!shared() || m_pingsInFlight.empty())
        return;
    const FloatMs waited = m_real - m_pingsInFlight[0] - kRoomTick;
    if (waited.count() <= m_traffic.roundTripMs.value_or(0) + (m_traffic.server ? kOverdueMs : 0))
        return;
    m_traffic.roundTripMs = waited.count();
    m_traffic.server.reset();
}

void RoomClient::flush()
{
    ++m_traffic.totalOut.messages;
    m_traffic.totalOut.bytes += m_packet.bytes().size();
    m_link->send(m_packet.bytes());
    m_packet.clear();
}

void RoomClient::read(const Link::Delivery& delivery, const Listener& listener)
{
    const ZoneScope zone(Zone::Messages);
    ++m_traffic.totalIn.messages;
    m_traffic.totalIn.bytes += delivery.message.size();
    m_unansweredSince.reset();
    if (const auto decoded = decode(delivery.message, m_sections, *m_world->content); !decoded)
        m_link->giveUp(decoded.error());
    for (const message::ToClient& section : m_sections) {
        if (take(section, m_real - delivery.waited))
            listener(section);
    }
}

/// Returns whether the listener should see it.
bool RoomClient::take(const message::ToClient& section, Seconds arrivedAt)
{
    if (const auto* welcome = std::get_if<message::Welcome>(&section)) {
        m_welcome = *welcome;
        m_welcomed = true;
        m_options.token = welcome->token;
        m_resumed = m_resumeAt.has_value();
    } else if (const auto* standing = std::get_if<message::Standing>(&section)) {
        m_standing = *standing;
        if (m_welcome)
            m_welcome->setsClock = standing->role == AccountRole::Host;
    } else if (const auto* saving = std::get_if<message::Saving>(&section)) {
        m_savesBehind = saving->behind;
    } else if (const auto* declined = std::get_if<message::Declined>(&section)) {
        if (declined->request == message::Follow::kKind ||
            declined->request == message::Visit::kKind)
            m_following.reset();
    } else if (const auto* placed = std::get_if<message::Placed>(&section)) {
        m_reported.epoch = placed->epoch;
        m_reported.posture =
            Posture::at(*m_world->content, placed->feet, placed->heading, placed->by);
        const std::optional<message::Travel> asked = std::exchange(m_resumeAt, {});
        if (!asked)
            m_following.reset();
        if (asked && asked->by == placed->by &&
            glm::distance(lifted(asked->to, *asked->y), placed->feet) < kSamePlace)
            return false;
        m_posture = m_reported.posture;
    } else if (const auto* clock = std::get_if<message::Clock>(&section)) {
        m_clock = m_shownClock = *clock;
        m_clockHeardAt = m_roomTime;
    } else if (const auto* pong = std::get_if<message::Pong>(&section)) {
        const auto microseconds = static_cast<std::int32_t>(stampOf(arrivedAt) - pong->stamp);
        m_traffic.roundTripMs = std::max(microseconds / 1000.0F - pong->heldMs, 0.0F);
        m_traffic.server = pong->health;
        while (!m_pingsInFlight.empty() &&
               static_cast<std::int32_t>(pong->stamp - stampOf(m_pingsInFlight[0])) >= 0)
            m_pingsInFlight.pop();
    }
    return true;
}

void RoomClient::measureFlows()
{
    const double seconds = (m_real - m_measuredAt).count();
    if (seconds < 1)
        return;
    const auto flowOf = [&](Traffic::Flow now, Traffic::Flow was) {
        return Traffic::Flow{(now.messages - was.messages) / seconds,
                             (now.bytes - was.bytes) / seconds};
    };
    m_traffic.in = flowOf(m_traffic.totalIn, m_measured.totalIn);
    m_traffic.out = flowOf(m_traffic.totalOut, m_measured.totalOut);
    m_measured = m_traffic;
    m_measuredAt = m_real;
}

} // namespace sf
