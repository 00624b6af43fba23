#include "view/LightPool.h"
#include "base/Zone.h"

#include <cassert>

namespace sf {

LightPool::LightPool(WorldPtr world, const LightPoolRules& rules)
    : m_world(std::move(world)), m_rules(rules)
{
    m_ranked.reserve(kSlots + kNearMisses + 1);
}

void LightPool::update(Vec3 eye, Seconds elapsed)
{
    m_sinceRanking += elapsed;
    if (std::exchange(m_loansChanged, false) || m_cut || m_sinceRanking >= m_rules.rankEvery) {
        m_sinceRanking = Seconds(std::fmod(m_sinceRanking.count(), m_rules.rankEvery.count()));
        rank(eye);
        assign();
        m_rankedAt = eye;
    }
    m_eye = eye;
    m_moved = eye != m_rankedAt;
    for (Slot& slot : m_slots) {
        if (slot.borrowed)
            continue;
        if (m_cut)
            fade(slot, 1);
        fade(slot, m_cut ? 1 : static_cast<float>(elapsed.count()) / m_rules.fadeSeconds);
        slot.score = slot.lamp ? scoreOf(*slot.lamp, eye) : 0;
    }
    m_cut = false;
}

float LightPool::scoreOf(std::size_t lamp, Vec3 eye) const
{
    const Lamp& scored = m_world->lamps[lamp];
    return glm::length((scored.light.position - eye) * Vec3(1, m_rules.heightWeight, 1)) +
           (scored.interior == m_interior ? 0 : m_rules.wallPenalty);
}

std::pair<float, std::size_t> LightPool::orderOf(const Candidate& candidate) const
{
    return {candidate.score - (holds(candidate.lamp) && !m_cut ? m_rules.holderBonus : 0),
            candidate.lamp};
}

bool LightPool::competes(std::size_t lamp, Vec3 eye) const
{
    return glm::distance(flat(m_world->lamps[lamp].light.position), flat(eye)) <=
           m_rules.searchRadius + (holds(lamp) ? m_rules.holderBonus : 0);
}

LightPool::Standing LightPool::standingOf(std::size_t lamp) const
{
    const Lamp& own = m_world->lamps[lamp];
    Standing standing{0, own.light.position - m_rankedAt, own.interior != m_interior};
    if (!competes(lamp, m_rankedAt))
        return standing;
    const auto order = [&](std::size_t any) { return orderOf({any, scoreOf(any, m_rankedAt)}); };
    m_world->lampGrid.forEachIn(
        Rect::around(flat(m_rankedAt), m_rules.searchRadius + m_rules.holderBonus),
        [&](std::size_t other) {
            standing.rank += competes(other, m_rankedAt) && order(other) <= order(lamp);
        });
    return standing;
}

bool LightPool::settled() const
{
    return !m_moved && !m_loansChanged && std::ranges::all_of(m_slots, [](const Slot& slot) {
        return slot.lamp == slot.next && (!slot.lamp || slot.fade == 1);
    });
}

void LightPool::rank(Vec3 eye)
{
    const ZoneScope zone(Zone::Rank);
    const std::size_t available = kSlots - borrowedCount();
    const auto standing = [&](const Candidate& candidate) { return orderOf(candidate); };
    m_interior = m_world->interiorAt(eye);
    m_ranked.clear();
    m_world->lampGrid.forEachIn(
        Rect::around(flat(eye), m_rules.searchRadius + m_rules.holderBonus), [&](std::size_t lamp) {
            if (!competes(lamp, eye))
                return;
            const Candidate candidate{lamp, scoreOf(lamp, eye)};
            m_ranked.insert(std::ranges::upper_bound(m_ranked, standing(candidate), {}, standing),
                            candidate);
            if (m_ranked.size() > available + kNearMisses)
                m_ranked.pop_back();
        });
    m_winners = std::min(available, m_ranked.size());
}

void LightPool::assign()
{
    const auto winners = std::span(m_ranked).first(m_winners);
    const auto won = [&](std::size_t lamp) {
        return std::ranges::find(winners, lamp, &Candidate::lamp) != winners.end();
    };
    for (Slot& slot : m_slots) {
        // A lamp that wins again while it fades out keeps the slot it is in.
        if (slot.lamp && won(*slot.lamp))
            slot.next = slot.lamp;
        else if (slot.next && !won(*slot.next))
            slot.next.reset();
    }
    for (const Candidate& winner : winners) {
        if (holds(winner.lamp))
            continue;
        const auto free = std::ranges::find_if(
            m_slots, [](const Slot& slot) { return !slot.borrowed && !slot.next; });
        free->next = winner.lamp;
    }
}

void LightPool::fade(Slot& slot, float amount)
{
    if (slot.lamp == slot.next) {
        slot.fade = slot.lamp ? std::min(slot.fade + amount, 1.0F) : 0;
        return;
    }
    slot.fade = std::max(slot.fade - amount, 0.0F);
    if (slot.fade > 0)
        return;
    m_handOffs += slot.lamp && slot.next;
    slot.lamp = slot.next;
    if (slot.lamp)
        slot.light = m_world->lamps[*slot.lamp].light;
}

std::optional<std::size_t> LightPool::borrow(const Light& light)
{
    if (borrowedCount() == kMostBorrowed) {
        ++m_refusedLoans;
        return std::nullopt;
    }
    const auto least = std::ranges::max_element(m_slots, {}, [](const Slot& slot) {
        if (slot.borrowed)
            return -kInfinity;
        return slot.lamp ? slot.score : kInfinity;
    });
    *least = {.borrowed = true, .light = light, .fade = 1};
    m_loansChanged = true;
    return static_cast<std::size_t>(least - m_slots.begin());
}

void LightPool::moveBorrowed(std::size_t slot, const Light& light)
{
    assert(m_slots[slot].borrowed);
    m_slots[slot].light = light;
}

void LightPool::giveBack(std::size_t slot)
{
    assert(m_slots[slot].borrowed);
    m_slots[slot] = {};
    m_loansChanged = true;
}

} // namespace sf
