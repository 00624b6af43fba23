#include "pilots/CombatPilot.h"

namespace sf {

constexpr int kLevelsPerBreed = 5;
constexpr float kStrikesWithin = 2;

MoveInput CombatPilot::steer(LocalPlayer& player)
{
    const CombatClient& combat = m_runtime.combat();
    const Vec3 feet = player.pose().avatar.feet;
    const Vec2 here = flat(feet);
    if (combat.vitals().health < combat.hero().mostHealth() * 2 / 5 && combat.hero().potions > 0 &&
        m_steps % 30 == 0)
        m_commands.drink();
    ++m_steps;
    if (const std::optional<Vec2> way = wayOutOfDanger(here))
        return {*way, true};
    const MonsterView* monster = chooseMonster(feet);
    if (monster && monster->state.distanceTo(content(), feet + kUp) < kStrikesWithin) {
        m_heading = turnedTowards(m_heading, headingOf(flat(monster->state.feet) - here), 0.05F);
        strike(*monster);
        return {};
    }
    for (const Drop& drop : combat.combatView().drops) {
        const bool wanted = drop.item != Item::Potion || combat.hero().potions < Hero::kMostPotions;
        if (wanted && glm::distance(drop.at, feet) < (isWeapon(drop.item) ? 30.0F : 8.0F))
            return runTo(here, flat(drop.at));
    }
    if (monster)
        return runTo(here, flat(monster->state.feet));
    if (!m_den || glm::distance(*m_den, here) < 6 || m_steps % 3600 == 0)
        m_den = chooseDen();
    return runTo(here, *m_den);
}

Breed CombatPilot::targetBreed() const
{
    const int level = m_runtime.combat().hero().level();
    const std::vector<BreedRules>& breeds = content().breeds;
    const auto boss = std::ranges::find(breeds.begin(), breeds.end() - 1, true, &BreedRules::boss);
    return m_targetBreed.value_or(static_cast<Breed>(
        std::min<std::ptrdiff_t>(level / kLevelsPerBreed, boss - breeds.begin())));
}

std::optional<Vec2> CombatPilot::wayOutOfDanger(Vec2 here) const
{
    constexpr int kWays = 12;
    for (const MonsterView& monster : m_runtime.combat().combatView().monsters) {
        const std::optional<Telegraph> telegraph = monster.state.telegraph(content());
        if (!content()[monster.state.breed].boss || monster.state.mood != Mood::WindingUp ||
            !telegraph)
            continue;
        if (!telegraph->covers(here, 1.2F))
            return Vec2();
        for (int metres = 1; metres < 12; ++metres) {
            for (int way = 0; way < kWays; ++way) {
                const Vec2 direction = directionOf(2 * kPi * static_cast<float>(way) / kWays);
                // The boss itself is in the way.
                if (glm::dot(direction, flat(monster.state.feet) - here) < 0.5F &&
                    !telegraph->covers(here + direction * static_cast<float>(metres), 1.2F))
                    return direction;
            }
        }
    }
    return std::nullopt;
}

const MonsterView* CombatPilot::chooseMonster(Vec3 feet) const
{
    const MonsterView* nearest = nullptr;
    float least = 30;
    for (const MonsterView& monster : m_runtime.combat().combatView().monsters) {
        const float distance = monster.state.distanceTo(content(), feet);
        const bool upon = monster.state.roused() && distance < 5;
        if (monster.state.health > 0 && (upon || monster.state.breed == targetBreed()) &&
            distance < least) {
            least = distance;
            nearest = &monster;
        }
    }
    return nearest;
}

Vec2 CombatPilot::chooseDen()
{
    const std::vector<Den>& dens =
        m_runtime.world().wildsNear(flat(m_runtime.player().pose().avatar.feet))->dens;
    const std::size_t first = m_random.below(dens.size());
    for (std::size_t tried = 0; tried < dens.size(); ++tried) {
        if (const Den& den = dens[(first + tried) % dens.size()]; den.breed == targetBreed())
            return flat(den.home);
    }
    return flat(dens[first].home);
}

void CombatPilot::strike(const MonsterView& monster)
{
    const CombatClient& combat = m_runtime.combat();
    m_detourLeft = 0;
    if (combat.attacks().attack())
        return;
    for (const Attack skill : {Attack::Ultimate, Attack::Heavy}) {
        const bool worthIt =
            monster.state.health > combat.hero().attack(content()) * content()[skill].power / 3;
        if (worthIt && combat.attacks().cooldownOf(skill) == 0 &&
            combat.vitals().mana >= content()[skill].mana)
            return m_commands.attack(skill, monster.id);
    }
    m_commands.attack(Attack::Thrust, monster.id);
}

/// Where it makes no headway, it jumps and tries another way for a moment.
MoveInput CombatPilot::runTo(Vec2 here, Vec2 goal)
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
