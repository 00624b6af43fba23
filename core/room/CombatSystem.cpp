#include "room/CombatSystem.h"

#include "base/Zone.h"
#include "combat/Reach.h"
#include "physics/Obstacle.h"

namespace sf {
namespace {

constexpr auto kTickSeconds = static_cast<float>(CombatSystem::kTick.count());
constexpr int kMostCatchUpTicks = 10;
constexpr float kWitnessWithin = 64;
constexpr float kHighestHit = 4;
constexpr Seconds kWearKept{30};

/// Range is measured from the middle of a player to the skin of a monster.
constexpr Vec3 kWaist{0, 0.8F, 0};

} // namespace

CombatSystem::CombatSystem(WorldPtr world, Defeated defeated)
    : m_world(std::move(world)), m_defeated(std::move(defeated)), m_random(m_world->seed)
{
    // A monster's leash spans this many.
    constexpr std::size_t kTilesForADen = 8;
    constexpr std::size_t kFewestTiles = 128;
    const std::size_t dens = std::ranges::distance(
        m_world->wilds | std::views::transform(&Wilds::dens) | std::views::join);
    if (dens > 0)
        m_ways.emplace(m_world, std::max(kTilesForADen * dens, kFewestTiles));
    m_monsters.reserve(dens);
    for (const Wilds& wilds : m_world->wilds) {
        for (const Den& den : wilds.dens) {
            const Monster monster(*m_world, wilds, den, *m_ways, m_random.next());
            m_monsters.push_back({monster, monster.state()});
        }
    }
}

void CombatSystem::carryOver(const CombatSystem& before)
{
    m_now = before.m_now;
    m_tick = before.m_tick;
    for (MonsterSlot& slot : m_monsters) {
        const auto same = std::ranges::find_if(before.m_monsters, [&](const MonsterSlot& other) {
            return other.monster.den().home == slot.monster.den().home &&
                   other.monster.rules().name == slot.monster.rules().name;
        });
        if (same != before.m_monsters.end())
            slot.monster.carryOver(same->monster);
        slot.published = slot.monster.state();
    }
}

void CombatSystem::setFlags(const FlagView& flags)
{
    m_flags = flags;
    if (m_ways)
        m_ways->setFlags(flags);
}

bool CombatSystem::open(Vec3 feet, Vec3 target)
{
    return unobstructed(*m_world, feet, target) &&
           !m_barriers.between(feet + kChest, target + kChest, m_flags, {m_now});
}

/// A charge has already carried the monster down its lane. A stone must fly to its mark, and then
/// spreads from there.
bool CombatSystem::reaches(const Monster& monster, const Telegraph& telegraph, Vec3 feet)
{
    const Vec3 origin = monster.wilds().surfaceAt(*m_world, telegraph.origin);
    return lowEnough(monster, feet) && open(origin, feet) &&
           (!telegraph.hurled() || open(monster.state().feet, origin));
}

bool CombatSystem::lowEnough(const Monster& monster, Vec3 feet) const
{
    return feet.y - monster.wilds().surfaceAt(*m_world, flat(feet)).y <= kHighestHit;
}

/// Nobody strikes a monster from a height at which it could not strike back.
bool CombatSystem::canHit(const Monster& monster, Vec3 from)
{
    const Vec3 feet = monster.state().feet;
    return std::abs(from.y - feet.y) <= kHighestHit && lowEnough(monster, from) && open(from, feet);
}

bool CombatSystem::nearWilds(Vec3 feet) const
{
    return std::ranges::any_of(m_world->wilds, [&](const Wilds& wilds) {
        return wilds.bounds.distanceTo(flat(feet)) < kSight;
    });
}

void CombatSystem::join(Combatant& fighter, AccountId account)
{
    if (const auto left = m_leavers.extract(account);
        left && m_now - left.mapped().first < kWearKept)
        fighter.setCondition(left.mapped().second);
    m_combatants.push_back(&fighter);
    m_inSight.reserve(m_combatants.capacity());
}

void CombatSystem::leave(const Combatant& fighter, AccountId account)
{
    std::erase_if(m_leavers,
                  [&](const auto& left) { return m_now - left.second.first >= kWearKept; });
    if (std::ranges::contains(m_inSight, &fighter))
        m_leavers[account] = {m_now, fighter.condition()};
    std::erase(m_combatants, &fighter);
    std::erase(m_inSight, &fighter);
    for (MonsterSlot& slot : m_monsters) {
        slot.target = slot.target == &fighter ? nullptr : slot.target;
        std::ranges::replace(slot.attackers, &fighter, nullptr);
    }
}

void CombatSystem::advance(Seconds now)
{
    const ZoneScope zone(Zone::Combat);
    m_now = now;
    if (!m_world->hasHeroes())
        return;
    for (Combatant* fighter : m_combatants) {
        if (fighter->swings.front() || fighter->crater)
            settle(*fighter);
    }
    const auto due = static_cast<std::int64_t>(now / kTick + 1e-6);
    for (m_tick = std::max(m_tick, due - kMostCatchUpTicks); m_tick < due; ++m_tick)
        tick();
}

void CombatSystem::tick()
{
    m_inSight.clear();
    for (Combatant* fighter : m_combatants) {
        fighter->recover(kTickSeconds, m_now);
        fighter->gather(*m_world, m_now);
        if (nearWilds(fighter->posture->feet))
            m_inSight.push_back(fighter);
    }
    for (MonsterSlot& slot : m_monsters) {
        think(slot);
        if (std::exchange(slot.published, slot.monster.state()) != slot.monster.state())
            ++slot.revision;
    }
}

void CombatSystem::think(MonsterSlot& slot)
{
    const MonsterState& state = slot.monster.state();
    float closest = kInfinity;
    float closestArmed = content()[state.breed].notices;
    Combatant* noticed = nullptr;
    for (Combatant* fighter : m_inSight) {
        const float distance = glm::distance(fighter->posture->feet, state.feet);
        closest = std::min(closest, distance);
        if (distance < closestArmed && fighter->exposed() && fighter->hero->wielded &&
            !fighter->inGrace(m_now)) {
            closestArmed = distance;
            noticed = fighter;
        }
    }
    const bool asleep = closest > kSight && state.mood <= Mood::Wandering;
    const bool drowsy =
        closest > Monster::kAlertWithin && (m_tick + idOf(slot)) % Monster::kFarUpdateEvery != 0;
    if (asleep || drowsy)
        return;
    const auto ticks = std::clamp<std::int64_t>(m_tick - std::exchange(slot.updatedAt, m_tick), 1,
                                                Monster::kFarUpdateEvery);
    ++m_aiUpdates;
    chooseTarget(slot, noticed);
    const auto target = slot.target ? std::optional(slot.target->posture->feet) : std::nullopt;
    if (slot.monster.think(kTickSeconds * static_cast<float>(ticks), target))
        land(slot);
    if (state.mood == Mood::Chasing)
        keepApart(slot);
    if (state.health == state.mostHealth)
        slot.attackers = {};
}

void CombatSystem::chooseTarget(MonsterSlot& slot, Combatant* nearest) const
{
    const auto fair = [&](const Combatant* fighter) {
        return fighter && fighter->exposed() &&
               slot.monster.wilds().holds(fighter->posture->feet) &&
               glm::distance(fighter->posture->feet, slot.monster.den().home) < Monster::kLeash &&
               (slot.monster.rules().boss || std::ranges::contains(slot.attackers, fighter) ||
                !facesABoss(*fighter));
    };
    if (!slot.monster.alive()) {
        slot.target = nullptr;
    } else if (!fair(slot.target)) {
        const auto* other = std::ranges::find_if(slot.attackers, fair);
        slot.target = other != slot.attackers.end() ? *other : nullptr;
        if (!slot.target && slot.monster.state().mood != Mood::GoingHome && fair(nearest))
            slot.target = nearest;
    }
}

/// The others keep out of such a fight, unless they are struck.
bool CombatSystem::facesABoss(const Combatant& fighter) const
{
    return std::ranges::any_of(m_monsters, [&](const MonsterSlot& slot) {
        return slot.target == &fighter && slot.monster.rules().boss;
    });
}

void CombatSystem::keepApart(MonsterSlot& slot)
{
    const MonsterState& own = slot.monster.state();
    for (const MonsterSlot& other : m_monsters) {
        const MonsterState& theirs = other.monster.state();
        const Vec2 offset = flat(own.feet - theirs.feet);
        const float distance = glm::length(offset);
        const float overlap =
            content()[own.breed].radius + content()[theirs.breed].radius - distance;
        if (distance > 0 && overlap > 0 && other.monster.alive() && !content()[own.breed].boss)
            slot.monster.shove(offset / distance * overlap * 0.6F);
    }
}

void CombatSystem::land(MonsterSlot& slot)
{
    const MonsterState& state = slot.monster.state();
    const std::optional<Telegraph> telegraph = state.telegraph(content());
    bool missed = true;
    for (Combatant* fighter : m_inSight) {
        const Vec3 feet = fighter->posture->feet;
        if (!telegraph || !fighter->exposed() || fighter->dodging(m_now) ||
            !telegraph->covers(flat(feet), kPersonRadius))
            continue;
        // A wall or a shield stops a blow, but only getting out of its way throws a monster off
        // balance.
        missed = missed && fighter != slot.target;

        // The unarmed are in danger only from what they have struck, and the ultimate shields.
        const bool spared =
            fighter->inGrace(m_now) ||
            (!fighter->hero->wielded && !std::ranges::contains(slot.attackers, fighter)) ||
            (fighter->swings.front() && fighter->swings.front()->attack == Attack::Ultimate);
        if (spared || !reaches(slot.monster, *telegraph, feet))
            continue;
        const Assault& assault = *telegraph->assault;
        const float attack =
            content()[state.breed].attack * assault.power * slot.monster.den().toughness;
        const int damage = std::max(damageOf(attack, fighter->hero->defence(), m_random.unit()),
                                    static_cast<int>(assault.wounds * fighter->hero->mostHealth()));
        fighter->suffer(damage, m_now);
        tellThoseNear(
            feet, message::Blow{idOf(slot), fighter->id, true, static_cast<std::uint16_t>(damage)});
    }
    if (missed)
        slot.monster.overreach();
}

void CombatSystem::settle(Combatant& fighter)
{
    if (!fighter.canStrike())
        fighter.breakOff(m_now);
    while (fighter.swings.front() && settleSwing(fighter, *fighter.swings.front())) {
        std::shift_left(fighter.swings.begin(), fighter.swings.end(), 1);
        fighter.swings.back().reset();
    }
    burn(fighter);
}

/// Returns whether it is over. A pulse is tried at each call within it, and at the first call after
/// it, so none is missed however seldom the calls come.
bool CombatSystem::settleSwing(Combatant& fighter, Combatant::ActiveAttack& swing)
{
    const AttackRules& rules = content()[swing.attack];
    const auto age = static_cast<float>((m_now - swing.from).count());
    const float pulseLength = (rules.closes - rules.opens) / static_cast<float>(rules.pulses);
    const Vec3 feet = fighter.posture->feet;
    while (age >= rules.opens && swing.pulse < rules.pulses) {
        if (swing.attack == Attack::Ultimate && !fighter.crater) {
            fighter.crater = {.attack = swing.attack, .from = m_now, .at = feet};
            tellThoseNear(feet, message::Crater{feet});
        }
        for (MonsterSlot& slot : m_monsters) {
            const MonsterState& state = slot.monster.state();
            if (swing.struck[idOf(slot)] || !slot.monster.alive() ||
                state.distanceTo(content(), feet + kWaist) > rules.range ||
                !inCone(flat(feet), swing.heading, rules.cone,
                        {flat(state.feet), content()[state.breed].radius}) ||
                !canHit(slot.monster, feet))
                continue;
            swing.struck.set(idOf(slot));
            hit(fighter, slot, rules.power,
                directionOf(headingOf(flat(state.feet - feet))) * rules.knockBack);
        }
        if (age < rules.opens + pulseLength * static_cast<float>(swing.pulse + 1))
            break;
        ++swing.pulse;
        swing.struck.reset();
    }
    return age >= rules.seconds;
}

void CombatSystem::burn(Combatant& fighter)
{
    const CraterRules& rules = content().crater;
    const Seconds pulse(rules.seconds / static_cast<float>(rules.pulses));
    std::optional<Combatant::ActiveAttack>& crater = fighter.crater;
    while (crater && m_now >= crater->from + pulse * (crater->pulse + 1)) {
        for (MonsterSlot& slot : m_monsters) {
            if (slot.monster.alive() &&
                slot.monster.state().distanceTo(content(), crater->at + kWaist) <= rules.radius &&
                canHit(slot.monster, crater->at))
                hit(fighter, slot, rules.power, {});
        }
        if (++crater->pulse == rules.pulses)
            crater.reset();
    }
}

void CombatSystem::hit(Combatant& fighter, MonsterSlot& slot, float power, Vec2 push)
{
    const MonsterState& state = slot.monster.state();
    const float unguarded = state.offBalance ? 1 : 1 - content()[state.breed].guard;
    const int damage = damageOf(fighter.hero->attack(content()) * power * unguarded,
                                content()[state.breed].defence, m_random.unit());
    slot.monster.suffer(damage, push);
    slot.published = state;
    ++slot.revision;
    tellThoseNear(state.feet, message::Sighted{idOf(slot), state});
    tellThoseNear(state.feet,
                  message::Blow{idOf(slot), fighter.id, false, static_cast<std::uint16_t>(damage)});

    slot.target = slot.target ? slot.target : &fighter;
    auto* place = std::ranges::find(slot.attackers, nullptr);
    if (place != slot.attackers.end() && !std::ranges::contains(slot.attackers, &fighter))
        *place = &fighter;
    if (slot.monster.alive())
        return;
    bool first = true;
    for (Combatant* attacker : std::exchange(slot.attackers, {})) {
        if (!attacker)
            continue;
        attacker->reward(slot.monster, m_random, m_now);
        if (const std::optional<Effect>& effect = slot.monster.den().defeated; effect && m_defeated)
            m_defeated(*effect, attacker->id, std::exchange(first, false));
    }
}

void CombatSystem::tellThoseNear(Vec3 at, const auto& section)
{
    for (const Combatant* fighter : m_combatants) {
        if (glm::distance(fighter->posture->feet, at) < kWitnessWithin)
            fighter->outbox->addIfRoom(section);
    }
}

void CombatSystem::report(Combatant& fighter) const
{
    if (!m_world->hasHeroes())
        return;
    if (const message::Vitals vitals = fighter.vitals();
        std::exchange(fighter.toldVitals, vitals) != vitals)
        fighter.outbox->add(vitals);
    const Vec2 here = flat(fighter.posture->feet);
    if (!nearWilds(fighter.posture->feet) || !fighter.outbox->hasRoom())
        return;
    for (const MonsterSlot& slot : m_monsters) {
        std::uint32_t& told = fighter.toldRevisions[idOf(slot)];
        if (glm::distance(flat(slot.monster.den().home), here) < kSight &&
            std::exchange(told, slot.revision) != slot.revision)
            fighter.outbox->add(message::Sighted{idOf(slot), slot.published});
    }
}

} // namespace sf
