#include "tools/FightPilot.h"

namespace sf {
namespace {

constexpr int kLevelsPerBreed = 5;
constexpr float kStrikesWithin = 2;

} // namespace

FightPilot::FightPilot(Runtime& runtime, std::optional<Breed> quarry)
    : m_runtime(runtime), m_quarry(quarry)
{
}

Intent FightPilot::steer(Player& player)
{
    Fight& fight = m_runtime.fight();
    const Vec3 feet = player.pose().avatar.feet;
    const Vec2 here = flat(feet);
    if (fight.vitals().health < fight.hero().mostHealth() * 2 / 5 && fight.hero().potions > 0 &&
        m_steps % 30 == 0)
        fight.drink();
    ++m_steps;
    if (const std::optional<Vec2> way = wayOutOfDanger(here))
        return {*way, true};
    const Foe* foe = chooseFoe(feet);
    if (foe && foe->state.distanceTo(feet + kUp) < kStrikesWithin) {
        m_heading = turnedTowards(m_heading, headingOf(flat(foe->state.feet) - here), 0.05F);
        strike(*foe);
        return {};
    }
    for (const Drop& drop : fight.fray().drops) {
        const bool wanted = drop.item != Item::Potion || fight.hero().potions < Hero::kMostPotions;
        if (wanted && glm::distance(drop.at, feet) < (weaponIn(drop.item) ? 30.0F : 8.0F))
            return runTo(here, flat(drop.at));
    }
    if (foe)
        return runTo(here, flat(foe->state.feet));
    if (!m_den || glm::distance(*m_den, here) < 6 || m_steps % 3600 == 0)
        m_den = chooseDen();
    return runTo(here, *m_den);
}

Breed FightPilot::breedToHunt() const
{
    const int level = m_runtime.fight().hero().level();
    return m_quarry.value_or(
        static_cast<Breed>(std::min<int>(level / kLevelsPerBreed, kCommonBreeds)));
}

std::optional<Vec2> FightPilot::wayOutOfDanger(Vec2 here) const
{
    constexpr int kWays = 12;
    for (const Foe& foe : m_runtime.fight().fray().foes) {
        const std::optional<Threat> threat = foe.state.threat();
        if (!isBoss(foe.state.breed) || foe.state.mood != Mood::WindingUp || !threat)
            continue;
        if (!threat->covers(here, 1.2F))
            return Vec2();
        for (int metres = 1; metres < 12; ++metres) {
            for (int way = 0; way < kWays; ++way) {
                const Vec2 direction = directionOf(2 * kPi * static_cast<float>(way) / kWays);
                // The boss itself is in the way.
                if (glm::dot(direction, flat(foe.state.feet) - here) < 0.5F &&
                    !threat->covers(here + direction * static_cast<float>(metres), 1.2F))
                    return direction;
            }
        }
    }
    return std::nullopt;
}

const Foe* FightPilot::chooseFoe(Vec3 feet) const
{
    const Foe* nearest = nullptr;
    float least = 30;
    for (const Foe& foe : m_runtime.fight().fray().foes) {
        const float distance = foe.state.distanceTo(feet);
        const bool upon =
            foe.state.mood >= Mood::Chasing && foe.state.mood <= Mood::Recovering && distance < 5;
        if (foe.state.health > 0 && (upon || foe.state.breed == breedToHunt()) &&
            distance < least) {
            least = distance;
            nearest = &foe;
        }
    }
    return nearest;
}

Vec2 FightPilot::chooseDen()
{
    const std::vector<Den>& dens = m_runtime.world().wilds->dens;
    const std::size_t first = m_random.below(dens.size());
    for (std::size_t tried = 0; tried < dens.size(); ++tried) {
        if (const Den& den = dens[(first + tried) % dens.size()]; breedOf(den) == breedToHunt())
            return flat(den.home);
    }
    return flat(dens[first].home);
}

void FightPilot::strike(const Foe& foe)
{
    Fight& fight = m_runtime.fight();
    m_detourLeft = 0;
    if (fight.swordplay().attack())
        return;
    for (const Attack skill : {Attack::Ultimate, Attack::Heavy}) {
        const bool worthIt = foe.state.health > fight.hero().attack() * rulesOf(skill).power / 3;
        if (worthIt && fight.swordplay().cooldownOf(skill) == 0 &&
            fight.vitals().mana >= rulesOf(skill).mana)
            return fight.attack(skill, foe.id);
    }
    fight.attack(Attack::Thrust, foe.id);
}

/// Where it makes no headway, it jumps and tries another way for a moment.
Intent FightPilot::runTo(Vec2 here, Vec2 goal)
{
    constexpr int kStepsPerLook = 40;
    const float heading = headingOf(goal - here);
    m_heading = turnedTowards(m_heading, heading, 0.05F);
    if (m_steps % kStepsPerLook == 0 &&
        glm::distance(std::exchange(m_lastSeenAt, here), here) < 1 && m_detourLeft <= 0) {
        m_detour = directionOf(heading + m_random.between(1, 2 * kPi - 1));
        m_detourLeft = static_cast<int>(m_random.between(15, 100));
    }
    const bool detours = m_detourLeft-- > 0;
    return {detours ? m_detour : directionOf(heading), true, detours};
}

} // namespace sf
