#include "net/Hunt.h"

#include "combat/Reach.h"

namespace sf {
namespace {

constexpr auto kTickSeconds = static_cast<float>(Hunt::kTick.count());
constexpr int kMostCatchUpTicks = 10;
constexpr float kWitnessWithin = 64;
constexpr float kHunterRadius = 0.3F;
constexpr float kHighestHit = 4;
constexpr Seconds kWearKept{30};

/// Range is measured from the middle of a player to the skin of a monster.
constexpr Vec3 kWaist{0, 0.8F, 0};

/// A charge has already carried the monster down its lane. A stone must fly to its mark, and then
/// spreads from there.
bool reaches(const World& world, const MonsterState& monster, const Threat& threat, Vec3 feet)
{
    const Vec3 origin = world.onGround(*monster.aim);
    return unobstructed(world, origin, feet) &&
           (threat.assault->pattern != Assault::Pattern::Hurl ||
            unobstructed(world, monster.feet, origin));
}

} // namespace

Hunt::Hunt(WorldPtr world) : m_world(std::move(world)), m_random(m_world->seed)
{
    if (!m_world->wilds)
        return;
    m_beasts.reserve(m_world->wilds->dens.size());
    for (const Den& den : m_world->wilds->dens) {
        const Monster monster(*m_world, den, m_random.next());
        m_beasts.push_back({monster, monster.state()});
    }
}

void Hunt::join(Hunter& hunter, AccountId account)
{
    if (const auto left = m_leavers.extract(account);
        left && m_now - left.mapped().first < kWearKept)
        hunter.setWear(left.mapped().second);
    m_hunters.push_back(&hunter);
    m_inSight.reserve(m_hunters.capacity());
}

void Hunt::leave(const Hunter& hunter, AccountId account)
{
    std::erase_if(m_leavers,
                  [&](const auto& left) { return m_now - left.second.first >= kWearKept; });
    if (std::ranges::contains(m_inSight, &hunter))
        m_leavers[account] = {m_now, hunter.wear()};
    std::erase(m_hunters, &hunter);
    std::erase(m_inSight, &hunter);
    for (Beast& beast : m_beasts) {
        beast.quarry = beast.quarry == &hunter ? nullptr : beast.quarry;
        std::ranges::replace(beast.attackers, &hunter, nullptr);
    }
}

void Hunt::advance(Seconds now)
{
    m_now = now;
    if (!m_world->wilds)
        return;
    for (Hunter* hunter : m_hunters) {
        if (hunter->swings.front() || hunter->crater)
            settle(*hunter);
    }
    const auto due = static_cast<std::int64_t>(now / kTick + 1e-6);
    for (m_tick = std::max(m_tick, due - kMostCatchUpTicks); m_tick < due; ++m_tick)
        tick();
}

void Hunt::tick()
{
    m_inSight.clear();
    for (Hunter* hunter : m_hunters) {
        hunter->recover(kTickSeconds, m_now);
        hunter->gather(*m_world, m_now);
        if (m_world->wilds->bounds.distanceTo(flat(hunter->posture->feet)) < kSight)
            m_inSight.push_back(hunter);
    }
    for (Beast& beast : m_beasts) {
        think(beast);
        if (std::exchange(beast.published, beast.monster.state()) != beast.monster.state())
            ++beast.revision;
    }
}

void Hunt::think(Beast& beast)
{
    const MonsterState& state = beast.monster.state();
    float closest = kInfinity;
    float closestArmed = rulesOf(state.breed).notices;
    Hunter* noticed = nullptr;
    for (Hunter* hunter : m_inSight) {
        const float distance = glm::distance(hunter->posture->feet, state.feet);
        closest = std::min(closest, distance);
        if (distance < closestArmed && hunter->exposed() && hunter->hero->wielded) {
            closestArmed = distance;
            noticed = hunter;
        }
    }
    const bool asleep = closest > kSight && state.mood <= Mood::Wandering;
    const bool drowsy =
        closest > Monster::kAlertWithin && (m_tick + idOf(beast)) % Monster::kDrowsyEvery != 0;
    if (asleep || drowsy)
        return;
    const auto ticks = std::clamp<std::int64_t>(m_tick - std::exchange(beast.thoughtAt, m_tick), 1,
                                                Monster::kDrowsyEvery);
    ++m_thoughts;
    chooseQuarry(beast, noticed);
    const auto quarry = beast.quarry ? std::optional(beast.quarry->posture->feet) : std::nullopt;
    if (beast.monster.think(kTickSeconds * static_cast<float>(ticks), quarry))
        land(beast);
    if (state.mood == Mood::Chasing)
        keepApart(beast);
    if (state.health == state.mostHealth)
        beast.attackers = {};
}

void Hunt::chooseQuarry(Beast& beast, Hunter* nearest) const
{
    const auto fair = [&](const Hunter* hunter) {
        return hunter && hunter->exposed() &&
               m_world->wilds->contains(flat(hunter->posture->feet)) &&
               glm::distance(hunter->posture->feet, beast.monster.den().home) < Monster::kLeash;
    };
    if (!beast.monster.alive()) {
        beast.quarry = nullptr;
    } else if (!fair(beast.quarry)) {
        const auto* other = std::ranges::find_if(beast.attackers, fair);
        beast.quarry = other != beast.attackers.end() ? *other : nullptr;
        if (!beast.quarry && beast.monster.state().mood != Mood::GoingHome && fair(nearest))
            beast.quarry = nearest;
    }
}

void Hunt::keepApart(Beast& beast)
{
    const MonsterState& own = beast.monster.state();
    for (const Beast& other : m_beasts) {
        const MonsterState& theirs = other.monster.state();
        const Vec2 offset = flat(own.feet - theirs.feet);
        const float distance = glm::length(offset);
        const float overlap = rulesOf(own.breed).radius + rulesOf(theirs.breed).radius - distance;
        if (distance > 0 && overlap > 0 && other.monster.alive() && !isBoss(own.breed))
            beast.monster.shove(offset / distance * overlap * 0.6F);
    }
}

void Hunt::land(const Beast& beast)
{
    const MonsterState& state = beast.monster.state();
    const std::optional<Threat> threat = state.threat();
    for (Hunter* hunter : m_inSight) {
        const Vec3 feet = hunter->posture->feet;
        // The unarmed are in danger only from what they have struck, and the ultimate shields.
        const bool spared =
            (!hunter->hero->wielded && !std::ranges::contains(beast.attackers, hunter)) ||
            (hunter->swings.front() && hunter->swings.front()->attack == Attack::Ultimate);
        if (!threat || !hunter->exposed() || spared || !threat->covers(flat(feet), kHunterRadius) ||
            feet.y > m_world->onGround(flat(feet)).y + kHighestHit ||
            !reaches(*m_world, state, *threat, feet))
            continue;
        const float attack = static_cast<float>(rulesOf(state.breed).attack) *
                             threat->assault->power * toughnessOf(beast.monster.den());
        const int damage = damageOf(attack, hunter->hero->defence(), m_random.unit());
        hunter->suffer(damage, m_now);
        tellThoseNear(
            feet, message::Blow{idOf(beast), hunter->id, true, static_cast<std::uint16_t>(damage)});
    }
}

void Hunt::settle(Hunter& hunter)
{
    if (!hunter.canStrike())
        hunter.breakOff(m_now);
    while (hunter.swings.front() && settleSwing(hunter, *hunter.swings.front())) {
        std::shift_left(hunter.swings.begin(), hunter.swings.end(), 1);
        hunter.swings.back().reset();
    }
    burn(hunter);
}

/// Returns whether it is over. A pulse is tried at each call within it, and at the first call after
/// it, so none is missed however seldom the calls come.
bool Hunt::settleSwing(Hunter& hunter, Hunter::Onslaught& swing)
{
    const AttackRules& rules = rulesOf(swing.attack);
    const auto age = static_cast<float>((m_now - swing.from).count());
    const float pulseLength = (rules.closes - rules.opens) / static_cast<float>(rules.pulses);
    const Vec3 feet = hunter.posture->feet;
    while (age >= rules.opens && swing.pulse < rules.pulses) {
        if (swing.attack == Attack::Ultimate && !hunter.crater) {
            hunter.crater = {.attack = swing.attack, .from = m_now, .at = feet};
            tellThoseNear(feet, message::Crater{feet});
        }
        for (Beast& beast : m_beasts) {
            const MonsterState& state = beast.monster.state();
            if (swing.struck[idOf(beast)] || !beast.monster.alive() ||
                state.distanceTo(feet + kWaist) > rules.range ||
                !inCone(flat(feet), swing.heading, rules.cone,
                        {flat(state.feet), rulesOf(state.breed).radius}) ||
                !unobstructed(*m_world, feet, state.feet))
                continue;
            swing.struck.set(idOf(beast));
            hit(hunter, beast, rules.power,
                directionOf(headingOf(flat(state.feet - feet))) * rules.knockBack);
        }
        if (age < rules.opens + pulseLength * static_cast<float>(swing.pulse + 1))
            break;
        ++swing.pulse;
        swing.struck.reset();
    }
    return age >= rules.seconds;
}

void Hunt::burn(Hunter& hunter)
{
    constexpr Seconds kPulse{CraterRules::kSeconds / CraterRules::kPulses};
    std::optional<Hunter::Onslaught>& crater = hunter.crater;
    while (crater && m_now >= crater->from + kPulse * (crater->pulse + 1)) {
        for (Beast& beast : m_beasts) {
            if (beast.monster.alive() &&
                beast.monster.state().distanceTo(crater->at + kWaist) <= CraterRules::kRadius &&
                unobstructed(*m_world, crater->at, beast.monster.state().feet))
                hit(hunter, beast, CraterRules::kPower, {});
        }
        if (++crater->pulse == CraterRules::kPulses)
            crater.reset();
    }
}

void Hunt::hit(Hunter& hunter, Beast& beast, float power, Vec2 push)
{
    const MonsterState& state = beast.monster.state();
    const int damage = damageOf(static_cast<float>(hunter.hero->attack()) * power,
                                rulesOf(state.breed).defence, m_random.unit());
    beast.monster.suffer(damage, push);
    beast.published = state;
    ++beast.revision;
    tellThoseNear(state.feet, message::Sighted{idOf(beast), state});
    tellThoseNear(state.feet,
                  message::Blow{idOf(beast), hunter.id, false, static_cast<std::uint16_t>(damage)});

    beast.quarry = beast.quarry ? beast.quarry : &hunter;
    auto* place = std::ranges::find(beast.attackers, nullptr);
    if (place != beast.attackers.end() && !std::ranges::contains(beast.attackers, &hunter))
        *place = &hunter;
    if (beast.monster.alive())
        return;
    for (Hunter* attacker : std::exchange(beast.attackers, {})) {
        if (attacker)
            attacker->reward(beast.monster, m_random, m_now);
    }
}

template <typename Section>
void Hunt::tellThoseNear(Vec3 at, const Section& section)
{
    for (const Hunter* hunter : m_hunters) {
        if (glm::distance(hunter->posture->feet, at) < kWitnessWithin)
            hunter->outbox->addIfRoom(section);
    }
}

void Hunt::report(Hunter& hunter) const
{
    if (!m_world->wilds)
        return;
    if (const message::Vitals vitals = hunter.vitals();
        std::exchange(hunter.toldVitals, vitals) != vitals)
        hunter.outbox->add(vitals);
    const Vec2 here = flat(hunter.posture->feet);
    if (m_world->wilds->bounds.distanceTo(here) > kSight)
        return;
    for (const Beast& beast : m_beasts) {
        std::uint32_t& told = hunter.toldRevisions[idOf(beast)];
        if (glm::distance(flat(beast.monster.den().home), here) < kSight &&
            std::exchange(told, beast.revision) != beast.revision)
            hunter.outbox->add(message::Sighted{idOf(beast), beast.published});
    }
}

} // namespace sf
