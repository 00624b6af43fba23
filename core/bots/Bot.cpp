#include "bots/Bot.h"

#include "protocol/Snapshot.h"

namespace sf {
namespace {

JoinOptions joinOptionsOf(Seed seed, Vec3 feet, JoinOptions options)
{
    constexpr std::array kNames{"Alder", "Bramble", "Clover",  "Dune",  "Fern",   "Gorse",
                                "Heath", "Juniper", "Linden",  "Moss",  "Nettle", "Pebble",
                                "Reed",  "Sorrel",  "Thistle", "Willow"};
    Random random(mixed(seed, "identity"));
    const std::string name =
        formatted("{} Bot {}", kNames[random.below(kNames.size())], random.below(100));
    options.identity = {name, Look::drawn(random)};
    options.at = Place{.at = flat(feet), .y = feet.y};
    return options;
}

} // namespace

Bot::Bot(Link& link, const WorldPtr& world, std::optional<Vec2> square, Seed seed,
         JoinOptions options)
    : m_walker(world, square, seed),
      m_client(link, world, joinOptionsOf(seed, m_walker.posture().feet, std::move(options)))
{
}

void Bot::advance(Seconds now, std::int64_t step)
{
    constexpr Seconds kLongestStride{0.5};
    const std::int64_t steps = step - std::exchange(m_step, step);
    m_now = now;
    m_client.receive(now, now, [this](const message::ToClient& section) { hear(section); });
    m_arriving = false;
    if (!m_client.joined())
        return;
    m_walker.advance(static_cast<float>(std::min(kStep * steps, kLongestStride).count()));
    m_client.report(m_walker.posture(), step);
}

void Bot::hear(const message::ToClient& section)
{
    if (const auto* moves = std::get_if<message::Moves>(&section)) {
        timeMoves(*moves);
    } else if (const auto* unseen = std::get_if<message::Unseen>(&section)) {
        m_nearSince.erase(unseen->player);
    } else if (const auto* pong = std::get_if<message::Pong>(&section)) {
        m_measures.roundTripsMs.push_back(*m_client.traffic().roundTripMs);
        m_measures.serverLagsMs.push_back(pong->health.lagMs);
    } else if (const auto* placed = std::get_if<message::Placed>(&section)) {
        m_measures.corrections += !m_arriving;
        m_walker.placeAt(placed->feet);
    } else if (std::holds_alternative<message::Welcome>(section)) {
        m_nearSince.clear();
        m_arriving = true;
    }
}

void Bot::timeMoves(const message::Moves& moves)
{
    // Someone at the very edge is near for one tick and far for the next.
    constexpr float kWellInside = kNearRange - 4;
    for (Bytes records = moves.records; !records.empty();) {
        const Snapshot snapshot = Snapshot::take(records, moves.origin);
        if (glm::distance(snapshot.posture.feet, moves.origin) > kWellInside) {
            m_nearSince.erase(snapshot.player);
        } else if (const auto [last, first] = m_nearSince.try_emplace(snapshot.player, m_now);
                   !first) {
            ++m_measures.nearGaps;
            m_measures.nearGapTime += m_now - std::exchange(last->second, m_now);
        }
    }
}

} // namespace sf
