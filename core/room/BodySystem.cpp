#include "room/BodySystem.h"

namespace sf {

namespace {

constexpr int kViewSide = 2 * BodySystem::kCellsInSight + 1;

/// Cells beyond this many are told of only at every `kFarBodiesEvery`th turn.
constexpr int kNearCells = 2;
constexpr int kFarBodiesEvery = 5;
constexpr std::size_t kMostBodiesInAMessage = 256;

/// From the player to a body that nobody moves, and to one that they take from another.
constexpr float kFarthestClaim = 80;
constexpr float kFarthestTouch = 8;
constexpr float kFarthestRamming = 24;

/// Two who push one crate would otherwise take it from each other at every move.
constexpr Seconds kShortestOwnership{0.4};

/// After this an owner has lost it, and after as long again with no new one it goes home.
constexpr Seconds kLongestSilenceOfABody{3};

/// Deeper than this, a body is lost under the ground or in the sea.
constexpr float kDeepestBody = 2.5F;

} // namespace

BodySystem::BodySystem(WorldPtr world, Moved moved)
    : m_world(std::move(world)), m_moved(std::move(moved))
{
    m_bodies.reserve(m_world->bodies.size());
    for (std::uint32_t index = 0; index < m_world->bodies.size(); ++index) {
        const BodyPose home = homeOfBody(*m_world, index);
        const std::uint32_t cell =
            m_cellAt.try_emplace(packed(cellOf(flat(home.position), kCellSize)), m_cellAt.size())
                .first->second;
        m_cells.resize(m_cellAt.size());
        m_cells[cell].bodies.push_back(index);
        m_bodies.push_back(
            {.record = {.body = index, .pose = home, .resting = true}, .cell = cell});
    }
    m_away.reserve(m_bodies.size());
    m_records.reserve(kMostBodiesInAMessage * BodyRecord::kBytes);
}

void BodySystem::carryOver(const BodySystem& before, Seconds now)
{
    const auto digestIn = [](const World& world, std::size_t body) {
        return world.digestOf(world.pieces[world.bodies[body]]);
    };
    std::unordered_map<Seed, BodyPose> lying;
    for (const std::uint32_t index : before.m_away)
        lying[digestIn(*before.m_world, index)] = before[index].pose;
    for (std::uint32_t index = 0; index < m_bodies.size() && !lying.empty(); ++index) {
        // It is not said to rest, since what held it up may be gone.
        if (const auto found = lying.extract(digestIn(*m_world, index));
            found && !lost({index, found.mapped()}))
            change(m_bodies[index], {index, found.mapped()}, now, {});
    }
}

float BodySystem::highestIn(const Box& box) const
{
    // On the player's screen it may have slid on, or not yet have got there.
    constexpr float kDrift = 3;
    const Box near{box.min - Vec3(kDrift, 0, kDrift), box.max + Vec3(kDrift, 0, kDrift)};
    float highest = -kInfinity;
    const auto consider = [&](std::uint32_t index) {
        const BodyRecord& record = m_bodies[index].record;
        const Piece& piece = m_world->pieces[m_world->bodies[index]];
        const float radius =
            glm::length(m_world->prefabs[piece.prefab].body->half) * piece.placement.scale;
        const Box reach = Box::around(record.pose.position, radius);
        if (!record.carried && reach.overlaps(near))
            highest = std::max(highest, std::min(reach.max.y, box.max.y));
    };
    std::ranges::for_each(m_away, consider);
    m_world->pieceGrid.forEachIn(near.footprint(), [&](std::size_t index) {
        if (const std::optional<std::uint32_t> body = m_world->pieces[index].body)
            consider(*body);
    });
    return highest;
}

void BodySystem::join(Viewer& viewer) const
{
    viewer.told.resize(m_bodies.empty() ? 0 : kViewSide * kViewSide);
}

void BodySystem::leave(PlayerId player)
{
    for (const std::uint32_t index : m_away) {
        if (Body& body = m_bodies[index]; body.record.owner == player)
            change(body, {index, body.record.pose}, body.heardAt, player);
    }
}

bool BodySystem::mayClaim(const Player& player, const Body& body, const BodyRecord& claim,
                          Seconds now) const
{
    const float distance = glm::distance(player.posture.feet, body.record.pose.position);
    if (!claim.claim || !body.record.owner)
        return claim.claim && distance < kFarthestClaim;
    const bool due = now - body.grantedAt >= kShortestOwnership || claim.carried;
    return claim.touched && due && !body.record.carried &&
           distance < (isAboard(player.posture.stance) ? kFarthestRamming : kFarthestTouch);
}

bool BodySystem::lost(const BodyRecord& record) const
{
    const Vec3 at = record.pose.position;
    const Vec3 home = homeOfBody(*m_world, record.body).position;
    return glm::distance(flat(at), flat(home)) > BodyRules::kLeash ||
           m_world->bounds().distanceTo(flat(at)) > 0 ||
           (at.y < m_world->terrain.heightAt(flat(at)) - kDeepestBody - BodyRules::kLargestRadius &&
            !m_world->hollows.floorAt(at));
}

void BodySystem::take(const Player& player, const message::BodyMoves& moves, Seconds now)
{
    constexpr float kSlack = 4;
    constexpr Seconds kLongestUnheard{0.5};
    m_records.clear();
    for (Bytes records = moves.records; !records.empty();) {
        BodyRecord record = BodyRecord::take(records);
        if (record.body >= m_bodies.size())
            continue;
        Body& body = m_bodies[record.body];
        const bool owns = body.record.owner == player.id;
        const Seconds unheard = owns ? now - body.heardAt + kLongestUnheard : kLongestUnheard;
        const bool plausible = glm::distance(record.pose.position, body.record.pose.position) <=
                               kSlack + BodyWorld::kFastest * unheard.count();
        const bool accepted =
            (owns || mayClaim(player, body, record, now)) && plausible && !lost(record);
        if (accepted) {
            const bool holdable =
                m_world->prefabs[m_world->pieces[m_world->bodies[record.body]].prefab].body->mass <=
                BodyRules::kHeaviestCarried;
            body.grantedAt = owns ? body.grantedAt : now;
            change(body,
                   {record.body, record.pose,
                    record.resting ? std::nullopt : std::optional(player.id), record.resting,
                    record.carried && holdable && !record.resting},
                   now, player.id);
        } else if (owns) {
            sendHome(body, now);
        }
        if (!accepted || record.claim) {
            record = body.record;
            record.claim = !accepted;
            record.appendTo(m_records);
        }
    }
    if (!m_records.empty())
        player.outbox.addIfRoom(message::BodyMoves{m_records});
}

void BodySystem::change(Body& body, const BodyRecord& record, Seconds now,
                        std::optional<PlayerId> mover)
{
    const Vec3 from = std::exchange(body.record, record).pose.position;
    body.heardAt = body.attendedAt = now;
    body.revision = m_cells[body.cell].revision = ++m_revision;
    if (!std::exchange(body.away, true))
        m_away.push_back(record.body);
    if (from != record.pose.position)
        m_moved(m_world->bodies[record.body], from, record.pose.position, mover);
}

void BodySystem::sendHome(Body& body, Seconds now)
{
    change(
        body,
        {.body = body.record.body, .pose = homeOfBody(*m_world, body.record.body), .resting = true},
        now, {});
}

void BodySystem::recall(std::size_t prefab, Seconds now)
{
    for (const std::uint32_t index : m_away) {
        if (m_world->pieces[m_world->bodies[index]].prefab == prefab)
            sendHome(m_bodies[index], now);
    }
}

void BodySystem::advance(Seconds now, const std::function<bool(Vec3)>& attended)
{
    constexpr Seconds kCheckEvery{1};
    if (now - m_checkedAt < kCheckEvery)
        return;
    m_checkedAt = now;
    std::erase_if(m_away, [&](std::uint32_t index) {
        Body& body = m_bodies[index];
        const BodyPose pose = body.record.pose;
        const Vec3 home = homeOfBody(*m_world, index).position;
        const bool silent = now - body.heardAt > kLongestSilenceOfABody;
        const bool sunk =
            body.record.resting &&
            pose.position.y < std::min(m_world->waterAt(pose.position), home.y) - kDeepestBody;
        body.attendedAt = attended(pose.position) ? now : body.attendedAt;
        if (silent && body.record.owner)
            change(body, {index, pose}, now, body.record.owner);
        else if ((silent && (sunk || !body.record.resting)) ||
                 now - body.attendedAt >
                     m_world->prefabs[m_world->pieces[m_world->bodies[index]].prefab]
                         .body->returnsAfter)
            sendHome(body, now);
        return !(body.away = !body.record.resting || body.record.pose.position != home);
    });
}

/// Returns whether the player then knows all of them.
bool BodySystem::sweep(PlayerId player, const Homes& homes, Viewer::Told& told)
{
    if (told.revision == homes.revision)
        return true;
    told.sweeping = told.next == 0 ? homes.revision : told.sweeping;
    for (; told.next < homes.bodies.size(); ++told.next) {
        if (m_records.size() == kMostBodiesInAMessage * BodyRecord::kBytes)
            return false;
        if (const Body& body = m_bodies[homes.bodies[told.next]];
            body.revision > told.revision && body.record.owner != player)
            body.record.appendTo(m_records);
    }
    told.revision = told.sweeping;
    told.next = 0;
    return told.revision == homes.revision;
}

void BodySystem::report(const Player& player, Viewer& viewer)
{
    const Cell here = cellOf(flat(player.posture.feet), kCellSize);
    if (m_revision == 0 || viewer.complete == std::pair(m_revision, here))
        return;
    const bool farToo = viewer.turns++ % kFarBodiesEvery == 0 || viewer.complete.second != here;
    bool complete = farToo;
    m_records.clear();
    for (const bool far : {false, true}) {
        forEachCell(Rect::around(Vec2(here) + 0.5F, far && farToo ? kCellsInSight : kNearCells), 1,
                    [&](Cell cell) {
                        const bool isFar = std::max(std::abs(cell.x - here.x),
                                                    std::abs(cell.y - here.y)) > kNearCells;
                        const auto found =
                            isFar == far ? m_cellAt.find(packed(cell)) : m_cellAt.end();
                        if (found == m_cellAt.end())
                            return;
                        const Cell slot = (cell % kViewSide + kViewSide) % kViewSide;
                        Viewer::Told& told = viewer.told[slot.y * kViewSide + slot.x];
                        if (told.cell != found->second)
                            told = {found->second};
                        complete = sweep(player.id, m_cells[found->second], told) && complete;
                    });
    }
    viewer.complete = {complete ? m_revision : 0, here};
    if (!m_records.empty())
        player.outbox.add(message::BodyMoves{m_records});
}

} // namespace sf
