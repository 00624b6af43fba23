#include "client/RemotePlayers.h"

#include "game/LocalPlayer.h"

namespace sf {

// The longest gaps between the moves of someone who has not stopped.
constexpr Seconds kLongestNearGap{0.35};
constexpr Seconds kLongestFarGap{0.8};

RemotePlayers::RemotePlayers(ContentPtr content) : m_content(std::move(content))
{
    m_others.reserve(kMostOthers);
    m_buffers.reserve(kMostOthers);
    m_obstacles.reserve(kMostOthers);
    m_parked.reserve(kMostOthers);
}

void RemotePlayers::take(const message::ToClient& section, Seconds now)
{
    if (const auto* moves = std::get_if<message::Moves>(&section)) {
        for (Bytes records = moves->records; !records.empty();)
            see(Snapshot::take(records, moves->origin), moves->origin);
    } else if (const auto* unseen = std::get_if<message::Unseen>(&section)) {
        unsee(unseen->player);
    } else if (const auto* brandished = std::get_if<message::Brandished>(&section)) {
        const std::optional<std::size_t> index = indexOf(brandished->player);
        if (index && brandished->attack) {
            m_others[*index].arms = {brandished->weapon, brandished->attack, 0, true};
        } else if (index) {
            m_others[*index].arms.weapon = brandished->weapon;
            m_buffers[*index].setOwnKind(brandished->vehicle);
        }
    } else if (const auto* appearance = std::get_if<message::Appearance>(&section)) {
        take(*appearance);
    } else if (const auto* dodged = std::get_if<message::Dodged>(&section)) {
        if (const std::optional<std::size_t> index = indexOf(dodged->player)) {
            m_others[*index].avatar.beginRoll();
            m_others[*index].arms.attack.reset();
        }
    } else if (const auto* who = std::get_if<message::Who>(&section)) {
        m_members[who->player] = {who->account, who->identity};
        ++m_revision;
        if (const std::optional<std::size_t> index = indexOf(who->player))
            m_others[*index].look = who->identity.look;
    } else if (const auto* left = std::get_if<message::Left>(&section)) {
        m_revision += static_cast<int>(m_members.erase(left->player));
    } else if (const auto* afar = std::get_if<message::Elsewhere>(&section)) {
        m_elsewhere.erase(afar->entry);
        if (afar->account != 0)
            m_elsewhere[afar->entry] = {afar->account, {afar->name}};
        ++m_revision;
    } else if (const auto* said = std::get_if<message::Said>(&section)) {
        if (!muted(said->account))
            m_chat.push({*said, now});
    } else if (const auto* welcome = std::get_if<message::Welcome>(&section)) {
        clear();
        m_self = welcome->player;
    }
}

void RemotePlayers::take(const message::Appearance& appearance)
{
    if (appearance.player == m_self)
        m_driver = appearance.driver;
    const std::optional<std::size_t> index = indexOf(appearance.player);
    if (!index)
        return;
    RemotePlayer& other = m_others[*index];
    other.outfit = appearance.outfit;
    other.avatar.gesture = appearance.gesture;
    other.driver = appearance.driver;
    other.parked = appearance.parked;
}

std::optional<PlayerId> RemotePlayers::driverToRideWith(Vec3 feet) const
{
    constexpr float kFastest = 5;
    std::optional<PlayerId> nearest;
    float least = 2.2F;
    for (const RemotePlayer& other : m_others) {
        if (!other.aboard || glm::length(other.vehicle.velocity) > kFastest)
            continue;
        const Obstacle outline = outlineOf((*m_content)[*other.aboard], other.vehicle);
        const float gap = glm::length(outline.offsetTo(feet)) - outline.radius;
        if (gap < least && !std::ranges::contains(m_others, other.id, &RemotePlayer::driver)) {
            least = gap;
            nearest = other.id;
        }
    }
    return nearest;
}

void RemotePlayers::replaceContent(ContentPtr content)
{
    m_content = std::move(content);
    clear();
}

void RemotePlayers::clear()
{
    m_revision += m_self.has_value();
    m_self.reset();
    m_driver.reset();
    m_members.clear();
    m_elsewhere.clear();
    m_others.clear();
    m_buffers.clear();
    m_obstacles.clear();
    m_parked.clear();
}

void RemotePlayers::forget()
{
    clear();
    m_muted.clear();
    m_chat.clear();
}

void RemotePlayers::markCarrying(PlayerId player)
{
    if (const std::optional<std::size_t> index =
            player < kMostPlayers ? indexOf(player) : std::nullopt)
        m_others[*index].carrying = true;
}

void RemotePlayers::advance(float seconds, Vec3 here)
{
    constexpr float kDrawnSeconds = 6;
    m_obstacles.clear();
    m_parked.clear();
    for (std::size_t index = 0; index < m_others.size(); ++index) {
        RemotePlayer& other = m_others[index];
        m_buffers[index].advance(*m_content, seconds, other);
        other.arms.advance(*m_content, seconds);
        other.carrying = false;
        other.arms.drawn = other.arms.drawn && other.arms.time < kDrawnSeconds;
        if (other.parked && glm::distance(other.parked->position, here) < kSolidWithin)
            m_parked.push_back(outlineOf((*m_content)[other.parked->kind], other.parked->pose()));
        if (other.driver || glm::distance(other.avatar.feet, here) > kSolidWithin)
            continue;
        m_obstacles.push_back(other.aboard ? outlineOf((*m_content)[*other.aboard], other.vehicle)
                                           : Obstacle{other.avatar.feet, 0, 0, kPersonRadius});
    }
}

const RemotePlayers::Member* RemotePlayers::member(PlayerId player) const
{
    const auto found = m_members.find(player);
    return found == m_members.end() ? nullptr : &found->second;
}

void RemotePlayers::setMuted(AccountId account, bool muted)
{
    if (muted)
        m_muted.insert(account);
    else
        m_muted.erase(account);
    ++m_revision;
}

std::optional<std::size_t> RemotePlayers::indexOf(PlayerId player) const
{
    const std::size_t index = m_indices[player];
    return index < m_others.size() && m_others[index].id == player ? std::optional(index)
                                                                   : std::nullopt;
}

void RemotePlayers::see(const Snapshot& snapshot, Vec3 from)
{
    if (const std::optional<std::size_t> index = indexOf(snapshot.player)) {
        const bool near = glm::distance(snapshot.posture.feet, from) < kNearRange / 2;
        m_buffers[*index].add(snapshot, near ? kLongestNearGap : kLongestFarGap);
    } else if (m_others.size() < kMostOthers) {
        const Member* known = member(snapshot.player);
        m_indices[snapshot.player] = static_cast<std::uint16_t>(m_others.size());
        m_others.push_back({snapshot.player, known ? known->identity.look : Look()});
        m_buffers.emplace_back(snapshot).advance(*m_content, 0, m_others.back());
    }
}

void RemotePlayers::unsee(PlayerId player)
{
    const std::optional<std::size_t> index = indexOf(player);
    if (!index)
        return;
    m_others[*index] = m_others.back();
    m_buffers[*index] = m_buffers.back();
    m_indices[m_others[*index].id] = static_cast<std::uint16_t>(*index);
    m_others.pop_back();
    m_buffers.pop_back();
}

} // namespace sf
